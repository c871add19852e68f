import type { Clock } from "../pacing/clock";
import { forEachInSlices } from "../pacing/slices";
import type { TaskNote } from "../sync/catalog/catalog";
import { Forest } from "../tasks/forest";
import type { Task } from "../tasks/task";
import { entryOf, facets, type Entry, type Facet } from "./timeline/entry";
import { addToSources, newestFirst, shippedOf, type SourceNotes } from "../vault/shipped";
import { weekFinder } from "../vault/weeks";

/** The notes at one moment, arranged so that a view can filter and draw without waiting. */
export class Snapshot {
  /** The completed roots, newest first. */
  readonly entries: Entry[] = [];
  readonly sources = new Map<string, SourceNotes>();
  readonly byPath = new Map<string, TaskNote>();
  /** Every value that some entry has. */
  readonly choices: Record<Facet, Set<string>> = {
    project: new Set(),
    team: new Set(),
    assignee: new Set(),
  };
  /** How many notes are too damaged, or too new, to be counted in full. */
  unreadable = 0;
  private readonly forests = new Map<string, Forest>();

  private constructor(
    readonly zone: string,
    readonly weekOf = weekFinder(zone),
  ) {}

  /** Lets the interface draw as it works. */
  static async of(notes: readonly TaskNote[], zone: string, clock: Clock): Promise<Snapshot> {
    const snapshot = new Snapshot(zone);
    await forEachInSlices(notes, clock, (note) => {
      addToSources(snapshot.sources, note);
      snapshot.byPath.set(note.path, note);
      if (!note.facts || note.damage) snapshot.unreadable++;
    });
    await forEachInSlices(notes, clock, (note) => {
      const shipped = shippedOf(note, snapshot.sources);
      if (shipped) snapshot.add(entryOf(shipped, snapshot.weekOf));
    });
    snapshot.entries.sort(newestFirst);
    return snapshot;
  }

  noteOf(source: string, id: string): TaskNote | undefined {
    return this.sources.get(source)?.notes.get(id);
  }

  forestOf(source: string): Forest {
    let forest = this.forests.get(source);
    if (!forest) {
      const notes = [...(this.sources.get(source)?.notes.values() ?? [])];
      forest = new Forest(notes.flatMap(({ facts }) => (facts ? { facts } : [])));
      this.forests.set(source, forest);
    }
    return forest;
  }

  /** A tree and the tasks at the other end of its links: far quicker to make than the whole forest. */
  forestAround({ note, tree }: Entry): Forest {
    const members = new Set(note.root.treeIds);
    const linked = new Set(tree.flatMap(({ links = [] }) => links.map(({ id }) => id)));
    const near: Task[] = [];
    for (const { id, facts } of this.sources.get(note.source)?.notes.values() ?? []) {
      const isNear =
        members.has(id) || linked.has(id) || facts?.links?.some((link) => members.has(link.id));
      if (facts && isNear) near.push({ facts });
    }
    return new Forest(near);
  }

  /** Whether these notes would give the same snapshot. */
  isOf(notes: readonly TaskNote[]): boolean {
    return (
      notes.length === this.byPath.size &&
      notes.every(({ path, textHash }) => this.byPath.get(path)?.textHash === textHash)
    );
  }

  private add(entry: Entry): void {
    this.entries.push(entry);
    for (const facet of facets) for (const value of entry[facet]) this.choices[facet].add(value);
  }
}
