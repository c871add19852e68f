import { oneLine } from "../markdown/escape";
import { forestOf } from "../app/annals";
import type { TaskNote } from "../sync/catalog/catalog";
import type { Forest } from "../tasks/forest";
import type { TaskFacts } from "../tasks/task";
import { groupByEach } from "../values/groups";
import { compareText } from "../values/order";
import { shippedRoots, type Shipped } from "../vault/shipped";
import { weekFinder, type Week } from "../vault/weeks";

/** A task with its note. */
export interface Noted {
  source: string;
  path: string;
  facts: TaskFacts;
}

/** A vault's work, as far as its task notes tell. Pages are shared, so weeks are in UTC. */
export class Work {
  /** Latest first. Of two notes with one id, the first counts. */
  readonly tasks: Noted[];
  /** Latest first. */
  readonly shipped: Shipped[];
  private readonly noted = new Map<string, Noted>();
  private readonly forests = new Map<string, Forest>();
  private readonly weekAt = weekFinder("utc");

  constructor(private readonly notes: readonly TaskNote[]) {
    for (const { source, id, path, facts } of notes) {
      const key = `${source}/${id}`;
      if (facts && !this.noted.has(key)) this.noted.set(key, { source, path, facts });
    }
    const when = ({ facts }: Noted): string => facts.completedAt ?? facts.createdAt ?? "";
    this.tasks = [...this.noted.values()].sort(
      (a, b) => compareText(when(b), when(a)) || compareText(a.path, b.path),
    );
    this.shipped = shippedRoots(notes);
  }

  find(source: string, id: string): Noted | undefined {
    return this.noted.get(`${source}/${id}`);
  }

  forestOf(source: string): Forest {
    let forest = this.forests.get(source);
    if (!forest) {
      const own = this.notes.filter((note) => this.find(source, note.id)?.path === note.path);
      this.forests.set(source, (forest = forestOf(own, source)));
    }
    return forest;
  }

  treeOf({ note, tree }: Shipped): Noted[] {
    return tree.flatMap(({ id }) => this.find(note.source, id) ?? []);
  }

  weekOf({ completedAt }: Shipped): Week | undefined {
    return completedAt === undefined ? undefined : this.weekAt(completedAt);
  }
}

/** As with folders, a task with no project goes under its source's name. */
export function projectOf({ source, facts }: Noted): string {
  return oneLine(facts.project ?? "") || source;
}

/** Who did the work, or was assigned it. */
export function peopleOn({ facts }: Noted): string[] {
  return [...(facts.authors ?? []), facts.assignee ?? ""].map(oneLine).filter(Boolean);
}

/** An item joins the group of each name that it has. The groups are in order of name. */
export function byName<T>(items: readonly T[], namesOf: (item: T) => string[]): Map<string, T[]> {
  return new Map([...groupByEach(items, namesOf)].sort(([a], [b]) => compareText(a, b)));
}
