import * as z from "zod/mini";
import { notesFolder } from "../notes/path";
import { tableSettingsSchema, zoneSchema } from "../sources/csv/settings";
import { shapeSettingsSchema } from "../notes/shape/shape";
import { statusMapSchema } from "../sources/statuses";
import { toInstant } from "../tasks/time";
import { parseJson } from "../values/json";
import { checked } from "../values/schemas";
import { messageOf } from "../wording/phrases";
import "../wording/schema-messages";

export const sourceNameSchema = z
  .string()
  .check(
    z.regex(
      /^[\p{L}\p{N}](?:[\p{L}\p{M}\p{N} ._-]{0,38}[\p{L}\p{M}\p{N}])?$/u,
      "A source's name is up to 40 letters, digits, spaces, dots and dashes, and ends in a letter or digit.",
    ),
  );

export const sinceSchema = z
  .string()
  .check(
    z.refine(
      (text) => /^\d{4}-\d\d/.test(text) && toInstant(text) !== undefined,
      "Write the date as 2026-03-01.",
    ),
  );

export const folderSchema = z.pipe(
  z.string(),
  z.transform((typed, context) => {
    try {
      return notesFolder(typed);
    } catch (error) {
      context.issues.push({ code: "custom", message: messageOf(error), input: typed });
      return z.NEVER;
    }
  }),
);

const sourceSettingsSchema = z.looseObject({
  /** The first part of each `annals_id`. */
  name: sourceNameSchema,
  kind: z.string(),
  /** A URL or a path. A relative path starts at the vault's root. */
  where: z._default(z.string(), ""),
  /** The id of the token in Obsidian's secret storage, never the token. */
  secretId: z.optional(z.string()),
  all: z.optional(z.boolean()),
  since: z.optional(sinceSchema),
  project: z.optional(z.string()),
  lone: z.optional(z.union([z.boolean(), z.array(z.string())])),
  cost: z.optional(z.boolean()),
  journals: z.optional(z.boolean()),
  statuses: z.optional(statusMapSchema),
  /** Types, such as epics, that only group work, so that their children count as roots. */
  groupTypes: z.optional(z.array(z.string())),
  table: z.optional(tableSettingsSchema),
  /** False leaves git unread. */
  git: z.optional(z.boolean()),
  /** From adding it until "Start syncing", no device's plugin syncs it, whatever notes it has. */
  awaitsStart: z.optional(z.boolean()),
});

/** The plugin's `data.json`, which the command reads too. Unknown keys are kept. */
export const settingsSchema = z.looseObject({
  version: z._default(
    z.literal(1, {
      error: ({ input }) =>
        typeof input === "number" && input > 1
          ? "A newer Task Annals wrote these settings. Update Task Annals."
          : 'Its "version" must be the number 1, without quotation marks.',
    }),
    1,
  ),
  folder: z._default(folderSchema, "Task Annals"),
  intervalSeconds: z._default(z.number().check(z.minimum(1)), 30),
  /** Update the project, people and week pages after each sync. */
  pages: z.optional(z.boolean()),
  /** Where the vault's days, weeks and months begin, on every device. UTC unless given. */
  timeZone: z.optional(zoneSchema),
  /** Of new notes. An existing one keeps its own until someone applies this. */
  shape: z.optional(shapeSettingsSchema),
  sources: z._default(z.array(sourceSettingsSchema), []),
});

export type Settings = z.infer<typeof settingsSchema>;
export type SourceSettings = z.infer<typeof sourceSettingsSchema>;

export const defaultSettings: Settings = settingsSchema.parse({});

/** Reads the text of a data.json. Throws an error that names the first fault. */
export function settingsFrom(text: string): Settings {
  const value = parseJson(text.trim() || "{}");
  if (value === undefined) throw new Error("It is not valid JSON.");
  const { data, error } = checked(settingsSchema, value);
  if (!data) {
    const [issue] = error.issues;
    const place = issue?.path.join(".");
    throw new Error([place !== "version" && place, issue?.message].filter(Boolean).join(": "));
  }
  if (new Set(data.sources.map(({ name }) => name)).size < data.sources.length)
    throw new Error("Two sources have the same name.");
  return data;
}
