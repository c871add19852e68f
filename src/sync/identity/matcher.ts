import { stepThrough, type Steps } from "../../pacing/slices";
import { createdZonesApart } from "../../tasks/age";
import {
  completionLikenessOf,
  createdTogether,
  hasTimeOfDay,
  haveOneTitle,
  isFinished,
  likenessOf,
  textsDiffer,
  titleHashOf,
  titlesOverlap,
  titlesShareWords,
  type Clues,
  type Matching,
} from "./clues";
import { formerKeysOf, prefixOf, suffixOf, trackerIdOf } from "../../tasks/identity";
import { addTo, groupBy, groupByEach } from "../../values/groups";
import { matchByPlace } from "./places";

/** Whether its creation time, with its id or its title, is enough to know a task by. */
export function isExactlyDated(
  clues: Clues,
  { hasRoughTimes }: Pick<Matching, "hasRoughTimes">,
): boolean {
  return !hasRoughTimes && hasTimeOfDay(clues);
}

/**
 * For a task and a record under one id. An import gives many tasks one creation time, so that
 * proves nothing of a finished task whose title, text and completion are all another's.
 */
export function isProvenSame(
  task: Clues,
  record: Clues,
  source: Pick<Matching, "hasRoughTimes">,
): boolean {
  if (!isExactlyDated(task, source) || createdTogether(task, record) !== true) return false;
  const { completedAt = task.completedAt, brief } = record;
  return (
    completedAt === task.completedAt ||
    (brief !== undefined && brief === task.brief) ||
    haveOneTitle(task, record)
  );
}

/**
 * Finds the record of each task that has one. Trackers reuse, rename and copy ids, so an id is one
 * clue among several. The surest ties are made first, and what stays in doubt is not tied.
 */
export function* match(matching: Matching): Steps<Map<Clues, Clues>> {
  if (matching.tasks[0]?.place) return yield* matchByPlace(matching);
  const matcher = new Matcher(matching);
  yield* matcher.run();
  return matcher.recordOf;
}

type ByParent = Map<string | undefined, Clues[]>;

class Matcher {
  readonly recordOf = new Map<Clues, Clues>();
  private readonly taken = new Set<Clues>();
  private readonly holders = new Map<string, Clues[]>();
  private readonly formerHolders = new Map<string, Clues[]>();
  private readonly taskById = new Map<string, Clues>();
  private readonly recordById = new Map<string, Clues>();
  private loose: readonly Clues[];
  private subtasks: [now: ByParent, then: ByParent] | undefined;
  private byText: Map<string, Clues[]> | undefined;

  constructor(private readonly given: Matching) {
    this.loose = given.tasks;
  }

  *run(): Steps<void> {
    const { tasks, records } = this.given;
    if (records.length === 0) return;
    yield* stepThrough(tasks, (task) => this.taskById.set(task.id, task));
    yield* stepThrough(records, (record) => {
      if (!this.recordById.has(record.id)) this.recordById.set(record.id, record);
      addTo(this.holders, trackerIdOf(record.id), record);
      for (const key of formerKeysOf(record)) addTo(this.formerHolders, trackerIdOf(key), record);
    });

    yield* this.tieById(
      (task, record) => haveOneTitle(task, record) && isProvenSame(task, record, this.given),
    );
    yield* this.tieById((task, record) => this.placed(task, true) === this.placed(record, false));
    yield* this.tieById(
      (task, record) =>
        likenessOf(task) === likenessOf(record) && !this.hasAnotherParent(task, record),
    );
    // A second import gives finished work new creation times, and often new ids.
    yield* this.tieById(
      (task, record) =>
        completionLikenessOf(task) !== undefined &&
        completionLikenessOf(task) === completionLikenessOf(record),
    );
    // A task that moved to another number must find its note before that number's new holder does.
    yield* this.tieAcrossIds((id, clues, isTask) => prefixOf(id) + this.placed(clues, isTask));
    yield* this.tieAcrossIds((_id, clues) => completionLikenessOf(clues));
    yield* this.tieEdited((id) => id);

    yield* this.tieAcrossIds((id, clues, isTask) => suffixOf(id) + this.placed(clues, isTask));
    yield* this.tieAcrossIds((id, clues) => suffixOf(id) + likenessOf(clues));
    yield* this.tieAcrossIds((_id, clues) =>
      likenessOf(isExactlyDated(clues, this.given) ? { ...clues, brief: undefined } : clues),
    );

    // Where a prefix or a tag was renamed, an edited task follows the others.
    const formerPrefix = new Map<string, string>();
    for (const [{ id }, record] of this.loose.length > 0 ? this.recordOf : []) {
      const was = [record.id, ...formerKeysOf(record)]
        .map(trackerIdOf)
        .find((other) => other !== id);
      if (was && suffixOf(was) === suffixOf(id)) formerPrefix.set(prefixOf(id), prefixOf(was));
    }
    if (formerPrefix.size > 0)
      yield* this.tieEdited(
        (id) => (formerPrefix.get(prefixOf(id)) ?? prefixOf(id)) + suffixOf(id),
      );
  }

  private *tieById(
    fits: (task: Clues, record: Clues) => boolean,
    heldAs = (id: string): string => id,
  ): Steps<void> {
    for (const holders of [this.holders, this.formerHolders]) {
      if (holders.size === 0) continue;
      yield* stepThrough(this.loose, (task) => {
        const held = holders.get(heldAs(task.id));
        this.tie(
          task,
          held?.find((record) => !this.taken.has(record) && fits(task, record)),
        );
      });
      this.loose = this.loose.filter((task) => !this.recordOf.has(task));
    }
  }

