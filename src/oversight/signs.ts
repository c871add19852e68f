import type { Forest, RelationKind } from "../tasks/forest";
import type { TaskFacts } from "../tasks/task";
import { changedAt, millisBetween, type History } from "./source-history";

/** Statuses of work that nobody has taken up, or that was put aside on purpose. */
const parked = /^(?:open|new|to.?do|backlog|pending|ready|draft|deferred|paused|pinned|reopened)$/i;

function isUnderWay({ state, status }: TaskFacts): boolean {
  return state === "open" && !parked.test(status);
}

/** Under way, and not merely because a subtask is. */
export function isAtWork(task: TaskFacts, forest: Forest): boolean {
  return isUnderWay(task) && !forest.childrenOf(task.id).some(isUnderWay);
}

export function hasQaNote({ noteLabels = [] }: TaskFacts): boolean {
  return noteLabels.includes("QA");
}

export function isOrdered({ links = [] }: TaskFacts): boolean {
  return links.some(({ kind }) => kind === "waits-for" || kind === "blocks");
}

/** How long neither the task nor anything below it has changed. 0 when that is unknown. */
export function idleMillis(task: TaskFacts, { forest, asOf }: History): number {
  return forest
    .treeOf(task.id)
    .map(({ facts }) => millisBetween(changedAt(facts), asOf) ?? 0)
    .reduce((least, idle) => Math.min(least, idle));
}

export function openSubtasks(task: TaskFacts, forest: Forest): TaskFacts[] {
  return forest.childrenOf(task.id).filter(({ state }) => state === "open");
}

/** The known tasks at the other end of one kind of link. */
export function related(task: TaskFacts, kind: RelationKind, forest: Forest): TaskFacts[] {
  return forest
    .relationsOf(task.id)
    .flatMap((link) => (link.kind === kind && link.id !== task.id && forest.facts(link.id)) || []);
}
