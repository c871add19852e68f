import * as z from "zod";
import { notesFolder } from "../notes/path";
import { messageOf } from "../tasks/phrases";
import { toInstant } from "../tasks/time";

export const sourceNameSchema = z
  .string()
  .regex(
    /^[\p{L}\p{N}](?:[\p{L}\p{M}\p{N} ._-]{0,38}[\p{L}\p{M}\p{N}])?$/u,
    "A source's name is up to 40 letters, digits, spaces, dots and dashes, and ends in a letter or digit.",
  );

export const sinceSchema = z
  .string()
  .refine(
    (text) => /^\d{4}-\d\d/.test(text) && toInstant(text) !== undefined,
    "Write the date as 2026-03-01.",
  );

export const folderSchema = z.string().transform((typed, context) => {
  try {
    return notesFolder(typed);
  } catch (error) {
    context.addIssue(messageOf(error));
    return z.NEVER;
  }
});

const sourceSettingsSchema = z.looseObject({
  /** The first part of each `annals_id`. */
  name: sourceNameSchema,
  kind: z.string(),
  /** A URL or a path. A relative path starts at the vault's root. */
  where: z.string().default(""),
  /** The id of the token in Obsidian's secret storage, never the token. */
  secretId: z.string().optional(),
  all: z.boolean().optional(),
  since: sinceSchema.optional(),
  project: z.string().optional(),
  cost: z.boolean().optional(),
  journals: z.boolean().optional(),
});

/** The plugin's `data.json`, which the command reads too. Unknown keys are kept. */
export const settingsSchema = z.looseObject({
  version: z.literal(1, "A newer Task Annals wrote these settings. Update Task Annals.").default(1),
  folder: folderSchema.default("Task Annals"),
  intervalSeconds: z.number().min(1).default(30),
  /** Update the project, people and week pages after each sync. */
  pages: z.boolean().optional(),
  sources: z.array(sourceSettingsSchema).default([]),
});

export type Settings = z.infer<typeof settingsSchema>;
export type SourceSettings = z.infer<typeof sourceSettingsSchema>;

export const defaultSettings: Settings = settingsSchema.parse({});
