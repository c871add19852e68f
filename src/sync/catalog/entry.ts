import * as z from "zod/mini";
import { ledgerEntrySchema, readLedger } from "../../notes/ledger";
import { noteSummarySchema, summarizeNote, type NoteSummary } from "../../notes/summary";

const entrySchema = z.object({
  /** Raise this when an entry's meaning changes: older entries are then read afresh. */
  version: z.literal(2),
  stamp: z.string(),
  textHash: z.string(),
  note: z.optional(noteSummarySchema),
  ledger: z.optional(z.object({ source: z.string(), entries: z.array(ledgerEntrySchema) })),
  /** Why the file does not show what `note` or `ledger` last knew of it. It may yet come back. */
  unreachable: z.optional(z.enum(["empty", "closed folder"])),
  /** A hash of the rendering that this text is known to agree with. */
  agreesWith: z.optional(z.string()),
});

/** What the catalog, and so the index, holds for one file. */
export type Entry = z.infer<typeof entrySchema>;

/** The index may hold on to what it gave, so a parsed copy would double the memory. */
export function isEntry(value: unknown): value is Entry {
  return entrySchema.safeParse(value).success;
}

export function isOurs(entry: Entry | undefined): boolean {
  return (entry?.note ?? entry?.ledger ?? entry?.unreachable) !== undefined;
}

export function entryFor(
  text: string,
  stamp: string,
  textHash: string,
  summary?: NoteSummary,
): Entry {
  const note = summary ?? summarizeNote(text);
  // A slice of a string keeps the whole string in memory; a copy lets the note's text go.
  const found = note ? { note: summary ?? structuredClone(note) } : { ledger: readLedger(text) };
  return { version: 2, stamp, textHash, ...found };
}
