import { lineFor, type LedgerChange, type LedgerEntry } from "../../notes/ledger";

/** A source's ledger, for look-up, and the changes that one sync makes to it. */
export class Remembered {
  readonly forgotten = new Set<string>();
  readonly vanished = new Set<string>();
  readonly watched = new Set<string>();
  private readonly edges = new Map<string, LedgerEntry[]>();
  private readonly stored = new Map<string, LedgerEntry>();
  private readonly wanted = new Map<string, LedgerEntry>();

  constructor(entries: Iterable<LedgerEntry>) {
    for (const entry of entries) {
      this.stored.set(lineFor(entry), entry);
      if (entry.kind === "waits-for" || entry.kind === "waited-for") {
        this.edges.set(entry.id, [...this.dependenciesOf(entry.id), entry]);
      } else this[entry.kind].add(entry.id);
    }
    for (const [line, entry] of this.stored) this.wanted.set(line, entry);
  }

  dependenciesOf(id: string): readonly LedgerEntry[] {
    return this.edges.get(id) ?? [];
  }

  set(entry: LedgerEntry, holds: boolean): void {
    if (holds) this.wanted.set(lineFor(entry), entry);
    else this.wanted.delete(lineFor(entry));
  }

  change(): LedgerChange {
    const notIn = (
      from: Map<string, LedgerEntry>,
      other: Map<string, LedgerEntry>,
    ): LedgerEntry[] => [...from].flatMap(([line, entry]) => (other.has(line) ? [] : [entry]));
    return { add: notIn(this.wanted, this.stored), remove: notIn(this.stored, this.wanted) };
  }
}
