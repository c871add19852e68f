import type { Steps } from "../pacing/slices";

/**
 * Finds at least one cycle in every tangle of links, each as the ids along it. It uses no
 * recursion, so a chain of any length is safe.
 */
export function* findCycles(
  ids: Iterable<string>,
  targetsOf: (id: string) => readonly string[],
): Steps<string[][]> {
  const cycles: string[][] = [];
  const finished = new Set<string>();
  const reported = new Set<string>();
  const placeOnPath = new Map<string, number>();
  for (const start of ids) {
    if (finished.has(start)) continue;
    yield;
    const path = [{ id: start, targets: [...targetsOf(start)] }];
    placeOnPath.set(start, 0);
    for (let step = path.at(-1); step; step = path.at(-1)) {
      const target = step.targets.pop();
      if (target === undefined) {
        finished.add(step.id);
        placeOnPath.delete(step.id);
        path.pop();
      } else if (placeOnPath.has(target)) {
        if (reported.has(target) || reported.has(step.id)) continue;
        const cycle = path.slice(placeOnPath.get(target)).map(({ id }) => id);
        for (const id of cycle) reported.add(id);
        cycles.push(cycle);
      } else if (!finished.has(target)) {
        placeOnPath.set(target, path.length);
        path.push({ id: target, targets: [...targetsOf(target)] });
      }
    }
  }
  return cycles;
}
