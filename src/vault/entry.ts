import * as z from "zod/mini";
import { ledgerEntrySchema, readLedger } from "../notes/ledger";
import { pageIdIn, reportKeyIn, reportKeySchema } from "../notes/page-id";
import { noteSummarySchema, summarizeNote, type NoteSummary } from "../notes/summary";

export const entrySchema = z.object({
  version: z.literal(3),
  stamp: z.string(),
  textHash: z.string(),
  note: z.optional(noteSummarySchema),
  ledger: z.optional(z.object({ source: z.string(), entries: z.array(ledgerEntrySchema) })),
  /** The id of a project's, a person's or a week's page. */
  page: z.optional(z.string()),
  report: z.optional(reportKeySchema),
  /** Why the file does not show what `note` or `ledger` last knew of it. It may yet come back. */
  unreachable: z.optional(z.enum(["empty", "closed folder"])),
  /** A hash of the rendering that this text is known to agree with. */
  agreesWith: z.optional(z.string()),
});

/** What the catalog, and so the index, holds for one file. */
export type Entry = z.infer<typeof entrySchema>;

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
  const found = note
    ? { note: summary ?? structuredClone(note) }
    : {
        ledger: readLedger(text),
        ...structuredClone({ page: pageIdIn(text), report: reportKeyIn(text) }),
      };
  return { version: 3, stamp, textHash, ...found };
}
