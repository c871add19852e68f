import { wordsOf } from "../../markdown/words";
import { stepThrough, type Steps } from "../../pacing/slices";
import { nameOfNote } from "../../sources/files/note-source";
import { isAlike, isDatedName, trackerIdOf } from "../../tasks/identity";
import type { TaskPlace } from "../../tasks/task";
import { addTo, countBy, groupBy } from "../../values/groups";
import { compareText } from "../../values/order";
import { didYouMean } from "../../wording/spelling";
import {
  createdTogether,
  hasTimeOfDay,
  isFinished,
  timesOf,
  titleHashOf,
  titlesOverlap,
  titlesShareWords,
  type Clues,
  type Matching,
} from "./clues";

/** A task or a record, with what is compared again and again. */
interface Line {
  clues: Clues;
  place: Partial<TaskPlace>;
  title: string;
  /** Its occurrence, state and day of completion. */
  ending: string;
  children: Line[];
  hasLeft: boolean;
}

interface Rule {
  /** Undefined where the rule does not apply. */
  key: (line: Line) => unknown[] | undefined;
  /** Lines that it cannot tell apart pair off in their order, if each side lies in one note. */
  pairsOff?: true;
  fits?: (task: Line, record: Line, given: Matching) => boolean;
}

/** For a line that reads as it did. The surest come first. */
const unchanged: Rule[] = [
  // Where it was, or reordered.
  asItWas(({ path, part, parts }) => [path, part, parts]),
  asItWas(({ path, parts }) => [path, parts]),
  asItWas(({ path }) => [path]),
  {
    key: ({ place: { anchor, occurrence } }) => (anchor ? [anchor, occurrence] : undefined),
    // A template or a copy gives several tasks one anchor.
    fits: (task, record) =>
      !isFinished(record.clues) || task.title === record.title || task.ending === record.ending,
  },
  // Its note was moved or renamed, or it went to another.
  asItWas(({ path = "", parts }) => [nameOfNote(path), parts]),
  asItWas(({ parts }) => [parts]),
];

/** For a line that was there at the last sync. */
const edited: Rule[] = [
  // It was ticked, or got another day, or a title that is not its note's name.
  {
    key: ({ title, place, clues }) => [title, place.occurrence, place.path, clues.state],
    fits: sharePart,
  },
  { key: ({ title, place }) => [title, place.occurrence, place.path], fits: sharePart },
  { key: ({ place }) => [place.key], fits: sharePart },
  { key: ({ title, place }) => [title, place.occurrence], fits: sharePart },
  // It was reworded.
  { key: ({ ending, place }) => [ending, place.path], fits: isReworded },
  {
    key: ({ ending, place, clues }) =>
      clues.completedAt && place.parts ? [ending, place.parts] : undefined,
  },
];

function asItWas(more: (place: Partial<TaskPlace>) => unknown[]): Rule {
  return { key: ({ title, ending, place }) => [title, ending, ...more(place)], pairsOff: true };
}

/**
 * Finds the record of each task that is a line or a note in a vault. It has no id but what its text
 * and place make, so any edit may change that. Subtasks follow their parents.
 */
