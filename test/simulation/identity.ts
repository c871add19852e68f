import { trackerIdOf } from "../../src/tasks/identity";
import type { Task, TaskFacts } from "../../src/tasks/task";
import { notesIn, type Change } from "./notes";
import { hasForgotten, Violation } from "./oracle";
import type { Scene } from "./scene";
import { originOf } from "./tracker";
import { tellingsIn } from "./words";

/** Law 4: a finished task's note never becomes another's, and one task never gets two notes. */
export function expectIdentity(scene: Scene, { before, after, isPull, isFault }: Change) {
  if (isPull || scene.hasForgedFacts) return;
  const [was, is] = [notesIn(before), notesIn(after)];
  const told = new Set([...after.values()].flatMap(tellingsIn));
  for (const [path, { facts, text }] of was) {
    const now = is.get(path)?.facts;
    if (!facts || !now || facts.state === "open" || originOf(facts) === originOf(now)) continue;
    // With one title and no exact time, nothing tells a new task from a new description.
    if (scene.tracker.dating === "exact" || facts.title !== now.title)
      throw new Violation("A finished task is overwritten", `"${path}" is now "${now.title}"`);
    const lost = tellingsIn(text).find(
      (word) =>
        !told.has(word) &&
        !scene.retired.has(word) &&
        scene.tracker.tellers.get(word) === originOf(facts),
    );
    if (lost) throw new Violation("A finished task's description is lost", `${lost} in "${path}"`);
  }

  // Only the ledger knows a forgotten task, and another device may not have heard of that yet.
  if (hasForgotten(after)) return;
  // A copy whose parent goes missing from a reading has gone its own way, as far as that shows.
  if (isFault && scene.tracker.hasCopies) return;
  const moved = new Set([...was].flatMap(([path, { text }]) => (is.has(path) ? [] : text)));
  for (const [path, { facts, text }] of is) {
    if (!facts || before.has(path) || moved.size > 0 || !text) continue;
    // A copy that has gone its own way is a task of its own.
    const holders = [...scene.tracker.tasks.values()].filter(
      (task) => originOf(task.facts) === originOf(facts),
    );
    if (new Set(holders.map((task) => wayOf(task, scene))).size > 1) continue;
    const own = [...was].filter(([other, note]) =>
      [note, is.get(other) ?? note].every((one) => originOf(one.facts) === originOf(facts)),
    );
    const [other] =
      own.find(([, note]) =>
        isPlainlySame(scene, note.facts!, facts, hasParentOf(note.facts!, facts)),
      ) ?? [];
    if (other) throw new Violation("A task has two notes", `"${other}" and "${path}"`);
  }

  function hasParentOf(earlier: TaskFacts, later: TaskFacts) {
    const [path] = [...was].find(([, { id }]) => id === earlier.parentId) ?? [""];
    return is.get(path)?.id === later.parentId;
  }
}

/** Where less is left of a task than this, keeping both records is right. */
function isPlainlySame({ tracker }: Scene, was: TaskFacts, is: TaskFacts, isSameParent: boolean) {
  const hasSameId = trackerIdOf(was.id) === trackerIdOf(is.id);
  if (tracker.dating === "exact") return hasSameId || was.title === is.title;
  // Under a parent that may be another task, a subtask may be another too.
  if (was.parentId !== undefined && is.parentId !== undefined && !isSameParent) return false;
  const isReopened = was.state !== "open" && is.state === "open";
  const readsAlike = was.title === is.title && was.brief === is.brief;
  return hasSameId ? was.brief === is.brief : readsAlike && !isReopened;
}

function wayOf({ facts, text }: Task, { tracker }: Scene): string {
  const parent = tracker.tasks.get(facts.parentId ?? "");
  const number = facts.id.replace(/.*\//, "");
  return JSON.stringify([
    number,
    ...[{ facts, text }, parent].map((one) => [
      one?.facts.title,
      one?.text?.description,
      one?.text?.criteria,
    ]),
  ]);
}
