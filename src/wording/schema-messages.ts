import * as z from "zod/mini";
import english from "zod/v4/locales/en.js";

// The small build of zod says only "Invalid input" until it is given a language.
z.config(english());
