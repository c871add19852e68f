import type { TaskFacts } from "../../tasks/task";
import { latest } from "../../tasks/time";
import type { Knowledge } from "./reconcile";

interface Presence {
  /** By our id, the tracker's tasks. */
  fresh: ReadonlyMap<string, TaskFacts>;
  absent: ReadonlySet<string>;
  /** Some note knows a later state than the source does. */
  isLagging: boolean;
}

/** Notes in the ledger which tasks have left the tracker, and which are back. */
export function noteDepartures(knowledge: Knowledge, presence: Presence): void {
  const { reading, recorded, remembered } = knowledge;
  const { fresh, absent } = presence;
  for (const id of remembered.withdrawn)
    if (fresh.has(id)) remembered.set({ kind: "withdrawn", id }, false);
  // A partial or outdated reading cannot show that a task is gone, or that it is back.
  if (presence.isLagging) return;
  for (const id of remembered.vanished) {
    if (!absent.has(id)) remembered.set({ kind: "vanished", id }, false);
  }
  if (reading.isExcerpt) return;
  if (reading.incomplete !== undefined || reading.unreadable.some(({ id }) => id === undefined))
    return;
  const asOf =
    reading.exportedAt &&
    latest([reading.exportedAt, ...reading.tasks.map(({ facts }) => facts.updatedAt)]);
  for (const id of absent) {
    if (!asOf || asOf >= (recorded.get(id)?.updatedAt ?? ""))
      remembered.set({ kind: "vanished", id }, true);
  }
  for (const id of withdrawnAmong(knowledge, presence))
    remembered.set({ kind: "withdrawn", id }, true);
}

/**
 * An open subtask that left while its tree stayed was deleted, or belongs to another branch. It is
 * no part of what happened, unless there is finished or present work below it.
 */
function withdrawnAmong({ recorded, remembered }: Knowledge, { fresh }: Presence): string[] {
  const { vanished, withdrawn } = remembered;
  const parentOf = (id: string): string | undefined =>
    (fresh.get(id) ?? recorded.get(id))?.parentId;
  const open = new Set([...vanished].filter((id) => recorded.get(id)?.state === "open"));
  if ([...open].every((id) => withdrawn.has(id) || parentOf(id) === undefined)) return [];
  for (const id of [...fresh.keys(), ...recorded.keys()]) {
    let above = open.has(id) ? undefined : parentOf(id);
    while (above !== undefined && open.delete(above)) above = parentOf(above);
  }
  return [...open].filter((id) => {
    let above: string | undefined = id;
    // Parents can run in a circle.
    for (let left = open.size; left > 0 && open.has(above ?? ""); left--)
      above = parentOf(above ?? "");
    return fresh.has(above ?? "");
  });
}
