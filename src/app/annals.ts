import type { Git } from "../git/port";
import { changeNarrative, type NarrativeChange } from "../notes/narrate";
import { repairNote } from "../notes/repair";
import { shapeIn } from "../notes/shape/shape";
import { Turns } from "../pacing/turns";
import type { Reading } from "../sources/source";
import { adopt, type Adoption, type AdoptOptions } from "../sync/adopt";
import type { Connection } from "../sync/connection";
import { likenessOf } from "../sync/identity/clues";
import { cluesOf } from "../sync/identity/records";
import { Remembered } from "../sync/plan/remembered";
import { renameSource } from "../sync/rename-source";
import type { SyncReport } from "../sync/report";
import { saveLedger } from "../sync/save-ledger";
import { defaultSettings, type Settings } from "../sync/settings";
import { SourceSync, type SyncOptions } from "../sync/source-sync";
import { annalsIdOf, splitAnnalsId } from "../tasks/identity";
import { Announcer } from "../values/announcer";
import { oncePer } from "../values/once";
import { Catalog, type TaskNote } from "../vault/catalog";
import { matchTask } from "../vault/match-task";
import { VaultModel } from "../vault/model";
import type { AnnalsPorts } from "../vault/ports";
import { VaultReader } from "../vault/reader";

export interface TaskName {
  source: string;
  id: string;
}

export interface NamedSource {
  name: string;
  /** Throws when it cannot be reached from here, as when its token is missing. */
  open: () => Connection;
}

/** What a front end knows of the vault. It is asked each time, so a change holds at once. */
export interface Setup {
  settings: () => Settings;
  sources: () => NamedSource[];
  /** The one that this device names, beside those that trackers lie in. Rejects with what is missing. */
  repository?: () => Promise<Git | undefined>;
  /** The front end keeps polling its sources, so no verb needs a request of its own. */
  polls?: boolean;
}

/** One vault's history, which every verb of this folder takes. Errors are written for the user. */
export class Annals {
  readonly catalog: Catalog;
  /** By the source's name, what a sync last read. */
  readonly readings = new Map<string, Reading>();
  /** After a sync's reading, unless it was an idle poll. */
  readonly hasRead = new Announcer<[Connection, Reading]>();
  private readonly syncOf = oncePer(
    (connection: Connection) =>
      new SourceSync(
        connection,
        this.catalog,
        this.ports,
        this.setup.settings,
        (reading, depth) => {
          if (depth === "poll" && this.readings.get(connection.name) === reading) return;
          this.readings.set(connection.name, reading);
          this.hasRead.announce(connection, reading);
        },
      ),
  );
  private readonly turns = new Turns();
  private latest = new VaultModel([]);

  constructor(
    readonly ports: AnnalsPorts,
    readonly setup: Setup = { settings: () => defaultSettings, sources: () => [] },
  ) {
    this.catalog = new Catalog(new VaultReader(ports), setup.settings);
  }

  get zone(): string {
    return this.setup.settings().timeZone ?? "UTC";
  }

  /** One sync runs at a time. Rejects when the source or the vault cannot be read at all. */
  sync(connection: Connection, options: SyncOptions = {}): Promise<SyncReport> {
    return this.inTurn(() => this.syncOf(connection).run({ ...options, zone: this.zone }), options);
  }

  adopt(connection: Connection, options: AdoptOptions): Promise<Adoption> {
    return this.inTurn(() => adopt(connection, options, this.catalog, this.ports), options);
  }

  /** Resolves to how many notes took the new name. The settings are the caller's to change. */
  renameSource(from: string, to: string): Promise<number> {
    return this.inTurn(() => renameSource({ from, to }, this.catalog, this.ports));
  }

  /** Every task note as it stands now. It needs no source. */
  async notes(): Promise<TaskNote[]> {
    await this.catalog.refresh();
    return this.catalog.notes();
  }

  /** The same object for as long as no task note changes. */
  async model(): Promise<VaultModel> {
    const notes = await this.notes();
    if (!this.latest.isOf(notes, this.zone)) this.latest = new VaultModel(notes, this.zone);
    return this.latest;
  }

