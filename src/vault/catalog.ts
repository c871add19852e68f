import { unescaped } from "../markdown/escape";
import { shortIdInRobocoPath } from "../notes/adoption/roboco-note";
import type { LedgerEntry } from "../notes/ledger";
import type { ReportKey } from "../notes/page-id";
import { FreePaths } from "../notes/path";
import type { ShapeSettings } from "../notes/shape/shape";
import type { NoteSummary } from "../notes/summary";
import { forEachInSlices } from "../pacing/slices";
import { annalsIdOf, formerAnnalsIdsOf, formerKeysOf } from "../tasks/identity";
import { rulings, type Ruling } from "../tasks/outcome";
import { addTo, groupByEach, removeFrom, setMember } from "../values/groups";
import { quickHashOf } from "../values/hash";
import { compareText } from "../values/order";
import { ChangeLog } from "./change-log";
import { entryFor, entrySchema, isOurs, type Entry } from "./entry";
import type { VaultFile } from "./ports";
import type { VaultReader } from "./reader";
import { Table } from "./table";

export interface TaskNote extends NoteSummary {
  path: string;
  textHash: string;
  /** The ledger names this very task, so no sync touches its note. */
  forgotten?: boolean;
  /** The tracker no longer has its task. One that was removed unfinished belongs to no tree. */
  left?: "pruned" | "unfinished";
  ruling?: Ruling;
  /** It is known from before, and cannot be seen now. Only a sync hears of such a note. */
  unreachable?: Entry["unreachable"];
  /** Absent when the note has changed since a sync last checked it. */
  agreesWith?: string;
}

/** The table of task notes, ledgers and pages: all that a sync needs to know of the vault. */
export class Catalog extends Table<Entry> {
  readonly changes = new ChangeLog();
  private readonly pathsByAnnalsId = new Map<string, string[]>();
  private readonly ledgerPaths = new Set<string>();
  private readonly emptyPaths = new Set<string>();
  private sorted: TaskNote[] | undefined;
  private taken: FreePaths | undefined;

  constructor(
    reader: VaultReader,
    private readonly settings?: () => { folder: string; shape?: ShapeSettings },
  ) {
    super(reader, "notes", entrySchema);
  }

  /** Every Markdown file in the vault, ours or not. */
  paths(): string[] {
    return [...this.reader.files.keys()];
  }

  /** For new notes. A file that cannot be read may be that very note: better to fail on it than to make a second. */
  async freePaths(): Promise<FreePaths> {
    if (this.taken && this.unreadable.size === 0) return new FreePaths([], this.taken);
    const taken = new FreePaths([]);
    this.taken = this.unreadable.size === 0 ? taken : undefined;
    await forEachInSlices(this.reader.files.keys(), this.reader.ports.clock, (path) => {
      if (!this.unreadable.has(path)) taken.take(path);
    });
    return new FreePaths([], taken);
  }

  /** Of two notes with one id the shorter path comes first: a copy's name is usually longer. */
  notes(): TaskNote[] {
    return [...(this.sorted ??= this.sortedNotes())];
  }

  /** One source's notes as a sync needs them: without the ledger's marks, and unreachable ones too. */
  notesFrom(source: string): TaskNote[] {
    return this.notesAt(this.rows.keys()).filter((note) => note.source === source);
  }

  /** The same for one task. More than one is a fault. */
  notesOf(source: string, id: string): TaskNote[] {
    return this.namesakesOf(source, id).filter((note) => note.id === id);
  }

  /** The same for every task that has this task's id at the tracker, or had it. */
  namesakesOf(source: string, id: string): TaskNote[] {
    return this.notesAt(this.pathsByAnnalsId.get(annalsIdOf(source, id)) ?? []);
  }

  /** Empty files that are named as a task's note is. */
  emptied(): string[] {
    return [...this.emptyPaths].sort();
  }

  ledgersOf(source: string): { path: string; entries: LedgerEntry[] }[] {
    return this.ledgers().filter((ledger) => ledger.source === source);
  }

