import * as z from "zod/mini";
import { setAsideFor } from "../reviews/read/sections";
import { acrossRounds } from "../reviews/series";
import { findingSchema } from "../tasks/finding";
import type { Catalog } from "./catalog";
import { reviewInNote } from "./note-review";
import type { VaultFile } from "./ports";
import { Table } from "./table";

const placeSchema = z.object({
  path: z.string(),
  line: z.optional(z.number()),
  endLine: z.optional(z.number()),
  quote: z.optional(z.string()),
  isLoose: z.optional(z.boolean()),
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

/** Raise it when the reader changes, so that indexed reviews are read afresh. */
const version = 6;

const entrySchema = z.object({
  version: z.literal(version),
  stamp: z.string(),
  findings: z.optional(z.array(listedSchema)),
  series: z.optional(z.string()),
  resolved: z.optional(z.array(z.string())),
  fault: z.optional(z.string()),
});

type Entry = z.infer<typeof entrySchema>;

export interface VaultReviews {
  /** By the review's path. */
  findings: ReadonlyMap<string, readonly ListedFinding[]>;
  /** By path, why a note's findings are missing. */
  faults: ReadonlyMap<string, string>;
}

/** The reviews among a vault's notes. Any note but a task's may be one. */
export class Reviews extends Table<Entry> {
  private found: VaultReviews | undefined;

  constructor(private readonly catalog: Catalog) {
    super(catalog.reader, "reviews", entrySchema);
  }

  /** Refresh the catalog first. The same object for as long as no review changes. */
  async read(): Promise<VaultReviews> {
    const hadFaults = this.unreadable.size > 0;
    await this.refresh();
    if (this.found && !hadFaults && this.unreadable.size === 0) return this.found;
    const faults = new Map(this.unreadable);
    const reviews = [...this.rows].flatMap(([path, { findings, series, resolved = [], fault }]) => {
      if (fault) faults.set(path, fault);
      return findings ? { path, findings, series, resolved } : [];
    });
    return (this.found = { findings: acrossRounds(reviews), faults });
  }

  protected wants({ path }: VaultFile): boolean {
    return !this.catalog.isOurs(path);
  }

  protected extract(text: string, { path, stamp }: VaultFile): Entry {
    const reading = reviewInNote(text, path);
    if (reading.kind === "other") return { version, stamp };
    if (reading.kind === "broken") return { version, stamp, fault: reading.reason };
    const { findings, setAside, plan, series = plan, commit } = reading.review;
    const resolved = setAside.flatMap(({ text, reason }) =>
      reason === setAsideFor.resolved ? text : [],
    );
    const listed = findings.map(({ finding, citations }) => {
      return { finding, cites: { places: citations, plan, commit } };
    });
    return { version, stamp, ...structuredClone({ findings: listed, series, resolved }) };
  }

  protected override set(path: string, entry: Entry | undefined): void {
    if ([entry, this.rows.get(path)].some((one) => one?.findings ?? one?.fault))
      this.found = undefined;
    super.set(path, entry);
  }
}
