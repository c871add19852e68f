import { wordsHashOf } from "../../markdown/word-hashes";
import { wordsOf } from "../../markdown/words";
import type { TaskFacts } from "../../tasks/task";
import { millisOf } from "../../tasks/time";

type Telling =
  | "title"
  | "state"
  | "createdAt"
  | "completedAt"
  | "brief"
  | "summary"
  | "parentId"
  | "formerIds"
  | "place";

/** What tells one task from another. A task's facts are such clues, and so is less. */
export interface Clues extends Partial<Pick<TaskFacts, Telling>> {
  id: string;
  /** In place of the title of a forgotten task, which the vault should not keep. */
  titleHash?: string;
}

export interface Matching {
  /** The tracker's tasks, under its own ids. Of several that fit a record alike, the first gets it. */
  tasks: readonly Clues[];
  /** What the vault has on record, under our ids. Of several that fit a task alike, it gets the first. */
  records: readonly Clues[];
  /** Our ids of the tasks that an earlier sync found gone. */
  left: ReadonlySet<string>;
  /** Two tasks can get one id and one creation time, as when the tracker keeps only the minute. */
  hasRoughTimes?: boolean;
  /** By the tracker's id, whether a listener last saw a task open. */
  wasOpen?: (id: string) => boolean;
}

/** Trackers round creation times differently from one version to the next. */
const sameMomentMs = 1000;

/** Undefined when the title is not known. */
export function titleHashOf({ title, titleHash }: Clues): string | undefined {
  return title === undefined ? titleHash : wordsHashOf(title);
}

export function haveOneTitle(a: Clues, b: Clues): boolean {
  return (a.title !== undefined && a.title === b.title) || titleHashOf(a) === titleHashOf(b);
}

export function isFinished({ state }: Clues): boolean {
  return state !== undefined && state !== "open";
}

/** Undefined when either creation time is not known. */
export function createdTogether(
  { createdAt: a }: Clues,
  { createdAt: b }: Clues,
): boolean | undefined {
  if (a === undefined || b === undefined) return undefined;
  return a === b || Math.abs(millisOf(a) - millisOf(b)) <= sameMomentMs;
}

/** Whether more than the day of its creation is known. */
export function hasTimeOfDay({ createdAt }: Clues): boolean {
  return createdAt?.includes("T00:00:00") === false;
}

/** Whether both have a description, and not the same one. */
export function textsDiffer({ brief: a }: Clues, { brief: b }: Clues): boolean {
  return a !== undefined && b !== undefined && a !== b;
}

/** Equal for tasks with the same title, text and creation time. */
export function likenessOf(clues: Clues): string {
  return [titleHashOf(clues) ?? "", clues.brief ?? "", clues.createdAt?.slice(0, 19) ?? ""].join(
    "/",
  );
}

/** The clues that `likenessOf` was given, as far as it keeps them. */
export function cluesFrom(id: string, likeness: string): Clues {
  const [titleHash, brief, created] = likeness.split("/").map((part) => part || undefined);
  return { id, titleHash, brief, createdAt: created && `${created}.000Z` };
}

/** When it was created and completed, to the second. */
export function timesOf({ createdAt, completedAt }: Clues): string[] {
  return [createdAt, completedAt].flatMap((time) => time?.slice(0, 19) ?? []);
}

/** Equal for tasks with the same title and text that were completed at the same moment. */
export function completionLikenessOf(clues: Clues): string | undefined {
  const finish = { ...clues, createdAt: clues.completedAt };
  return hasTimeOfDay(finish) ? likenessOf(finish) : undefined;
}

/** Whether one title holds the other. */
export function titlesOverlap(a: Clues, b: Clues): boolean {
  const [one, other] = [wordsOf(a.title ?? ""), wordsOf(b.title ?? "")];
  return one !== "" && other !== "" && (one.includes(other) || other.includes(one));
}

/** Whether two thirds of the words in both titles are common to them. */
export function titlesShareWords(a: Clues, b: Clues): boolean {
  const wordsIn = ({ title = "" }: Clues): Set<string> =>
    new Set(title.split(/\s+/).map(wordsOf).filter(Boolean));
  const [one, other] = [wordsIn(a), wordsIn(b)];
  const common = [...one].filter((word) => other.has(word)).length;
  return common > 0 && 3 * common >= one.size + other.size;
}
