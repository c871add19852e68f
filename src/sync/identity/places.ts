import { stepThrough, type Steps } from "../../pacing/slices";
import { nameOfNote } from "../../sources/files/note-source";
import { isAlike, isDatedName, trackerIdOf } from "../../tasks/identity";
import type { TaskPlace } from "../../tasks/task";
import { addTo, countBy, groupBy } from "../../values/groups";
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
  /** The titles of its subtasks. */
  parts: string[];
  hasLeft: boolean;
}

interface Rule {
  /** Undefined where the rule does not apply. */
  key: (line: Line) => unknown[] | undefined;
  /** Lines that it cannot tell apart pair off in their order, if each side lies in one note. */
  pairsOff?: true;
  fits?: (task: Line, record: Line) => boolean;
}

/** For a line that reads as it did. The surest come first. */
const unchanged: Rule[] = [
  // Where it was, or reordered.
  {
    key: ({ title, ending, place, parts }) => [title, ending, place.path, place.part, parts],
    pairsOff: true,
  },
  { key: ({ title, ending, place, parts }) => [title, ending, place.path, parts], pairsOff: true },
  { key: ({ title, ending, place }) => [title, ending, place.path], pairsOff: true },
  { key: ({ place: { anchor, occurrence } }) => (anchor ? [anchor, occurrence] : undefined) },
  // Its note was moved or renamed, or it went to another.
  {
    key: ({ title, ending, place, parts }) => [title, ending, nameOfNote(place.path ?? ""), parts],
    pairsOff: true,
  },
  { key: ({ title, ending, parts }) => [title, ending, parts], pairsOff: true },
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
  {
    key: ({ title, place }) => [title, place.occurrence],
    fits: sharePart,
  },
  // It was reworded.
  { key: ({ ending, place }) => [ending, place.path], fits: isReworded },
  {
    key: ({ ending, parts, clues }) =>
      clues.completedAt && parts.length > 0 ? [ending, parts] : undefined,
  },
];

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
        mayBe(task, record, areSiblings, given) && rule.fits?.(task, record) !== false;
      for (const [key, group] of rivals)
        for (const [task, record] of yield* pairsAmong(group, groups.get(key) ?? [], rule, fits))
          if (!tied.has(task) && !tied.has(record)) yield* tie(task, record);
    }
  }

  const atRest: [Line, Line][] = [];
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
  for (const rules of [unchanged, edited]) {
    yield* tieAmong(tasks.roots, records.roots, rules);
    // A line that was indented, or went under another. Many lists have a bare "Write tests".
    const orphans = new Set(free(records.all).flatMap(({ children }) => children));
    const movable = records.all.filter((record) => !orphans.has(record) || isTelling(record));
    yield* tieAmong(tasks.all, movable, rules);
  }
  // A forgotten task, or one whose note has lost its facts.
  const placeless = free(records.all).filter(({ place }) => !place.key);
  const byTitle = groupBy(placeless.length > 0 ? tasks.all : [], ({ title }) => title);
  for (const record of placeless) {
    const [only, rival] = byTitle.get(record.title) ?? [];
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
  const more = place ? [titleHashOf(clues), place.path, place.anchor] : [];
  return [...timesOf(clues), ...more.flatMap((sign) => sign ?? [])];
}

function* linesFrom(
  all: readonly Clues[],
  left: ReadonlySet<string>,
): Steps<{ all: Line[]; roots: Line[]; byId: Map<string, Line> }> {
  const [lines, roots, byId] = [[] as Line[], [] as Line[], new Map<string, Line>()];
  yield* stepThrough(all, (clues) => {
    const { id, place = {} as Partial<TaskPlace>, state, completedAt } = clues;
    const ending = [place.occurrence, state, completedAt].join();
    const title = titleHashOf(clues) ?? "";
    const line = { clues, place, title, ending, children: [], parts: [], hasLeft: left.has(id) };
    lines.push(line);
    if (!byId.has(id)) byId.set(id, line);
  });
  yield* stepThrough(lines, (line) => {
    const parent = byId.get(line.clues.parentId ?? "");
    (parent?.children ?? roots).push(line);
    if (parent && (parent.hasLeft || !line.hasLeft)) parent.parts.push(line.title);
  });
  yield* stepThrough(lines, ({ parts }) => parts.sort());
  return { all: lines, roots, byId };
}