  /** The note of a task, by its path, its id or a unique start of that. */
  async find(reference: string): Promise<TaskNote> {
    const notes = await this.notes();
    const [note] = matchTask(notes, reference);
    if (!note) {
      throw new Error(
        `No note in this vault has the id "${reference}". Check the id, or sync first.`,
      );
    }
    const copy = notes.find(
      (other) => other !== note && other.source === note.source && other.id === note.id,
    );
    if (copy) {
      throw new Error(
        `"${note.path}" and "${copy.path}" have the same annals_id. Move your words into one note and delete the other.`,
      );
    }
    return note;
  }

  /** Resolves to whether the note changed. */
  async narrate(note: TaskNote, change: NarrativeChange): Promise<boolean> {
    if (note.facts && !note.root && !note.damage) {
      const rootId = (await this.model()).forestOf(note.source).rootOf(note.id);
      const advice =
        rootId === note.id ? "" : ` Narrate ${annalsIdOf(note.source, rootId)} instead.`;
      throw new Error(
        `${annalsIdOf(note.source, note.id)} is a subtask, and only a root has a narrative.${advice}`,
      );
    }
    return this.rewrite(note.path, (text) => changeNarrative(text, change, note.path));
  }

  /** Resolves to whether there was anything to repair. */
  async repair(path: string): Promise<boolean> {
    await this.catalog.refresh();
    const repaired = (text: string): string => repairNote(text, shapeIn(this.setup.settings()));
    return !this.catalog.isPersonsCopy(path) && this.rewrite(path, repaired);
  }

  /**
   * A task that a note is or mentions, or that the ledger has. A whole `source/id` needs neither.
   * With `forgotten`, a forgotten task comes before a later holder of its id.
   */
  async nameTask(reference: string, { forgotten = false } = {}): Promise<TaskName> {
    const notes = await this.notes();
    const noted = new Set(notes.map(({ source, id }) => `${source}/${id}`));
    const mentioned = notes.flatMap(({ source, root }) =>
      (root?.treeIds ?? []).map((id) => ({ source, id })),
    );
    const ledger = this.catalog.forgotten();
    const unnoted = [...mentioned, ...ledger].filter(
      ({ source, id }) => !noted.has(`${source}/${id}`),
    );
    const [task] = [
      ...(forgotten ? matchTask(ledger, reference) : []),
      ...matchTask([...notes, ...unnoted], reference),
    ];
    const named = splitAnnalsId(reference.trim());
    if (task) return { source: task.source, id: task.id };
    if (named) return { source: named.source, id: named.trackerId };
    throw new Error(
      `No note in this vault has the id "${reference}". If its note is already deleted, give the whole id, such as "${notes[0]?.source ?? "beads"}/${reference}".`,
    );
  }

  /**
   * Excludes a task and its subtasks from every later sync, or lets them back in. Their notes stay
   * where they are. `folder` is where a new ledger would go.
   */
  setForgotten({ source, id }: TaskName, forgotten: boolean, folder: string): Promise<void> {
    return this.rule(source, folder, (remembered) => {
      const [note] = this.catalog.notesOf(source, id);
      remembered.setForgotten(id, forgotten, note && likenessOf(cluesOf(note)));
    });
  }

  /** Writes a person's ruling into a source's ledger, where every later sync finds it. */
  rule(source: string, folder: string, change: (remembered: Remembered) => void): Promise<void> {
    return this.turns.take(async () => {
      await this.catalog.refresh();
      const remembered = new Remembered(
        this.catalog.ledgersOf(source).flatMap(({ entries }) => entries),
      );
      change(remembered);
      await saveLedger(
        remembered.change(),
        { name: source, folder },
        this.catalog,
        this.ports.vault,
      );
      this.catalog.changes.add(undefined);
    });
  }

  /** For work that creates notes: no sync, here or in another process, runs meanwhile. */
  inTurn<T>(
    work: () => Promise<T>,
    { dryRun, signal }: Pick<SyncOptions, "dryRun" | "signal"> = {},
  ): Promise<T> {
    const { exclusively } = this.ports;
    return this.turns.take(() => (exclusively && !dryRun ? exclusively(work, signal) : work()));
  }

  private async rewrite(path: string, change: (text: string) => string): Promise<boolean> {
    let changed = false;
    await this.ports.vault.update(path, (text) => {
      const result = change(text);
      changed = result !== text;
      return result;
    });
    return changed;
  }
}
