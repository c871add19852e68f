import { plainText } from "../../markdown/escape";
import { lineFor, namesTask, type LedgerChange, type LedgerEntry } from "../../notes/ledger";
import type { Ruling } from "../../tasks/outcome";
import { addTo, removeFrom, setMember } from "../../values/groups";

/** A source's ledger, for look-up, and the changes that one sync makes to it. */
export class Remembered {
  readonly forgotten = new Set<string>();
  readonly vanished = new Set<string>();
  readonly withdrawn = new Set<string>();
  readonly watched = new Set<string>();
  /** By id, the entries that have a target. */
  private readonly about = new Map<string, LedgerEntry[]>();
  private readonly stored = new Map<string, LedgerEntry>();
  private readonly wanted = new Map<string, LedgerEntry>();

  constructor(entries: Iterable<LedgerEntry>) {
    for (const entry of entries) {
      this.stored.set(lineFor(entry), entry);
      this.set(entry, true);
    }
    // A person brings a task back by deleting its one line.
    for (const entry of this.stored.values())
      if (entry.kind === "likeness" && !this.forgotten.has(entry.id)) this.set(entry, false);
  }

  dependenciesOf(id: string): readonly LedgerEntry[] {
    return this.about.get(id)?.filter(({ kind }) => namesTask(kind)) ?? [];
  }

  targetsOf(id: string, wanted: LedgerEntry["kind"]): string[] {
    return (
      this.about.get(id)?.flatMap(({ kind, target }) => (kind === wanted && target) || []) ?? []
    );
  }

  likenessOf(id: string): string | undefined {
    return this.about.get(id)?.find(({ kind }) => kind === "likeness")?.target;
  }

  /** Its likeness tells a forgotten task from a later holder of its id, once its note is gone. */
  setForgotten(id: string, holds: boolean, likeness = this.likenessOf(id)): void {
    this.set({ kind: "forgotten", id }, holds);
    for (const entry of this.about.get(id) ?? [])
      if (entry.kind === "likeness") this.set(entry, false);
    if (holds && likeness) this.set({ kind: "likeness", id, target: likeness }, true);
  }

  /** Undefined takes a ruling back. */
  setRuling(id: string, ruling: Ruling | undefined): void {
    for (const entry of this.about.get(id) ?? [])
      if (entry.kind === "ruled") this.set(entry, false);
    if (!ruling) return;
    const remark = plainText(ruling.note ?? "") || undefined;
    const entry = { kind: "ruled", id, target: ruling.outcome, remark } as const;
    // A line that stands already may still gain the remark.
    if (remark) this.stored.delete(lineFor(entry));
    this.set(entry, true);
  }

  set(entry: LedgerEntry, holds: boolean): void {
    const { kind, id, target } = entry;
    const line = lineFor(entry);
    if (holds === this.wanted.has(line)) return;
    if (holds) this.wanted.set(line, entry);
    else this.wanted.delete(line);
    if (kind === "forgotten" || kind === "vanished" || kind === "withdrawn" || kind === "watched")
      setMember(this[kind], id, holds);
    else if (holds) addTo(this.about, id, entry);
    else removeFrom(this.about, id, (other) => other.kind === kind && other.target === target);
  }

  /** Makes each line follow its tasks to their new ids. */
  rename(currentId: (id: string) => string): void {
    const moved = [...this.wanted.values()].flatMap((entry) => {
      const id = currentId(entry.id);
      const target = namesTask(entry.kind) ? entry.target && currentId(entry.target) : entry.target;
      return id === entry.id && target === entry.target
        ? []
        : [[entry, { ...entry, id, target }] as const];
    });
    for (const [entry] of moved) this.set(entry, false);
    for (const [, entry] of moved) this.set(entry, true);
  }

  change(): LedgerChange {
    const notIn = (
      from: Map<string, LedgerEntry>,
      other: Map<string, LedgerEntry>,
    ): LedgerEntry[] => [...from].flatMap(([line, entry]) => (other.has(line) ? [] : [entry]));
    return { add: notIn(this.wanted, this.stored), remove: notIn(this.stored, this.wanted) };
  }
}
