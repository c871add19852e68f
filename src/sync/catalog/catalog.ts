import { shortIdInRobocoPath } from "../../notes/adoption/roboco-note";
import type { LedgerEntry } from "../../notes/ledger";
import { FreePaths } from "../../notes/path";
import type { NoteSummary } from "../../notes/summary";
import { forEachPaced } from "../../pacing/paced";
import { forEachInSlices } from "../../pacing/slices";
import { Turns } from "../../pacing/turns";
import { annalsIdOf, formerAnnalsIdsOf, formerKeysOf } from "../../tasks/identity";
import { addTo, removeFrom, setMember } from "../../values/groups";
import { quickHashOf } from "../../values/hash";
import { compareText } from "../../values/order";
import { messageOf } from "../../wording/phrases";
import type { AnnalsPorts, VaultChanges, VaultFile } from "../ports";
import { ChangeLog } from "./change-log";
import { entryFor, isEntry, isOurs, type Entry } from "./entry";

export interface TaskNote extends NoteSummary {
  path: string;
  textHash: string;
  /** The ledger names this very task, so no sync touches its note. */
  forgotten?: boolean;
  /** The tracker no longer has its task. One that was removed unfinished belongs to no tree. */
  left?: "pruned" | "unfinished";
  /** It is known from before, and cannot be seen now. Only a sync hears of such a note. */
  unreachable?: Entry["unreachable"];
  /** Absent when the note has changed since a sync last checked it. */
  agreesWith?: string;
}

/** What the vault holds of ours. It reads only files that changed, and is rebuilt from them at need. */
export class Catalog {
  readonly changes = new ChangeLog();
  /** Why each of some files could not be read. */
  readonly unreadable = new Map<string, string>();
  private readonly entries = new Map<string, Entry>();
  private readonly pathsByAnnalsId = new Map<string, string[]>();
  private readonly ledgerPaths = new Set<string>();
  private readonly emptyPaths = new Set<string>();
  private readonly files = new Set<string>();
  private readonly turns = new Turns();
  private unsaved = new Map<string, unknown>();
  private loaded = false;
  /** Until a listing has been taken in whole, the vault's word on what changed is not enough. */
  private isWhole = false;
  private sorted: TaskNote[] | undefined;
  private taken: FreePaths | undefined;

  constructor(private readonly ports: Pick<AnnalsPorts, "vault" | "clock" | "index">) {}

  /** Where the vault can tell what has changed, only a thorough refresh looks at every file. */
  refresh({ thorough = false } = {}): Promise<void> {
    return this.turns.take(async () => {
      const isEnough = this.isWhole && !thorough && this.unreadable.size === 0;
      this.isWhole = false;
      await this.loadIndex();
      const told = await this.ports.vault.changes?.();
      await this.takeIn(told && isEnough ? told : await this.listed());
      this.isWhole = true;
      await this.saveIndex();
    });
  }

  /** Every Markdown file in the vault, ours or not. */
  paths(): string[] {
    return [...this.files];
  }

