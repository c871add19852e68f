import type { Task, TaskFacts } from "../tasks/task";
import { oncePer } from "../values/once";
import { didYouMean } from "../wording/spelling";
import type { Reading } from "./source";
import { statusKey } from "./statuses";

/**
 * Cuts the children of some types, such as epics, loose from their parents, so that they count as
 * roots. A link keeps the way back. Whatever did not change stays the same object.
 */
export function groupMapper(types: readonly string[]): (reading: Reading) => Reading {
  const keys = new Set(types.map(statusKey));
  const isGroup = ({ type }: TaskFacts): boolean => type !== undefined && keys.has(statusKey(type));
  const marked = oncePer((task: Task): Task => ({
    ...task,
    facts: { ...task.facts, onlyGroups: true },
  }));
  const loose = oncePer(({ facts: { parentId: id = "", ...facts }, ...task }: Task): Task => ({
    ...task,
    facts: { ...facts, links: [...(facts.links ?? []), { kind: "related", id }] },
  }));
  return oncePer((given: Reading): Reading => {
    const groups = new Set(given.tasks.flatMap(({ facts }) => (isGroup(facts) ? facts.id : [])));
    const tasks = given.tasks.map((task) => {
      const own = groups.has(task.facts.id) ? marked(task) : task;
      return groups.has(task.facts.parentId ?? "") ? loose(own) : own;
    });
    const known = [...new Set(given.tasks.flatMap(({ facts }) => facts.type ?? []))];
    const unknown = types
      .filter((type) => !known.map(statusKey).includes(statusKey(type)))
      .map((type) => `No task has the type "${type}".${didYouMean(type, known)}`);
    return { ...given, tasks, warnings: [...given.warnings, ...unknown] };
  });
}