  /** By page id, the files that have it, the likely original first. */
  pages(): Map<string, string[]> {
    const pages = [...this.rows].flatMap(([path, { page }]) => (page ? { path, page } : []));
    const paths = pages.sort(shorterPathFirst).map(({ path }) => path);
    return groupByEach(paths, (path) => [this.rows.get(path)?.page]);
  }

  /** Of two with one key, the likely original comes first. */
  reports(): { path: string; key: ReportKey }[] {
    return [...this.rows]
      .flatMap(([path, { report }]) => (report ? { path, key: report } : []))
      .sort(shorterPathFirst);
  }

  isOurs(path: string): boolean {
    return isOurs(this.rows.get(path));
  }

  /** Whether a file was copied from a task note, and then had its id taken out. */
  isPersonsCopy(path: string): boolean {
    const entry = this.rows.get(path);
    return entry?.note?.isUnclaimed === true && this.givesWay(entry);
  }

  forgotten(): { source: string; id: string }[] {
    return this.ledgers().flatMap(({ source, entries }) =>
      entries.flatMap(({ kind, id }) => (kind === "forgotten" ? [{ source, id }] : [])),
    );
  }

  /** Differs whenever a file that matters to a sync does. Undefined while one cannot be seen. */
  digest(): string | undefined {
    if (this.unreadable.size > 0 || this.reader.hasClosedFolder) return undefined;
    const lines: string[] = [];
    for (const path of this.reader.files.keys()) {
      const entry = this.rows.get(path);
      if (entry?.unreachable) return undefined;
      if (isOurs(entry) || shortIdInRobocoPath(path)) lines.push(`${path}\0${entry?.textHash}\0`);
    }
    return quickHashOf(lines.sort().join(""));
  }

  /** Takes in a text that a sync has just written or checked. The next refresh confirms it. */
  learn(path: string, text: string, agreesWith?: string, summary?: NoteSummary): void {
    const textHash = quickHashOf(text);
    const known = this.rows.get(path);
    const entry = known?.textHash === textHash ? known : entryFor(text, "", textHash, summary);
    this.reader.add(path);
    super.put(path, { ...entry, agreesWith });
  }

  cameOrWent(path: string, isThere: boolean): void {
    if (isThere) this.taken?.take(path);
    else this.taken = undefined;
    if (shortIdInRobocoPath(path)) this.changes.add(undefined);
  }

  private sortedNotes(): TaskNote[] {
    const said = new Set(
      this.ledgers().flatMap(({ source, entries }) =>
        entries.map(({ kind, id }) => `${kind} ${source}/${id}`),
      ),
    );
    const ruled = this.rulings();
    const notes = this.notesAt(this.rows.keys()).filter(({ unreachable }) => !unreachable);
    for (const note of notes) {
      if (ruled.size > 0) note.ruling = ruled.get(`${note.source}/${note.id}`);
      const says = (kind: LedgerEntry["kind"]): boolean =>
        said.size > 0 && said.has(`${kind} ${note.source}/${note.id}`);
      note.forgotten = says("forgotten");
      note.left = says("withdrawn") ? "unfinished" : says("vanished") ? "pruned" : undefined;
      if (note.facts && note.left === "unfinished")
        note.facts = { ...note.facts, parentId: undefined, links: undefined };
    }
    return notes;
  }

  /** Where two devices have ruled otherwise, the task does not count as shipped. */
  private rulings(): Map<string, Ruling> {
    const found = new Map<string, Ruling>();
    for (const { source, entries } of this.ledgers()) {
      const own = entries.filter(({ kind }) => kind === "ruled");
      for (const outcome of rulings)
        for (const { id, target, remark } of own)
          if (target?.toLowerCase() === outcome)
            found.set(`${source}/${id}`, { outcome, note: remark && unescaped(remark) });
    }
    return found;
  }

  private notesAt(paths: Iterable<string>): TaskNote[] {
    const notes: TaskNote[] = [];
    for (const path of paths) {
      const entry = this.rows.get(path);
      if (!entry?.note || this.givesWay(entry)) continue;
      const { source, id, facts, shown, root, damage, flaw } = entry.note;
      const { textHash, agreesWith, unreachable } = entry;
      // Every key at once, so that all notes have one shape in the engine.
      notes.push({
        source,
        id,
        facts,
        shown,
        root,
        damage,
        flaw,
        path,
        textHash,
        agreesWith,
        unreachable,
        forgotten: undefined,
        left: undefined,
        ruling: undefined,
      });
    }
    return notes.sort(shorterPathFirst);
  }

