import * as z from "zod/mini";
import { ledgerEntrySchema, readLedger, type LedgerEntry } from "../notes/ledger";
import { noteSummarySchema, summarizeNote, type NoteSummary } from "../notes/summary";
import { hashOf } from "../tasks/hash";
import { compareText } from "../tasks/order";
import { messageOf } from "../tasks/phrases";
import { forEachPaced, Turns } from "./paced";
import type { AnnalsPorts, VaultFile } from "./ports";

const entrySchema = z.object({
  /** Raise this when an entry's meaning changes: older entries are then read afresh. */
  version: z.literal(1),
  stamp: z.string(),
  textHash: z.string(),
  note: z.optional(noteSummarySchema),
  ledger: z.optional(z.object({ source: z.string(), entries: z.array(ledgerEntrySchema) })),
  /** A hash of the rendering that this text is known to agree with. */
  agreesWith: z.optional(z.string()),
});

type Entry = z.infer<typeof entrySchema>;

export interface TaskNote extends NoteSummary {
  path: string;
  textHash: string;
  /** The ledger names this very task, so no sync touches its note. */
  forgotten?: boolean;
  /** Absent when the note has changed since a sync last checked it. */
  agreesWith?: string;
}

/** What the vault holds of ours. It reads only files that changed, and is rebuilt from them at need. */
export class Catalog {
  /** Rises whenever one of our files is found new, changed or gone. */
  revision = 0;
  /** Why each of some files could not be read. */
  readonly unreadable = new Map<string, string>();
  private readonly entries = new Map<string, Entry>();
  private readonly turns = new Turns();
  private unsaved = new Map<string, unknown>();
  private files: VaultFile[] = [];
  private loaded = false;
  private sorted: TaskNote[] | undefined;

  constructor(private readonly ports: Pick<AnnalsPorts, "vault" | "clock" | "index">) {}

  refresh(): Promise<void> {
    return this.turns.take(async () => {
      await this.loadIndex();
      this.files = await this.ports.vault.list();
      // A file that we know as ours is read even when the app's cache, which lags, says otherwise.
      const candidates = this.files.filter(
        ({ path, unrelated }) => !unrelated || isOurs(this.entries.get(path)),
      );
      const present = new Set(candidates.map(({ path }) => path));
      for (const path of this.entries.keys()) if (!present.has(path)) this.put(path, undefined);

      this.unreadable.clear();
      const changed = candidates.filter(
        ({ path, stamp }) => this.entries.get(path)?.stamp !== stamp,
      );
      await forEachPaced(changed, this.ports, (file) => this.reread(file));
      await this.saveIndex();
    });
  }

  /** Every Markdown file in the vault, ours or not. */
  paths(): string[] {
    return this.files.map(({ path }) => path);
  }

  /** Of two notes with one id the shorter path comes first: a copy's name is usually longer. */
  notes(): TaskNote[] {
    return [...(this.sorted ??= this.sortedNotes())];
  }

  private sortedNotes(): TaskNote[] {
    const forgotten = new Set(this.forgotten().map(({ source, id }) => `${source}/${id}`));
    return [...this.entries]
      .flatMap(([path, { note, textHash, agreesWith }]) =>
        note
          ? [
              {
                ...note,
                path,
                textHash,
                agreesWith,
                forgotten: forgotten.has(`${note.source}/${note.id}`),
              },
            ]
          : [],
      )
      .sort((a, b) => a.path.length - b.path.length || compareText(a.path, b.path));
  }

  ledgersOf(source: string): { path: string; entries: LedgerEntry[] }[] {
    return [...this.entries]
      .flatMap(([path, { ledger }]) =>
        ledger?.source === source ? [{ path, entries: ledger.entries }] : [],
      )
      .sort((a, b) => a.path.length - b.path.length || compareText(a.path, b.path));
  }

  isOurs(path: string): boolean {
    return isOurs(this.entries.get(path));
  }

  forgotten(): { source: string; id: string }[] {
    return [...this.entries.values()].flatMap(
      ({ ledger }) =>
        ledger?.entries.flatMap(({ kind, id }) =>
          kind === "forgotten" ? [{ source: ledger.source, id }] : [],
        ) ?? [],
    );
  }

  /** Takes in a text that a sync has just written or checked. The next refresh confirms it. */
  learn(path: string, text: string, agreesWith?: string, summary?: NoteSummary): void {
    const textHash = hashOf(text);
    const known = this.entries.get(path);
    const entry = known?.textHash === textHash ? known : entryFor(text, "", textHash, summary);
    this.entries.set(path, { ...entry, agreesWith });
    this.sorted = undefined;
    this.unsaved.set(path, this.entries.get(path));
  }

  async saveIndex(): Promise<void> {
    const changes = this.unsaved;
    this.unsaved = new Map();
    if (changes.size > 0) await this.ports.index?.save(changes);
  }

  private async loadIndex(): Promise<void> {
    if (this.loaded) return;
    this.loaded = true;
    await forEachPaced((await this.ports.index?.load()) ?? [], this.ports, ([path, stored]) => {
      const entry = entrySchema.safeParse(stored).data;
      if (entry) this.entries.set(path, entry);
      else this.unsaved.set(path, undefined);
      this.sorted = undefined;
      return Promise.resolve();
    });
  }

  private async reread({ path, stamp }: VaultFile): Promise<void> {
    try {
      const text = await this.ports.vault.read(path);
      const textHash = hashOf(text);
      const known = this.entries.get(path);
      this.put(
        path,
        known?.textHash === textHash ? { ...known, stamp } : entryFor(text, stamp, textHash),
      );
    } catch (error) {
      this.unreadable.set(path, messageOf(error));
    }
  }

  private put(path: string, entry: Entry | undefined): void {
    const known = this.entries.get(path);
    if (known?.textHash !== entry?.textHash && (isOurs(known) || isOurs(entry))) this.revision++;
    if (entry) this.entries.set(path, entry);
    else this.entries.delete(path);
    if (isOurs(known) || isOurs(entry)) this.sorted = undefined;
    this.unsaved.set(path, entry);
  }
}

function isOurs(entry: Entry | undefined): boolean {
  return entry?.note !== undefined || entry?.ledger !== undefined;
}

function entryFor(text: string, stamp: string, textHash: string, summary?: NoteSummary): Entry {
  const note = summary ?? summarizeNote(text);
  // A slice of a string keeps the whole string in memory; a copy lets the note's text go.
  const found = note ? { note: summary ?? structuredClone(note) } : { ledger: readLedger(text) };
  return { version: 1, stamp, textHash, ...found };
}
