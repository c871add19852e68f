import { stepThrough, type Steps } from "../../pacing/slices";
import { isOlder } from "../../tasks/age";
import { withoutInferred } from "../../tasks/evidence";
import { formerKeysOf, generationOf } from "../../tasks/identity";
import type { TaskFacts } from "../../tasks/task";
import { addTo } from "../../values/groups";
import { compareText } from "../../values/order";
import type { TaskNote } from "../../vault/catalog";
import type { Remembered } from "../plan/remembered";
import {
  cluesFrom,
  createdTogether,
  likenessOf,
  titleHashOf,
  type Clues,
  type Matching,
} from "./clues";
import { isProvenSame } from "./matcher";

/** One task that the vault knows of. */
export interface TaskRecord {
  clues: Clues;
  facts?: TaskFacts;
  /** More than one is a fault. A forgotten task may have none. */
  notes: TaskNote[];
  isForgotten?: true;
}

type Dating = Pick<Matching, "hasRoughTimes">;

/** The tasks of a source's notes and ledger, those that the tracker last had first. */
export function* recordsOf(
  notes: readonly TaskNote[],
  remembered: Remembered,
  source: Dating,
): Steps<TaskRecord[]> {
  const records: TaskRecord[] = [];
  const byId = new Map<string, TaskRecord[]>();
  yield* stepThrough(notes, (note) => {
    const clues = cluesOf(note);
    const ids = [note.id, ...formerKeysOf(clues)];
    const namesakes = ids.flatMap((id) => byId.get(id) ?? []);
    let record = namesakes.find((other) => areOneTask(clues, other.clues, source));
    if (record) {
      record.notes.push(note);
      if (note.facts && (!record.facts || isOlder(record.facts, note.facts)))
        Object.assign(record, { clues, facts: note.facts });
    } else records.push((record = { clues, facts: note.facts, notes: [note] }));
    for (const id of ids) addTo(byId, id, record);
  });

  // No sync keeps a forgotten task's note current, so the ledger knows it better.
  for (const id of remembered.forgotten) {
    const namesakes = byId.get(id) ?? [];
    const record = namesakes.find(({ clues }) => clues.id === id) ?? namesakes[0];
    const likeness = remembered.likenessOf(id);
    const clues = likeness === undefined ? { id } : cluesFrom(id, likeness);
    // A device that had not heard of it may have given its id to another task's note.
    if (!record || !areOneTask(clues, record.clues, source)) {
      records.push({ clues, notes: [], isForgotten: true });
      continue;
    }
    record.isForgotten = true;
    if (likeness !== undefined && likeness !== likenessOf(record.clues))
      record.clues = { ...record.clues, ...clues, id: record.clues.id, title: undefined };
  }

  const hasLeft = ({ clues }: TaskRecord): number => Number(remembered.vanished.has(clues.id));
  return records.sort(
    (a, b) =>
      hasLeft(a) - hasLeft(b) ||
      Number(!a.facts) - Number(!b.facts) ||
      generationOf(b.clues.id) - generationOf(a.clues.id) ||
      compareText(a.clues.createdAt ?? "", b.clues.createdAt ?? ""),
  );
}

export function cluesOf({ id, facts, shown }: Pick<TaskNote, "id" | "facts" | "shown">): Clues {
  return facts ? withoutInferred(facts) : { id, ...shown };
}

/** Two devices that each saw one holder of an id give both the same id of ours. */
function areOneTask(a: Clues, b: Clues, source: Dating): boolean {
  if (createdTogether(a, b) === false) return false;
  if (isProvenSame(a, b, source)) return true;
  const titles = [titleHashOf(a), titleHashOf(b)];
  return (
    titles[0] === titles[1] ||
    titles.includes(undefined) ||
    (a.brief !== undefined && a.brief === b.brief)
  );
}