function* pairsAmong(
  tasks: Line[],
  records: Line[],
  { pairsOff }: Rule,
  fits: (task: Line, record: Line) => boolean,
): Steps<[task: Line, record: Line][]> {
  const pairs: [Line, Line][] = [];
  const inOneNote = (lines: Line[]): boolean =>
    lines.every(({ place }) => place.path === lines[0]?.place.path);
  if (pairsOff && inOneNote(tasks) && inOneNote(records)) {
    const numberOf = ({ place }: Line): number => Number(place.key?.split("-")[1] ?? 0);
    const inOrder = (a: Line, b: Line): number =>
      Number(a.hasLeft) - Number(b.hasLeft) || numberOf(a) - numberOf(b);
    const loose = new Map(tasks.sort(inOrder).map((task) => [numberOf(task) || task, task]));
    // Where some have no note, only the number can tell which.
    const byNumber = tasks.length !== records.filter(({ hasLeft }) => !hasLeft).length;
    for (const isFirstRound of byNumber ? [true, false] : [false])
      records = records.sort(inOrder).filter((record) => {
        const [key] = isFirstRound ? [numberOf(record)] : loose.keys();
        const task =
          key === undefined || (isFirstRound && record.hasLeft) ? undefined : loose.get(key);
        if (key === undefined || !task || !fits(task, record)) return true;
        pairs.push([task, record]);
        return !loose.delete(key);
      });
    return pairs;
  }
  yield* stepThrough(records, (record) => {
    for (const task of tasks) if (fits(task, record)) pairs.push([task, record]);
  });
  const amounts = countBy(pairs.flat(), (line) => line);
  return pairs.filter((pair) => pair.every((line) => amounts.get(line) === 1));
}

/** Chores recur under one title, so a finished record is not given up lightly. */
function mayBe(task: Line, record: Line, areSiblings: boolean, { wasOpen }: Matching): boolean {
  const [now, then] = [task.clues, record.clues];
  const isAsOld = hasTimeOfDay(now) ? createdTogether(now, then) : undefined;
  if (isAsOld !== undefined) return isAsOld;
  if (record.hasLeft && isFinished(then) && (!isFinished(now) || wasOpen?.(now.id))) return false;
  if (task.place.anchor !== undefined && task.place.anchor === record.place.anchor)
    return !record.hasLeft || task.title === record.title;
  if (isLater(now, then)) return false;
  if (areSiblings || task.place.path === record.place.path || !isFinished(then)) return true;
  const names = [task, record].map(({ place }) => nameOfNote(place.path ?? ""));
  const isOnAnotherDay = names[0] !== names[1] && names.every(isDatedName);
  return isFinished(now) && (then.completedAt !== undefined || !isOnAnotherDay);
}

/** A day that is corrected goes back. One that goes forward is the chore's next time. */
function isLater({ completedAt: now }: Clues, { completedAt: then }: Clues): boolean {
  return now !== undefined && then !== undefined && now > then;
}

function isTelling({ clues, place, parts }: Line): boolean {
  return (clues.completedAt ?? place.anchor ?? parts[0]) !== undefined;
}

function sharePart(task: Line, record: Line): boolean {
  if (task.parts.length === 0 || record.parts.length === 0) return true;
  const parts = new Set(task.parts);
  return record.parts.some((part) => parts.has(part));
}

function isReworded(task: Line, record: Line): boolean {
  const [now, then] = [task.clues, record.clues];
  const [is = "", was = ""] = [now.title, then.title];
  const hasSameParts = record.parts.length > 0 && task.parts.join() === record.parts.join();
  if (hasSameParts && then.completedAt) return true;
  // "Chapter 2" is no slip for "Chapter 1".
  const [digits, digitsThen] = [is.replace(/\D/g, ""), was.replace(/\D/g, "")];
  if (digits && digitsThen && digits !== digitsThen) return false;
  return (
    hasSameParts ||
    (sharePart(task, record) &&
      (didYouMean(is, [was]) !== "" || titlesShareWords(now, then) || titlesOverlap(now, then)))
  );
}
