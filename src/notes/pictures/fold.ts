import { criticalPath } from "../../tasks/critical-path";
import type { Forest, TreeNode } from "../../tasks/forest";
import type { TaskFacts } from "../../tasks/task";

/** More than this no longer reads as a picture in a note's width. */
const mostTasks = 20;

/** As much of a tree as a picture can hold. */
export interface FoldedTree {
  /** In reading order. Each but the first has its parent among them. */
  shown: TaskFacts[];
  /** By the id of a shown task, how many tasks are folded away below it. */
  folded: Map<string, number>;
  size: number;
  /** Its first task may lie outside the tree. */
  criticalPath: TaskFacts[];
}

/** Keeps the critical path first, then work that was sent back, then the upper levels. */
export function foldTree(forest: Forest, topId: string): FoldedTree {
  const nodes = forest.treeOf(topId);
  const path = criticalPath(forest, topId);
  const kept = nodes.length > mostTasks ? worthShowing(forest, nodes, path) : undefined;
  const shown: TaskFacts[] = [];
  const folded = new Map<string, number>();
  const holderAt: string[] = [];
  for (const { facts, depth } of nodes) {
    const holder = !kept || kept.has(facts) ? facts.id : (holderAt[depth - 1] ?? topId);
    holderAt[depth] = holder;
    if (holder === facts.id) shown.push(facts);
    else folded.set(holder, (folded.get(holder) ?? 0) + 1);
  }
  return { shown, folded, size: nodes.length, criticalPath: path };
}

function worthShowing(forest: Forest, nodes: TreeNode[], path: TaskFacts[]): Set<TaskFacts> {
  const byLevel = [...nodes].sort((a, b) => a.depth - b.depth).map(({ facts }) => facts);
  const inTree = new Set(byLevel);
  const wanted = [
    ...path.filter((task) => inTree.has(task)).reverse(),
    ...byLevel.filter(({ bounces, findings }) => bounces ?? findings),
    ...byLevel,
  ];
  const kept = new Set(byLevel.slice(0, 1));
  for (const task of wanted) {
    const branch: TaskFacts[] = [];
    let step: TaskFacts | undefined = task;
    for (; step && !kept.has(step) && branch.length <= mostTasks; step = forest.parentOf(step.id)) {
      branch.push(step);
    }
    if (kept.size + branch.length <= mostTasks) for (const member of branch) kept.add(member);
  }
  return kept;
}
