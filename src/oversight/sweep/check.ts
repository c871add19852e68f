import { recordsRework } from "../../tasks/rework";
import type { TaskFacts } from "../../tasks/task";
import type { History } from "../source-history";

/** What a check looks at. */
export interface Scope extends History {
  /** Completed tasks, latest first. */
  completed: TaskFacts[];
  /** The first of those: the ones that this sweep is about. */
  recent: TaskFacts[];
}

export interface Sighting {
  /** Plain text, which may quote the tracker. */
  text: string;
  /** The tasks behind it, the most telling first. */
  tasks: readonly TaskFacts[];
  /** How many were examined, where that is not the check's whole sample. */
  sample?: number;
}

export interface Check {
  /** Stands in reports and in JSON, so it never changes. */
  id: string;
  topic: string;
  title: string;
  /** What the source would have to record, when none of its tasks does. */
  lacks?(scope: Scope): string | false;
  /** The tasks to examine. With fewer than `least` of them, the check stays silent. */
  sample(scope: Scope): TaskFacts[];
  least: number;
  /** A text says why the check does not apply after all. */
  look(sample: TaskFacts[], scope: Scope): Sighting[] | string;
}

/** A source supports a check once any of its tasks shows what the check needs. */
export function needs(
  what: string,
  shows: (task: TaskFacts) => unknown,
): (scope: Scope) => string | false {
  return ({ tasks }) => !tasks.some(shows) && what;
}

export const needsRework = needs("rework", recordsRework);
export const needsFindings = needs("findings", ({ findings }) => findings);

/** The tasks in which the work itself was done. A parent only gathers them. */
export function leavesOf(tasks: readonly TaskFacts[], { forest }: Scope): TaskFacts[] {
  return tasks.filter(({ id }) => forest.childrenOf(id).length === 0);
}

/** One sighting, or none when no task is behind it. */
export function sighted(tasks: readonly TaskFacts[], text: string): Sighting[] {
  return tasks.length > 0 ? [{ text, tasks }] : [];
}
