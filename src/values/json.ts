import type * as z from "zod/mini";
import { jsonExcess } from "./json-limits";
import { checked } from "./schemas";

/** Undefined for text that is not JSON, or is past its limits: `jsonExcess` tells which. */
export function parseJson(text: string): unknown {
  try {
    return jsonExcess(text) ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Undefined for text that is not JSON, and for a value of another shape. */
export function parseJsonAs<T>(schema: z.ZodMiniType<T>, text = ""): T | undefined {
  return checked(schema, parseJson(text)).data;
}
