import { isFinished, likenessOf, type Clues } from "./clues";
import { prefixOf, suffixOf } from "../../tasks/identity";
import { groupBy } from "../../values/groups";

/** Whether an id lies in a list that can be copied whole, as Task Master's `web/5` does. */
export function mayBeCopied(id: string): boolean {
  return prefixOf(id).endsWith("/");
}

/**
 * Tasks with the same number, title and text in several lists are one piece of work. Gives, by the
 * id of each copy, the task that stands for it: the one with a note, or else the first. A finished
 * copy stands for open ones, and takes over their record in `recordOf`.
 */
export function findCopies(
  tasks: readonly Clues[],
  recordOf: Map<Clues, Clues>,
): Map<string, string> {
  const originals = new Map<string, string>();
  const listed = new Map(tasks.flatMap((task) => (mayBeCopied(task.id) ? [[task.id, task]] : [])));
  const keyOf = (task: Clues): string | Clues => {
    const parent = listed.get(task.parentId ?? "");
    // A title alone is too little: every list begins with "Set up the repository".
    if ((task.brief ?? parent?.brief) === undefined) return task;
    return `${suffixOf(task.id)} ${likenessOf(task)} ${parent ? likenessOf(parent) : ""}`;
  };
  for (const group of groupBy(listed.values(), keyOf).values()) {
    const noted = group.filter((task) => recordOf.has(task));
    const [first = group[0]] = noted;
    const original = noted.find(isFinished) ?? group.find(isFinished) ?? first;
    if (!first || !original) continue;
    const record = recordOf.get(first);
    if (record && !recordOf.has(original)) {
      recordOf.delete(first);
      recordOf.set(original, record);
    }
    for (const copy of group)
      if (copy !== original && !recordOf.has(copy)) originals.set(copy.id, original.id);
  }
  return originals;
}