  /** A copy without the id is a person's own note, and one that is out of sight has only moved. */
  private givesWay({ note, unreachable }: Entry): boolean {
    if (!note || !(note.isUnclaimed ?? unreachable)) return false;
    return (this.pathsByAnnalsId.get(annalsIdOf(note.source, note.id)) ?? []).some((path) => {
      const other = this.rows.get(path);
      if (
        !other?.note ||
        other.note.isUnclaimed ||
        (unreachable && other.unreachable) ||
        other.note === note
      )
        return false;
      return [other.note.id, ...formerKeysOf(other.note.facts ?? {})].includes(note.id);
    });
  }

  private ledgers(): { path: string; source: string; entries: LedgerEntry[] }[] {
    return [...this.ledgerPaths]
      .flatMap((path) => {
        const ledger = this.rows.get(path)?.ledger;
        return ledger ? [{ path, ...ledger }] : [];
      })
      .sort(shorterPathFirst);
  }

  protected wants({ unrelated }: VaultFile, known: Entry | undefined): boolean {
    return !unrelated || isOurs(known) || (known?.page ?? known?.report) !== undefined;
  }

  protected extract(text: string, { path, stamp }: VaultFile, known: Entry | undefined): Entry {
    const textHash = quickHashOf(text);
    const entry =
      known?.textHash === textHash ? { ...known, stamp } : entryFor(text, stamp, textHash);
    // An undo may bring it back, and its task would by then have a second note.
    const isEmptied = !/\S/.test(text) && (known?.note !== undefined || this.mayBeNote(path));
    return isEmptied ? { ...entry, note: known?.note, unreachable: "empty" } : entry;
  }

  private mayBeNote(path: string): boolean {
    const { folder, shape } = this.settings?.() ?? {};
    return path.endsWith(").md") || (shape?.path !== undefined && path.startsWith(`${folder}/`));
  }

  protected override outOfSight(known: Entry, isListed: boolean): Entry | undefined {
    if (isListed) return known;
    const unreachable = "closed folder";
    return (known.note ?? known.ledger) && { ...known, stamp: "", textHash: "", unreachable };
  }

  protected override afterReading(): Promise<void> {
    return this.saveIndex();
  }

  /** Takes in what someone else has done to a file. */
  protected override put(path: string, entry: Entry | undefined): void {
    const known = this.rows.get(path);
    if (known?.textHash !== entry?.textHash && (isOurs(known) || isOurs(entry))) {
      const [was, is] = [known?.note, entry?.note];
      const isEdit =
        was?.source === is?.source && was?.id === is?.id && was?.isUnclaimed === is?.isUnclaimed;
      this.changes.add(isEdit && !known?.unreachable && !entry?.unreachable ? is : undefined);
    }
    super.put(path, entry);
  }

  protected override set(path: string, entry: Entry | undefined): void {
    const known = this.rows.get(path);
    super.set(path, entry);
    const [was, is] = [known?.note, entry?.note];
    if (was !== is) {
      for (const id of annalsIdsOf(was)) removeFrom(this.pathsByAnnalsId, id, (p) => p === path);
      for (const id of annalsIdsOf(is)) addTo(this.pathsByAnnalsId, id, path);
    }
    setMember(this.ledgerPaths, path, entry?.ledger !== undefined);
    setMember(this.emptyPaths, path, entry?.unreachable === "empty" && !entry.note);
    if (isOurs(known) || isOurs(entry)) this.sorted = undefined;
  }
}

function annalsIdsOf(note: NoteSummary | undefined): Iterable<string> {
  return note ? new Set([annalsIdOf(note.source, note.id), ...formerAnnalsIdsOf(note.facts)]) : [];
}

function shorterPathFirst(a: { path: string }, b: { path: string }): number {
  return a.path.length - b.path.length || compareText(a.path, b.path);
}
