import { createdTogether, likenessOf, type Clues, type Matching } from "./clues";
import { suffixOf, trackerIdOf } from "../../tasks/identity";
import { groupBy } from "../../values/groups";
import { compareText } from "../../values/order";
import { clip, count } from "../../wording/phrases";
import type { Remembered } from "../plan/remembered";
import { isExactlyDated } from "./matcher";
import type { TaskRecord } from "./records";

/** What a person should know of the matcher's decisions. */
export interface Remarks {
  /** About this sync alone. */
  news: string[];
  /** True for as long as the tracker stays as it is. */
  warnings: string[];
  /** By our id, the notes that seem to be a second one of a task, and the path of its own. */
  twins: Map<string, string>;
}

interface Decisions extends Pick<Matching, "hasRoughTimes"> {
  records: readonly TaskRecord[];
  tasks: readonly Clues[];
  ties: ReadonlyMap<Clues, Clues>;
  copies: ReadonlyMap<string, string>;
  idOf: ReadonlyMap<Clues, string>;
  remembered: Remembered;
}

export function remarksOn(decisions: Decisions): Remarks {
  const { records, ties, copies, idOf } = decisions;
  const tied = new Set(ties.values());
  const strays = records.filter(({ clues, notes }) => !tied.has(clues) && notes.length > 0);
  const renames = records.flatMap(({ clues }) => {
    const [was, is] = [trackerIdOf(clues.id), trackerIdOf(idOf.get(clues) ?? "")];
    return was === is ? [] : [`${was} is now ${is}`];
  });
  const copied = [...copies].map(([copy, original]) => `${copy} is a copy of ${original}`);
  return {
    news: [
      ...summed(renames, "with a new id kept the same note"),
      ...(strays.length > 0 ? doubts(strays, decisions) : []),
    ],
    warnings: summed(copied, "with the same number, title and text as another got no second note"),
    twins: strays.length > 0 ? twinsAmong(strays, tied, decisions) : new Map<string, string>(),
  };
}

function summed(examples: string[], predicate: string): string[] {
  const [first] = examples.sort(compareText);
  if (first === undefined) return [];
  return [
    `${count(examples.length, "task")} ${predicate}: ${first}${examples.length > 1 ? ", and so on" : ""}.`,
  ];
}

/** Another creation time leaves no doubt. Another title and text do. */
function doubts(strays: TaskRecord[], { tasks, ties, remembered }: Decisions): string[] {
  const newcomers = new Map(tasks.flatMap((task) => (ties.has(task) ? [] : [[task.id, task]])));
  const taken = new Set(
    strays.map(({ clues }) => clues.id).filter((id) => newcomers.has(trackerIdOf(id))),
  );
  return strays
    .flatMap(({ clues, notes: [note] }) => {
      const task = newcomers.get(trackerIdOf(clues.id));
      if (!task || !note || remembered.vanished.has(clues.id)) return [];
      if (createdTogether(task, clues) === false || taken.has(clues.parentId ?? "")) return [];
      return `${task.id} is now "${clip(task.title ?? "", 60)}", which reads like another task, so "${note.path}" stays as the record of the earlier one. If they are one task, keep one note.`;
    })
    .sort(compareText);
}

/** Left by a release that did not follow a renaming, or by two devices on either side of one. */
function twinsAmong(
  strays: TaskRecord[],
  tied: Set<Clues>,
  decisions: Decisions,
): Map<string, string> {
  const suffix = ({ clues }: TaskRecord): string =>
    suffixOf(trackerIdOf(decisions.idOf.get(clues) ?? clues.id));
  const suffixes = new Set(strays.map(suffix));
  const keyOf = (record: TaskRecord): string => {
    const { clues } = record;
    return `${suffix(record)} ${likenessOf(isExactlyDated(clues, decisions) ? { ...clues, brief: undefined } : clues)}`;
  };
  const current = groupBy(
    decisions.records.filter((record) => tied.has(record.clues) && suffixes.has(suffix(record))),
    keyOf,
  );
  return new Map(
    strays.flatMap((stray) => {
      const { clues } = stray;
      const path = current.get(keyOf(stray))?.[0]?.notes[0]?.path;
      const isTelling = clues.brief !== undefined || isExactlyDated(clues, decisions);
      return path !== undefined && isTelling ? [[decisions.idOf.get(clues) ?? clues.id, path]] : [];
    }),
  );
}
