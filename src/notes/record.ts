import * as z from "zod/mini";
import { unicodeEscape } from "../markdown/escape";
import { taskFactsSchema } from "../tasks/task";
import { parseJson } from "../values/json";
import { keyOrderOf } from "../values/key-order";
import { checked } from "../values/schemas";
import { evidenceVersion, formatVersion, shapedVersion } from "./format";
import { shapeSchema } from "./shape/shape";

export const draftSchema = z.object({
  model: z.string(),
  /** What a reader should know before trusting it, such as claims that the tree does not hold. */
  remarks: z.optional(z.array(z.string())),
});

const narrativeRecordSchema = z.object({
  /** A hash of the narrative's words, which tells us when someone has typed. */
  words: z.optional(z.string()),
  /** The same without the labels of its links, which Obsidian rewrites when a note is renamed. */
  prose: z.optional(z.string()),
  by: z.optional(z.string()),
  /** The tree that the narrative was written about. Empty when a repair found it stale. */
  tree: z.optional(z.array(z.string())),
  stale: z.optional(z.literal(true)),
  notNeeded: z.optional(z.literal(true)),
  /** Set while the text is a model's and nobody has accepted it. */
  draft: z.optional(draftSchema),
  /** A model has drafted this root before, so no automatic draft should pay for it again. */
  drafted: z.optional(z.literal(true)),
});

const recordSchema = z.object({
  v: z.literal([formatVersion, evidenceVersion, shapedVersion]),
  source: z.optional(z.string()),
  /** Absent after a repair, until the next sync. */
  task: z.optional(taskFactsSchema),
  /** The tree as this note shows it. Only a root has one. */
  tree: z.optional(z.array(z.string())),
  /** Only a report on a range has this: when its two tags were made. */
  tagTimes: z.optional(z.tuple([z.number(), z.number()])),
  narrative: z.optional(narrativeRecordSchema),
  /** Absent for the usual one. */
  shape: z.optional(shapeSchema),
  /** A hash for each property value that we wrote, to tell ours from a person's. */
  wrote: z.optional(z.string()),
  /** The same for each line of each region. */
  lines: z.optional(z.record(z.string(), z.string())),
});

/** What a note holds for programs, in one comment at its end. */
export type NoteRecord = z.infer<typeof recordSchema>;
export type Draft = z.infer<typeof draftSchema>;
export type NarrativeRecord = z.infer<typeof narrativeRecordSchema>;

/** Whatever could end the comment, act in it, or tempt a formatter. All of it lies within strings. */
const risky =
  /[<>%#$*`\u007F-\u009F\u2028-\u202E\u2066-\u2069\uFEFF]|-(?=-)|\[(?=\[)|:(?=:)|\.(?=\.)| (?= )|=(?==)|\/(?=\/)|\](?=\()/g;

/** So that equal records are equal bytes. */
const inOneOrder = keyOrderOf(recordSchema);

export function encodeRecord(record: NoteRecord): string {
  // The one list of lists, whose brackets would open a link.
  const json = JSON.stringify(inOneOrder(record))
    .replaceAll('"files":[[', '"files":[ [')
    .replace(risky, unicodeEscape);
  return `<!-- annals:facts ${json} -->`;
}

export function decodeRecord(json: string): NoteRecord | "newer" | "unreadable" {
  const value = parseJson(json);
  const record = checked(recordSchema, value).data;
  if (record) return record;
  return z.object({ v: z.number().check(z.gt(shapedVersion)) }).safeParse(value).success
    ? "newer"
    : "unreadable";
}
