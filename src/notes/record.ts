import * as z from "zod";
import { unicodeEscape } from "../markdown/properties";
import { taskFactsSchema } from "../tasks/task";
import { formatVersion } from "./format";

export const draftSchema = z.object({
  model: z.string(),
  /** What a reader should know before trusting it, such as claims that the tree does not hold. */
  remarks: z.array(z.string()).optional(),
});

const narrativeRecordSchema = z.object({
  /** A hash of the narrative's words, which tells us when someone has typed. */
  words: z.string().optional(),
  by: z.string().optional(),
  /** The tree that the narrative was written about. */
  tree: z.array(z.string()).optional(),
  stale: z.literal(true).optional(),
  notNeeded: z.literal(true).optional(),
  /** Set while the text is a model's and nobody has accepted it. */
  draft: draftSchema.optional(),
  /** A model has drafted this root before, so no automatic draft should pay for it again. */
  drafted: z.literal(true).optional(),
});

const recordSchema = z.object({
  v: z.literal(formatVersion),
  source: z.string().optional(),
  /** Absent after a repair, until the next sync. */
  task: taskFactsSchema.optional(),
  /** The tree as this note shows it. Only a root has one. */
  tree: z.array(z.string()).optional(),
  narrative: narrativeRecordSchema.optional(),
  /** A hash for each property value that we wrote, to tell ours from a person's. */
  wrote: z.string().optional(),
  /** The same for each line of each region. */
  lines: z.record(z.string(), z.string()).optional(),
});

/** What a note holds for programs, in one comment at its end. */
export type NoteRecord = z.infer<typeof recordSchema>;
export type Draft = z.infer<typeof draftSchema>;
export type NarrativeRecord = z.infer<typeof narrativeRecordSchema>;

/** Whatever could end the comment, act in it, or tempt a formatter. All of it lies within strings. */
const risky = /[<>%#$*`\u007F-\u009F\u2028\u2029\uFEFF]|([-[:. =])(?=\1)|\/(?=\/)|\](?=\()/g;

export function encodeRecord(record: NoteRecord): string {
  // The schema puts keys in one order, so equal records are equal bytes.
  const json = JSON.stringify(recordSchema.parse(record)).replace(risky, unicodeEscape);
  return `<!-- annals:facts ${json} -->`;
}

export function decodeRecord(json: string): NoteRecord | "newer" | "unreadable" {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    return "unreadable";
  }
  const record = recordSchema.safeParse(value).data;
  if (record) return record;
  return z.object({ v: z.number().gt(formatVersion) }).safeParse(value).success
    ? "newer"
    : "unreadable";
}
