import * as z from "zod/mini";
import { forEachPaced } from "../pacing/paced";
import { forEachInSlices } from "../pacing/slices";
import { Turns } from "../pacing/turns";
import type { AnnalsPorts, NoteIndex, VaultFile } from "../sync/ports";
import { findingSchema } from "../tasks/finding";
import { messageOf } from "../wording/phrases";
import { reviewInNote } from "./note-review";

const placeSchema = z.object({
  path: z.string(),
  line: z.optional(z.number()),
  endLine: z.optional(z.number()),
  quote: z.optional(z.string()),
});

/** A review's finding, with all that a check of its evidence needs. */
const listedSchema = z.object({
  finding: findingSchema,
  cites: z.object({
    places: z.array(placeSchema),
    plan: z.optional(z.string()),
    commit: z.optional(z.string()),
  }),
});

export type ListedFinding = z.infer<typeof listedSchema>;

const entrySchema = z.object({
  /** Raise this when reviews are read differently: older entries are then read afresh. */
  version: z.literal(1),
  stamp: z.string(),
  findings: z.optional(z.array(listedSchema)),
  fault: z.optional(z.string()),
});

type Entry = z.infer<typeof entrySchema>;

export interface VaultReviews {
  /** By the review's path. */
  findings: ReadonlyMap<string, readonly ListedFinding[]>;
  /** By path, why a note's findings are missing. */
  faults: ReadonlyMap<string, string>;
}

export const noReviews: VaultReviews = { findings: new Map(), faults: new Map() };

interface ReviewCatalogPorts extends Pick<AnnalsPorts, "vault" | "clock"> {
  /** Not the index of task notes, which has other entries under the same paths. */
  reviewIndex?: NoteIndex;
}

/** The reviews among a vault's notes. Any note may be one, so each is read once, and again when it changes. */
export class ReviewCatalog {
  private entries: Map<string, Entry> | undefined;
  private reviews = noReviews;
  private readonly turns = new Turns();

  constructor(private readonly ports: ReviewCatalogPorts) {}

  /** The same object for as long as no review changes. Task notes are no reviews, and are not read. */
  read(taskNotes: readonly { path: string }[]): Promise<VaultReviews> {
    return this.turns.take(async () => {
      const entries = (this.entries ??= await this.load());
      const skipped = new Set(taskNotes.map(({ path }) => path));
      const files = (await this.ports.vault.list()).filter(({ path }) => !skipped.has(path));
      const present = new Set(files.map(({ path }) => path));
      const changes = new Map<string, Entry | undefined>();
      for (const path of entries.keys()) if (!present.has(path)) changes.set(path, undefined);
      const stale = files.filter(({ path, stamp }) => entries.get(path)?.stamp !== stamp);
      await forEachPaced(stale, this.ports, async (file) => {
        changes.set(file.path, await this.entryFor(file));
      });

      let differs = this.reviews === noReviews;
      for (const [path, entry] of changes) {
        differs ||= matters(entry) || matters(entries.get(path));
        if (entry) entries.set(path, entry);
        else entries.delete(path);
      }
      if (differs) this.reviews = reviewsIn(entries);
      if (changes.size > 0) void this.ports.reviewIndex?.save(changes);
      return this.reviews;
    });
  }

  private async load(): Promise<Map<string, Entry>> {
    const entries = new Map<string, Entry>();
    const index = (await this.ports.reviewIndex?.load()) ?? [];
    await forEachInSlices(index, this.ports.clock, ([path, stored]) => {
      const entry = entrySchema.safeParse(stored).data;
      if (entry) entries.set(path, entry);
    });
    return entries;
  }

  private async entryFor({ path, stamp }: VaultFile): Promise<Entry> {
    try {
      const reading = reviewInNote(await this.ports.vault.read(path), path);
      if (reading.kind === "other") return { version: 1, stamp };
      if (reading.kind === "broken") return { version: 1, stamp, fault: reading.reason };
      const { findings, plan, commit } = reading.review;
      const listed = findings.map(({ finding, citations }) => {
        return { finding, cites: { places: citations, plan, commit } };
      });
      // A slice of a string keeps the whole string in memory; a copy lets the note's text go.
      return { version: 1, stamp, findings: structuredClone(listed) };
    } catch (error) {
      // With no stamp, it is tried again.
      return { version: 1, stamp: "", fault: messageOf(error) };
    }
  }
}

function matters(entry: Entry | undefined): boolean {
  return (entry?.findings ?? entry?.fault) !== undefined;
}

function reviewsIn(entries: Map<string, Entry>): VaultReviews {
  const reviews = {
    findings: new Map<string, ListedFinding[]>(),
    faults: new Map<string, string>(),
  };
  for (const [path, { findings, fault }] of entries) {
    if (findings) reviews.findings.set(path, findings);
    if (fault) reviews.faults.set(path, fault);
  }
  return reviews;
}
