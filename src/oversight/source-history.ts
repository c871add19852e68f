import { titleOf } from "../notes/mentions";
import { stepThrough, type Steps } from "../pacing/slices";
import { Forest } from "../tasks/forest";
import { annalsIdOf } from "../tasks/identity";
import type { TaskFacts } from "../tasks/task";
import { instantAt, latest, millisOf } from "../tasks/time";
import { compareText } from "../values/order";
import type { TaskNote } from "../vault/catalog";
import type { VaultModel } from "../vault/model";

export const hour = 3_600_000;
export const day = 24 * hour;

/** A task as a report names it. */
export interface TaskMention {
  /** Its `annals_id`. */
  id: string;
  title: string;
  path: string;
}

/** One source's work in order of change, as triage and sweeps look at it. */
export interface History {
  source: string;
  notes: TaskNote[];
  forest: Forest;
  /** Latest change first. */
  tasks: TaskFacts[];
  /**
   * The latest change on record. Waits are measured up to it, not up to now: notes that nobody
   * has synced for a month do not show that work stood still.
   */
  asOf: string | undefined;
  mention(task: TaskFacts): TaskMention;
}

/** By source name. */
export function* historiesOf(model: VaultModel, now: number): Steps<History[]> {
  // One date far in the future would make all other work look long idle.
  const horizon = instantAt(now + day) ?? "";
  const histories: History[] = [];
  for (const [source, work] of model.sources) {
    const dated: { facts: TaskFacts; at: string }[] = [];
    yield* stepThrough(work.tasks.values(), ({ facts }) =>
      dated.push({ facts, at: changedAt(facts) ?? "" }),
    );
    dated.sort((a, b) => compareText(b.at, a.at) || compareText(a.facts.id, b.facts.id));
    histories.push({
      source,
      notes: work.notes,
      forest: yield* work.plant(),
      tasks: dated.map(({ facts }) => facts),
      asOf: dated.find(({ at }) => at !== "" && at <= horizon)?.at,
      mention: (task: TaskFacts) => ({
        id: annalsIdOf(source, task.id),
        title: titleOf(task),
        path: work.tasks.get(task.id)?.path ?? "",
      }),
    });
  }
  return histories.sort((a, b) => compareText(a.source, b.source));
}

export function changedAt(task: TaskFacts): string | undefined {
  return latest([task.createdAt, task.completedAt, task.updatedAt, task.touchedAt]);
}

/** Undefined when either end is unknown. */
export function millisBetween(from?: string, to?: string): number | undefined {
  return from && to ? millisOf(to) - millisOf(from) : undefined;
}
