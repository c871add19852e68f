import type { Forest } from "../../tasks/forest";
import type { Task } from "../../tasks/task";
import { isSame } from "../../values/equality";
import type { Plan } from "./plan";

/** The tasks whose notes show something of this one. */
export function showing(id: string, forest: Forest): string[] {
  const parent = forest.parentOf(id);
  const related = forest.relationsOf(id).map((other) => other.id);
  return [
    id,
    forest.rootOf(id),
    ...(parent ? [parent.id] : []),
    ...forest.childrenOf(id).map((child) => child.id),
    ...related,
    // A root's pictures show what its subtasks waited for.
    ...related.map((other) => forest.rootOf(other)),
  ];
}

export function isSameTask(a: Task | undefined, b: Task): boolean {
  return a?.text === b.text && isSame(a?.facts, b.facts);
}

/** The tasks whose notes could read differently than after the earlier plan. */
export function affectedSince(earlier: Plan, plan: Plan): Set<string> {
  const affected = new Set<string>();
  const spread = (id: string): void => {
    for (const { forest } of [earlier, plan])
      for (const other of showing(id, forest)) affected.add(other);
  };
  for (const task of plan.forest.all()) {
    const { id } = task.facts;
    const samePath = earlier.paths.get(id) === plan.paths.get(id);
    // The cut in a parent cycle gives a task another parent, though its own facts stay.
    const sameParent = earlier.forest.parentOf(id)?.id === plan.forest.parentOf(id)?.id;
    if (!samePath || !sameParent || !isSameTask(earlier.forest.get(id), task)) spread(id);
  }
  for (const { facts } of earlier.forest.all()) if (!plan.forest.get(facts.id)) spread(facts.id);
  return affected;
}
