import type { Steps } from "../pacing/slices";
import { compareText } from "../values/order";
import { clip, count } from "../wording/phrases";
import type { Forest } from "./forest";

/** A root is on the first level. */
export const maxTreeLevels = 1000;
/** A root's note lists every one of them, and must still open. */
export const maxTreeTasks = 10_000;

export interface RefusedTree {
  rootId: string;
  /** The root and all below it. */
  ids: string[];
  /** The cause and the remedy. */
  message: string;
}

/** The trees that are too deep or too large to get notes, in a fixed order. */
export function* treesPastLimits(forest: Forest): Steps<RefusedTree[]> {
  const refused: RefusedTree[] = [];
  for (const { facts } of forest.all()) {
    if (forest.childrenOf(facts.id).length === 0 || !forest.isRoot(facts.id)) continue;
    yield;
    const nodes = forest.treeOf(facts.id);
    const levels = nodes.reduce((most, { depth }) => Math.max(most, depth + 1), 0);
    const excess =
      excessOf(levels, maxTreeLevels, "level") ?? excessOf(nodes.length, maxTreeTasks, "task");
    if (!excess) continue;
    refused.push({
      rootId: facts.id,
      ids: nodes.map((node) => node.facts.id),
      message: `The tree of "${clip(facts.title, 60)}" has ${excess}, so its notes are not written. Split it into several trees in the tracker.`,
    });
  }
  return refused.sort((a, b) => compareText(a.rootId, b.rootId));
}

function excessOf(amount: number, limit: number, noun: string): string | undefined {
  return amount > limit
    ? `${count(amount, noun)}, past the limit of ${count(limit, noun)}`
    : undefined;
}
