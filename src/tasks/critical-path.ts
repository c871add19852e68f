import { compareText } from "../values/order";
import type { Forest } from "./forest";
import { compareTasks } from "./order";
import type { TaskFacts } from "./task";
import { isBareDay } from "./time";

/**
 * The chain of work that a completed task waited for, earliest first and ending in the task
 * itself. Each step back is whichever subtask or dependency finished last. The chain stops at the
 * first task outside the tree, and is empty when the dates show none.
 */
export function criticalPath(forest: Forest, topId: string): TaskFacts[] {
  const top = forest.facts(topId);
  if (top?.state !== "completed") return [];
  const inTree = new Set(forest.treeOf(topId).map(({ facts }) => facts.id));
  const path = new Set<TaskFacts>();
  // What a parent waited for also held up its subtasks.
  const inherited: TaskFacts[] = [];
  let step: TaskFacts | undefined = top;
  while (step) {
    const current: TaskFacts = step;
    path.add(current);
    if (!inTree.has(current.id)) break;
    const children = forest.childrenOf(current.id);
    const own = dependenciesOf(forest, current);
    const dependencies = [...own, ...inherited].filter((other) => heldUp(other, current));
    step = lastToFinish(
      [...children, ...dependencies].filter(
        (other) => !path.has(other) && finishedBy(other, current),
      ),
    );
    if (step && children.includes(step)) inherited.push(...own);
    else if (step && forest.parentOf(step.id) !== forest.parentOf(current.id)) inherited.length = 0;
  }
  return path.size > 1 ? [...path].reverse() : [];
}

/** The known tasks that this one waited for. */
export function dependenciesOf(forest: Forest, task: TaskFacts): TaskFacts[] {
  return forest
    .relationsOf(task.id)
    .flatMap(({ kind, id }) => (kind === "waits-for" ? (forest.facts(id) ?? []) : []));
}

/** Work that was done before a task existed cost it no time. */
export function heldUp(dependency: TaskFacts, task: TaskFacts): boolean {
  return (dependency.completedAt ?? "") > (task.createdAt ?? "");
}

function finishedBy({ state, completedAt }: TaskFacts, task: TaskFacts): boolean {
  return state === "completed" && !!completedAt && completedAt <= (task.completedAt ?? completedAt);
}

/** Undefined when two finished on the last day, and only that day is known. */
function lastToFinish(tasks: TaskFacts[]): TaskFacts | undefined {
  const [last, rival] = [...new Set(tasks)].sort(
    (a, b) => compareText(b.completedAt ?? "", a.completedAt ?? "") || compareTasks(b, a),
  );
  const { completedAt = "" } = last ?? {};
  return isBareDay(completedAt) && rival?.completedAt === completedAt ? undefined : last;
}
