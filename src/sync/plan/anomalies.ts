import type { Steps } from "../../pacing/slices";
import { findCycles } from "../../tasks/cycles";
import type { Forest } from "../../tasks/forest";
import { idsWaitedFor } from "../../tasks/waits-for";
import { compareText } from "../../values/order";
import { listOf } from "../../wording/phrases";

/** What is wrong with the tracker's own structure, one sentence each. None of it stops a sync. */
export function* anomaliesOf(forest: Forest): Steps<string[]> {
  const orphans: string[] = [];
  const waitsFor = new Map<string, string[]>();
  for (const { facts } of forest.all()) {
    if (facts.parentId !== undefined && !forest.get(facts.parentId)) {
      orphans.push(
        `${facts.id} names the parent ${facts.parentId}, which is missing from both the tracker and this vault. It is shown as a root.`,
      );
    }
    const targets = idsWaitedFor(facts);
    if (targets.length > 0) waitsFor.set(facts.id, targets);
    yield;
  }
  const cycles = yield* findCycles([...waitsFor.keys()].sort(), (id) => waitsFor.get(id) ?? []);
  const parentCycles = [...forest.parentCycles].sort(([a = ""], [b = ""]) => compareText(a, b));
  const named = (cycle: string[]): string => listOf([...cycle].sort(compareText), 5);
  return [
    ...parentCycles.map(
      (cycle) =>
        `The parents of ${named(cycle)} form a cycle, so ${cycle[0] ?? ""} is shown as their root. Change one parent in the tracker.`,
    ),
    ...cycles.map(
      (cycle) =>
        `The dependencies of ${named(cycle)} form a cycle. Remove one of them in the tracker.`,
    ),
    ...orphans.sort(),
  ];
}
