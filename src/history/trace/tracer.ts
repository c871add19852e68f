import type { Clock } from "../../pacing/clock";
import { forEachPaced } from "../../pacing/paced";
import { Turns } from "../../pacing/turns";
import type { TaskNote } from "../../sync/catalog/catalog";
import type { Vault, VaultFile } from "../../sync/ports";
import { compareText } from "../../values/order";
import { messageOf } from "../../wording/phrases";
import type { Snapshot } from "../snapshot";
import { linksProperty, newLinksNote, withLink } from "./added-links";
import { cluesInTaskNote, type Clues } from "./clues";
import { mayBeTraced, readDocument, type TraceDocument } from "./documents";
import type { Step } from "./steps";
import { Trace } from "./trace";

export interface TracerPorts {
  vault: Vault;
  clock: Clock;
  signal?: AbortSignal;
  /** A file's properties, where they are known without reading it. */
  propertiesOf?: (path: string) => Record<string, unknown> | undefined;
}

interface Reading {
  stamp: string;
  isTask: boolean;
  clues?: Clues;
  document?: TraceDocument;
}

/** Keeps a vault's trace current. It reads every task note once, and then only what changed. */
export class Tracer {
  /** Why each of some files could not be read. */
  readonly unreadable = new Map<string, string>();
  private readonly readings = new Map<string, Reading>();
  private readonly turns = new Turns();
  private last: { snapshot: Snapshot; trace: Trace } | undefined;

  constructor(private readonly ports: TracerPorts) {}

  trace(snapshot: Snapshot, onProgress?: (done: number, total: number) => void): Promise<Trace> {
    const { vault, propertiesOf } = this.ports;
    return this.turns.take(async () => {
      const files = (await vault.list()).filter(
        ({ path, unrelated }) =>
          !unrelated ||
          snapshot.byPath.has(path) ||
          this.readings.get(path)?.document ||
          mayBeTraced(path, propertiesOf?.(path)),
      );
      const present = new Set(files.map(({ path }) => path));
      const gone = [...this.readings.keys()].filter((path) => !present.has(path));
      for (const path of gone) this.readings.delete(path);
      const changed = files.filter(({ path, stamp }) => {
        const known = this.readings.get(path);
        return known?.stamp !== stamp || known.isTask !== snapshot.byPath.has(path);
      });
      this.unreadable.clear();
      let done = 0;
      await forEachPaced(changed, this.ports, async (file) => {
        await this.reread(file, snapshot.byPath.has(file.path));
        done++;
        onProgress?.(done, changed.length);
      });
      if (this.last?.snapshot !== snapshot || gone.length + changed.length > 0) {
        const cluesOf = ({ path }: TaskNote): Clues | undefined => this.readings.get(path)?.clues;
        const trace = await Trace.of(snapshot, this.documents(), cluesOf, this.ports.clock);
        this.last = { snapshot, trace };
      }
      return this.last.trace;
    });
  }

  /** Writes the link into the vault's note of links, or a new one in `folder`. Gives its path. */
  addLink(from: Step, to: Step, folder: string): Promise<string> {
    const { vault } = this.ports;
    return this.turns.take(async () => {
      const known = this.documents().find(({ added }) => added !== undefined)?.path;
      const path = known ?? `${folder}/Trace links.md`;
      if (known) await vault.update(path, (text) => withLink(text, from, to));
      else if ((await vault.list()).some((file) => file.path === path)) {
        throw new Error(
          `"${path}" is not a note of links. Give it the property ${linksProperty}, or rename it.`,
        );
      } else await vault.create(path, withLink(newLinksNote, from, to));
      // The file's stamp may be slow to change, and the next trace must have the link.
      await this.reread({ path, stamp: "" }, false);
      return path;
    });
  }

  private documents(): TraceDocument[] {
    return [...this.readings.values()]
      .flatMap(({ document }) => document ?? [])
      .sort((a, b) => compareText(a.path, b.path));
  }

  private async reread({ path, stamp }: VaultFile, isTask: boolean): Promise<void> {
    try {
      const text = await this.ports.vault.read(path);
      const found = isTask
        ? { clues: cluesInTaskNote(text) }
        : { document: readDocument(path, text) };
      this.readings.set(path, { stamp, isTask, ...found });
    } catch (error) {
      this.readings.delete(path);
      this.unreadable.set(path, messageOf(error));
    }
  }
}
