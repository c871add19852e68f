import { unnoted } from "../../oversight/desk";
import type { KnownTask } from "../../oversight/evidence/evidence";
import type { Reading } from "../../sources/source";
import type { TaskNote } from "../../sync/catalog/catalog";
import { Forest } from "../../tasks/forest";
import type { Context } from "../context";
import { followedSources } from "./reach";

/** Most open work has no note. The last sync has read it, so the desk needs no request for it. */
export class OpenWork {
  /** By the source's name. */
  readonly readings = new Map<string, Reading>();

  constructor(private readonly context: Context) {}

  /** The notes, and the unfinished tasks that have none. */
  besides(notes: readonly TaskNote[]): KnownTask[] {
    const open = followedSources(this.context).flatMap(({ name }) =>
      unnoted(name, new Forest(this.readings.get(name)?.tasks ?? []), notes),
    );
    return [...notes, ...open];
  }
}