export function* matchByPlace(given: Matching): Steps<Map<Clues, Clues>> {
  const recordOf = new Map<Clues, Clues>();
  if (given.records.length === 0) return recordOf;
  const tasks = yield* linesFrom(given.tasks, new Set());
  const records = yield* linesFrom(given.records, given.left);
  const tied = new Set<Line>();
  const free = (lines: readonly Line[]): Line[] => lines.filter((line) => !tied.has(line));

  const join = (task: Line, record: Line): void => {
    recordOf.set(task.clues, record.clues);
    tied.add(task).add(record);
  };
  function* tie(task: Line, record: Line): Steps<void> {
    join(task, record);
    yield* tieAmong(task.children, record.children, [...unchanged, ...edited], true);
  }
  function* tieAmong(
    some: Line[],
    others: Line[],
    rules: Rule[],
    areSiblings = false,
  ): Steps<void> {
    for (const rule of rules) {
      const isForAll = unchanged.includes(rule);
      const waiting = free(others).filter(
        ({ place, hasLeft }) => place.key && (isForAll || !hasLeft),
      );
      if (waiting.length === 0) return;
      const keyOf = (line: Line): string | undefined => rule.key(line)?.join("\n");
      const [groups, rivals] = [new Map<string | undefined, Line[]>(), new Map<string, Line[]>()];
      yield* stepThrough(waiting, (record) => addTo(groups, keyOf(record), record));
      yield* stepThrough(free(some), (task) => {
        const key = keyOf(task);
        if (key !== undefined && groups.has(key)) addTo(rivals, key, task);
      });
      const fits = (task: Line, record: Line): boolean =>
        mayBe(task, record, areSiblings, given) && rule.fits?.(task, record, given) !== false;
      for (const [key, group] of rivals)
        for (const [task, record] of yield* pairsAmong(group, groups.get(key) ?? [], rule, fits))
          if (!tied.has(task) && !tied.has(record)) yield* tie(task, record);
    }
  }

  const atRest: Pair[] = [];
  // Most lines are just where they were. The list grows with the subtasks of each.
  const unseen = [...records.roots];
  yield* stepThrough(unseen, (record) => {
    const task = tasks.byId.get(record.place.key ?? "");
    if (!task || tied.has(task) || record.hasLeft || task.ending !== record.ending) return;
    if (!isInPlace(task.clues, record.clues)) return;
    join(task, record);
    atRest.push([task, record]);
    for (const child of record.children) unseen.push(child);
  });
  for (const [task, record] of atRest) {
    yield* tie(task, record);
    yield;
  }
  const tops = records.roots.filter(({ clues }) => clues.parentId === undefined);
  // A subtask may have left a parent that only the second round finds.
  for (const rules of [unchanged, edited, unchanged]) {
    yield* tieAmong(tasks.roots, tops, rules);
    // A line that was indented, or went under another. Many lists have a bare "Write tests".
    const orphans = new Set(free(records.all).flatMap(({ children }) => children));
    const movable = records.all.filter((record) => !orphans.has(record) || isTelling(record));
    yield* tieAmong(tasks.all, movable, rules);
  }
  // A forgotten task, or one whose note has lost its facts.
  const placeless = free(records.all).filter(({ place }) => !place.key);
  const byTitle = groupBy(placeless.length > 0 ? tasks.all : [], ({ clues }) => titleHashOf(clues));
  for (const record of placeless) {
    const [only, rival] = byTitle.get(titleHashOf(record.clues)) ?? [];
    const task = tasks.byId.get(trackerIdOf(record.clues.id)) ?? (rival ? undefined : only);
    if (task && !tied.has(task)) yield* tie(task, record);
  }
  return recordOf;
}

/** Whether it takes no look at other lines to see that a task is that of a record. */
export function isInPlace(task: Clues, record: Clues): boolean {
  const { key = "" } = task.place ?? {};
  return (
    key === record.place?.key &&
    !isAlike(key) &&
    task.title === record.title &&
    !isLater(task, record) &&
    !(hasTimeOfDay(task) && createdTogether(task, record) === false)
  );
}

/** A task that shares none of these with a record is not that record's. */
export function signsOf(clues: Clues): string[] {
  const { place } = clues;
  const more = place ? [wordsOfTitle(clues), place.path, place.anchor] : [];
  return [...timesOf(clues), ...more.flatMap((sign) => sign ?? [])];
}

/** People put emoji before their tasks, and take them away again. */
function wordsOfTitle({ title = "" }: Clues): string {
  return wordsOf(title.replace(/\p{Extended_Pictographic}\uFE0F?/gu, "")) || title;
}

function* linesFrom(
  all: readonly Clues[],
  left: ReadonlySet<string>,
): Steps<{ all: Line[]; roots: Line[]; byId: Map<string, Line> }> {
  const [lines, roots, byId] = [[] as Line[], [] as Line[], new Map<string, Line>()];
  yield* stepThrough(all, (clues) => {
    const { id, place = {} as Partial<TaskPlace>, state, completedAt } = clues;
    const ending = [place.occurrence, state, completedAt].join();
    const title = wordsOfTitle(clues);
    const line = { clues, place, title, ending, children: [], hasLeft: left.has(id) };
    lines.push(line);
    if (!byId.has(id)) byId.set(id, line);
  });
  yield* stepThrough(lines, (line) => {
    const parent = byId.get(line.clues.parentId ?? "");
    // A note keeps a parent that was deleted, though its own line is now at the top.
    (parent && (line.hasLeft || !parent.hasLeft) ? parent.children : roots).push(line);
  });
  return { all: lines, roots, byId };
}

type Pair = [task: Line, record: Line];