  /** A subtask waits for its parent, so this goes round until nothing more is tied. */
  private *tieEdited(heldAs: (id: string) => string): Steps<void> {
    for (let before = Infinity; this.loose.length < before;) {
      before = this.loose.length;
      yield* this.tieById((task, record) => this.isEdited(task, record, heldAs), heldAs);
    }
  }

  /** Ties the tasks and records that share a key. Of several tasks that are not copies, none is tied. */
  private *tieAcrossIds(
    keyOf: (trackerId: string, clues: Clues, isTask: boolean) => string | undefined,
  ): Steps<void> {
    const free = this.given.records.filter((record) => !this.taken.has(record));
    if (free.length === 0) return;
    const records = groupBy(free, (record) => keyOf(trackerIdOf(record.id), record, false));
    const tasks = new Map<string, Clues[]>();
    yield* stepThrough(this.loose, (task) => {
      const key = keyOf(task.id, task, true);
      if (key !== undefined && records.has(key)) addTo(tasks, key, task);
    });
    for (const [key, [task, ...rivals]] of tasks) {
      const [record, other] = records.get(key) ?? [];
      if (!task || !record || rivals.some(({ id }) => suffixOf(id) !== suffixOf(task.id))) continue;
      // Records that share a text of their own are notes of one task, which needs no third.
      const isClear = !other || task.brief !== undefined || isExactlyDated(task, this.given);
      if (isClear && this.hasMoved(task, record)) this.tie(task, record);
    }
    this.loose = this.loose.filter((task) => !this.recordOf.has(task));
  }

  private tie(task: Clues, record: Clues | undefined): void {
    if (!record) return;
    this.recordOf.set(task, record);
    this.taken.add(record);
  }

  /** Many subtasks are called "Write tests", so the parent is a part of what they are. */
  private placed(clues: Clues, isTask: boolean): string {
    const parent = (isTask ? this.taskById : this.recordById).get(clues.parentId ?? "");
    return `${likenessOf(clues)} ${(parent && titleHashOf(parent)) ?? ""}`;
  }

  /** For a task and a record that read alike under different ids. Work also recurs. */
  private hasMoved(task: Clues, record: Clues): boolean {
    if (record.title === undefined && record.titleHash === undefined) return false;
    if (isExactlyDated(task, this.given)) return true;
    if (isFinished(record) && !isFinished(task)) return false;
    const parent = this.recordById.get(record.parentId ?? "");
    const isInPlace = this.placed(task, true) === this.placed(record, false);
    // A subtask that left together with its parent has not gone under another.
    const isUnderAnother = !isInPlace && this.taskById.has(task.parentId ?? "");
    if (parent && isUnderAnother && !this.taken.has(parent)) return false;
    const text = task.brief ?? (isInPlace ? parent?.brief : undefined);
    return text !== undefined || !this.given.left.has(record.id);
  }

  /** For a task and a record under one id that do not read alike. */
  private isEdited(task: Clues, record: Clues, heldAs: (id: string) => string): boolean {
    const isAsOld = createdTogether(task, record);
    if (isAsOld === false)
      return (
        this.given.hasRoughTimes === true &&
        haveOneTitle(task, record) &&
        createdZonesApart(task, record)
      );
    if (titleHashOf(record) === undefined || isProvenSame(task, record, this.given)) return true;
    if (this.hasAnotherParent(task, record, heldAs)) return false;
    if (this.sharesOwnText(task, record)) return true;

    const hasLeft = this.given.left.has(record.id);
    if (haveOneTitle(task, record)) return !(hasLeft && textsDiffer(task, record));
    if (hasLeft) return false;
    // Open work is often rewritten from end to end, and has no record to lose.
    const isRewritten = (): boolean =>
      (isAsOld === true && hasTimeOfDay(task)) ||
      titlesShareWords(task, record) ||
      this.sharesSubtask(task, record);
    if (!isFinished(record) && isRewritten()) return true;
    if (isFinished(record) && !isFinished(task)) return false;
    if (record.brief === task.brief && task.brief === undefined) return true;
    return titlesOverlap(task, record) && (isAsOld ?? !textsDiffer(task, record));
  }

  /** Its parent's id has gone to another task, or that is not settled yet. */
  private hasAnotherParent(
    task: Clues,
    record: Clues,
    heldAs = (id: string): string => id,
  ): boolean {
    const parent = this.taskById.get(task.parentId ?? "");
    const former = this.recordById.get(record.parentId ?? "");
    if (!parent || !former || heldAs(parent.id) !== trackerIdOf(former.id)) return false;
    return parent !== task && this.recordOf.get(parent)?.id !== former.id;
  }

  private sharesSubtask(task: Clues, record: Clues): boolean {
    const byParent = (all: readonly Clues[]): ByParent => groupBy(all, ({ parentId }) => parentId);
    const [now, then] = (this.subtasks ??= [
      byParent(this.given.tasks),
      byParent(this.given.records),
    ]);
    const known = new Set(then.get(record.id)?.map(likenessOf));
    return (
      now.get(task.id)?.some((part) => part.brief !== undefined && known.has(likenessOf(part))) ===
      true
    );
  }

  /** A text that other tasks have too is a template, and shows nothing. */
  private sharesOwnText(task: Clues, record: Clues): boolean {
    // Notes that read alike are too little to undo a finished task's title, description and state.
    if (isFinished(record) && !isFinished(task) && textsDiffer(task, record)) return false;
    const textsOf = ({ brief, summary }: Clues): (string | undefined)[] => [brief, summary];
    const byText = (this.byText ??= groupByEach(this.given.records, textsOf));
    const title = titleHashOf(record);
    return textsOf(task).some((text, kind) => {
      if (text === undefined || text !== textsOf(record)[kind]) return false;
      return byText
        .get(text)
        ?.every((other) => titleHashOf(other) === title || this.given.left.has(other.id));
    });
  }
}
