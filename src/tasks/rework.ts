import { count } from "../wording/phrases";
import { isBlocking } from "./finding";
import type { TaskFacts } from "./task";

const reworkStatus =
  /^(?:needs[ _-](?:revision|rework)|changes[ _-]requested|(?:qa|pr)[ _-]failed|rework)$/i;

/** Open, and either its status says that it was sent back, or a severe finding stands against it. */
export function isInRework(task: TaskFacts): boolean {
  return task.state === "open" && (hasReworkStatus(task) || !!task.findings?.some(isBlocking));
}

/** How often a task was sent back. One that is in rework was, whether or not anyone counted. */
export function reworkRounds(task: TaskFacts): number {
  return countedRounds(task) || Number(isInRework(task));
}

/** Whether the task shows that its source keeps track of rework, so that none means none. */
export function recordsRework(task: TaskFacts): boolean {
  return task.bounces !== undefined || reworkRounds(task) > 0;
}

/** How often work in a tree was sent back. */
export function reworkIn(tree: readonly TaskFacts[]): number {
  return tree.reduce((sum, task) => sum + reworkRounds(task), 0);
}

/** The tracker's own count, or the latest round of the findings where that is higher. */
export function countedRounds({ bounces = 0, findings = [] }: TaskFacts): number {
  return findings.reduce((most, { round = 0 }) => Math.max(most, round), bounces);
}

export function hasReworkStatus({ status }: TaskFacts): boolean {
  return reworkStatus.test(status);
}

export function sentBack(times: number): string {
  return `sent back ${["once", "twice"][times - 1] ?? count(times, "time")}`;
}