function* pairsAmong(
  tasks: Line[],
  records: Line[],
  { pairsOff }: Rule,
  fits: (task: Line, record: Line) => boolean,
): Steps<Pair[]> {
  const inOneNote = (lines: Line[]): boolean =>
    lines.every(({ place }) => place.path === lines[0]?.place.path);
  if (pairsOff && inOneNote(tasks) && inOneNote(records))
    return pairedOff(tasks, records).filter((pair) => fits(...pair));
  const pairs: Pair[] = [];
  yield* stepThrough(records, (record) => {
    for (const task of tasks) if (fits(task, record)) pairs.push([task, record]);
  });
  const amounts = countBy(pairs.flat(), (line) => line);
  return pairs.filter((pair) => pair.every((line) => amounts.get(line) === 1));
}

/** Identical lines keep their numbers, unless all are still there and some numbers have shifted. */
function pairedOff(tasks: Line[], records: Line[]): Pair[] {
  const numberOf = ({ place }: Line): number => Number(place.key?.split("-")[1] ?? 0);
  const inOrder = (a: Line, b: Line): number =>
    Number(a.hasLeft) - Number(b.hasLeft) ||
    numberOf(a) - numberOf(b) ||
    compareText(a.place.key ?? "", b.place.key ?? "");
  const loose = new Map(tasks.sort(inOrder).map((task) => [task.place.key, task]));
  const isShift = tasks.length === records.filter(({ hasLeft }) => !hasLeft).length;
  const pairs: Pair[] = [];
  const rest = records.sort(inOrder).filter((record) => {
    const task = isShift || record.hasLeft ? undefined : loose.get(record.place.key);
    if (task && loose.delete(record.place.key)) pairs.push([task, record]);
    return !task;
  });
  [...loose.values()].forEach((task, at) => rest[at] && pairs.push([task, rest[at]]));
  return pairs;
}

/** Chores recur under one title, so a finished record is not given up lightly. */
function mayBe(task: Line, record: Line, areSiblings: boolean, { wasOpen }: Matching): boolean {
  const [now, then] = [task.clues, record.clues];
  const isAsOld = hasTimeOfDay(now) ? createdTogether(now, then) : undefined;
  if (isAsOld !== undefined) return isAsOld;
  if (record.hasLeft && isFinished(then) && (!isFinished(now) || wasOpen?.(now.id))) return false;
  const isInNote = areSiblings || task.place.path === record.place.path;
  const isAnchored = task.place.anchor !== undefined && task.place.anchor === record.place.anchor;
  if (isAnchored && isInNote && !record.hasLeft) return true;
  if (isLater(now, then) || (record.hasLeft && task.title !== record.title)) return false;
  if (isInNote || !isFinished(then)) return true;
  const names = [task, record].map(({ place }) => nameOfNote(place.path ?? ""));
  const isOnAnotherDay = names[0] !== names[1] && names.every(isDatedName);
  return isFinished(now) && (then.completedAt !== undefined || !isOnAnotherDay);
}

/** A day that is corrected goes back. One that goes forward is the chore's next time. */
function isLater({ completedAt: now }: Clues, { completedAt: then }: Clues): boolean {
  return now !== undefined && then !== undefined && now > then;
}

function isTelling({ clues, place }: Line): boolean {
  return (clues.completedAt ?? place.anchor ?? place.parts) !== undefined;
}

function sharePart(task: Line, record: Line): boolean {
  if (task.children.length === 0 || record.children.length === 0) return true;
  const titles = new Set(task.children.map(({ title }) => title));
  return record.children.some(({ title }) => titles.has(title));
}

function isReworded(task: Line, record: Line, { wasOpen }: Matching): boolean {
  const [now, then] = [task.clues, record.clues];
  // A listener knows whether it stood beside the record, as "Invoice Ann" does beside "Invoice Bob".
  const isNeighbour = isFinished(then) ? wasOpen?.(now.id) : false;
  if (isNeighbour) return false;
  const [is = "", was = ""] = [now.title, then.title];
  const hasSameParts = record.place.parts !== undefined && task.place.parts === record.place.parts;
  if (hasSameParts && then.completedAt) return true;
  // "Chapter 2" is no slip for "Chapter 1".
  const [digits, digitsThen] = [is.replace(/\D/g, ""), was.replace(/\D/g, "")];
  if ((digits && digitsThen && digits !== digitsThen) || !sharePart(task, record)) return false;
  if (didYouMean(is, [was]) !== "" || titlesOverlap(now, then)) return true;
  const isSure = isNeighbour === false || then.completedAt !== undefined;
  return isSure && (hasSameParts || titlesShareWords(now, then));
}