  /** For new notes. A file that cannot be read may be that very note: better to fail on it than to make a second. */
  async freePaths(): Promise<FreePaths> {
    if (this.taken) return new FreePaths([], this.taken);
    const taken = (this.taken = new FreePaths([]));
    await forEachInSlices(this.files, this.ports.clock, (path) => {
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
    return this.notesAt(this.entries.keys()).filter((note) => note.source === source);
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

  isOurs(path: string): boolean {
    return isOurs(this.entries.get(path));
  }

  /** Whether a file was copied from a task note, and then had its id taken out. */
  isPersonsCopy(path: string): boolean {
    const entry = this.entries.get(path);
    return entry?.note?.isUnclaimed === true && this.givesWay(entry);
  }

  forgotten(): { source: string; id: string }[] {
    return this.ledgers().flatMap(({ source, entries }) =>
      entries.flatMap(({ kind, id }) => (kind === "forgotten" ? [{ source, id }] : [])),
    );
  }

  /** Takes in a text that a sync has just written or checked. The next refresh confirms it. */
  learn(path: string, text: string, agreesWith?: string, summary?: NoteSummary): void {
    const textHash = quickHashOf(text);
    const known = this.entries.get(path);
    const entry = known?.textHash === textHash ? known : entryFor(text, "", textHash, summary);
    this.addFile(path);
    this.set(path, { ...entry, agreesWith });
    this.unsaved.set(path, this.entries.get(path));
  }

  async saveIndex(): Promise<void> {
    const changes = this.unsaved;
    this.unsaved = new Map();
    if (changes.size > 0) await this.ports.index?.save(changes);
  }

  private sortedNotes(): TaskNote[] {
    const said = new Set(
      this.ledgers().flatMap(({ source, entries }) =>
        entries.map(({ kind, id }) => `${kind} ${source}/${id}`),
      ),
    );
    const notes = this.notesAt(this.entries.keys()).filter(({ unreachable }) => !unreachable);
    for (const note of notes) {
      const says = (kind: LedgerEntry["kind"]): boolean =>
        said.size > 0 && said.has(`${kind} ${note.source}/${note.id}`);
      note.forgotten = says("forgotten");
      note.left = says("withdrawn") ? "unfinished" : says("vanished") ? "pruned" : undefined;
      if (note.facts && note.left === "unfinished")
        note.facts = { ...note.facts, parentId: undefined, links: undefined };
    }
    return notes;
  }

  private notesAt(paths: Iterable<string>): TaskNote[] {
    const notes: TaskNote[] = [];
    for (const path of paths) {
      const entry = this.entries.get(path);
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
      });
    }
    return notes.sort(shorterPathFirst);
  }

  /** A copy without the id is a person's own note, and one that is out of sight has only moved. */
  private givesWay({ note, unreachable }: Entry): boolean {
    if (!note || !(note.isUnclaimed ?? unreachable)) return false;
    return (this.pathsByAnnalsId.get(annalsIdOf(note.source, note.id)) ?? []).some((path) => {
      const other = this.entries.get(path);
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
        const ledger = this.entries.get(path)?.ledger;
        return ledger ? [{ path, ...ledger }] : [];
      })
      .sort(shorterPathFirst);
  }

  private async loadIndex(): Promise<void> {
    if (this.loaded) return;
    this.loaded = true;
    const stored = (await this.ports.index?.load()) ?? [];
    await forEachInSlices(stored, this.ports.clock, ([path, value]) => {
      if (isEntry(value)) this.set(path, value);
      else this.unsaved.set(path, undefined);
    });
  }

  private async listed(): Promise<VaultChanges> {
    // A note that a sync creates during the listing must not count as gone.
    const gone = new Set([...this.files, ...this.entries.keys()]);
    const changed = await this.ports.vault.list();
    await forEachInSlices(changed, this.ports.clock, ({ path }) => gone.delete(path));
    if (this.unreadable.size > 0) this.taken = undefined;
    this.unreadable.clear();
    return { changed, gone: [...gone] };
  }

  private async takeIn({ changed, gone }: VaultChanges): Promise<void> {
    const hasClosedFolder = changed.some(({ path }) => path.endsWith("/"));
    for (const path of gone) {
      if (this.files.delete(path)) this.taken = undefined;
      if (shortIdInRobocoPath(path)) this.changes.add(undefined);
      const known = this.entries.get(path);
      if (hasClosedFolder && (known?.note ?? known?.ledger))
        this.put(path, {
          ...known,
          version: 2,
          stamp: "",
          textHash: "",
          unreachable: "closed folder",
        });
      else if (known) this.put(path, undefined);
    }
    const due: VaultFile[] = [];
    await forEachInSlices(changed, this.ports.clock, (file) => {
      const { path, stamp, unrelated } = file;
      const known = this.entries.get(path);
      if (this.addFile(path) && shortIdInRobocoPath(path)) this.changes.add(undefined);
      // A file that we know as ours is read even when the app's cache, which lags, says otherwise.
      if (unrelated && !isOurs(known)) {
        if (known) this.put(path, undefined);
      } else if (known?.stamp !== stamp) due.push(file);
    });
    await forEachPaced(due, this.ports, (file) => this.reread(file));
  }

  private addFile(path: string): boolean {
    if (this.files.has(path)) return false;
    this.files.add(path);
    this.taken?.take(path);
    return true;
  }

  private async reread({ path, stamp }: VaultFile): Promise<void> {
    try {
      const text = await this.ports.vault.read(path);
      const textHash = quickHashOf(text);
      const known = this.entries.get(path);
      const entry =
        known?.textHash === textHash ? { ...known, stamp } : entryFor(text, stamp, textHash);
      // An undo may bring it back, and its task would by then have a second note.
      const isEmptied = (known?.note !== undefined || path.endsWith(").md")) && !/\S/.test(text);
      this.put(path, isEmptied ? { ...entry, note: known?.note, unreachable: "empty" } : entry);
    } catch (error) {
      this.unreadable.set(path, messageOf(error));
      this.taken = undefined;
    }
  }

  /** Takes in what someone else has done to a file. */
  private put(path: string, entry: Entry | undefined): void {
    const known = this.entries.get(path);
    if (known?.textHash !== entry?.textHash && (isOurs(known) || isOurs(entry))) {
      const [was, is] = [known?.note, entry?.note];
      const isEdit =
        was?.source === is?.source && was?.id === is?.id && was?.isUnclaimed === is?.isUnclaimed;
      this.changes.add(isEdit && !known?.unreachable && !entry?.unreachable ? is : undefined);
    }
    this.set(path, entry);
    this.unsaved.set(path, entry);
  }

  private set(path: string, entry: Entry | undefined): void {
    const known = this.entries.get(path);
    if (entry) this.entries.set(path, entry);
    else this.entries.delete(path);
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
