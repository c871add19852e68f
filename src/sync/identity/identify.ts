import { storedFacts } from "../../notes/stored-facts";
import { stepThrough, type Steps } from "../../pacing/slices";
import { isOlder } from "../../tasks/age";
import { formerKeysOf, generationOf, trackerIdOf, withGeneration } from "../../tasks/identity";
import { renamed, withIds } from "../../tasks/renaming";
import type { Task, TaskFacts } from "../../tasks/task";
import { compareText } from "../../values/order";
import type { TaskNote } from "../../vault/catalog";
import type { Remembered } from "../plan/remembered";
import { projectKey } from "../plan/select";
import { likenessOf, type Clues, type Matching } from "./clues";
import { findCopies, mayBeCopied } from "./copies";
import { match } from "./matcher";
import { signsOf } from "./places";
import { cluesOf, recordsOf, type TaskRecord } from "./records";
import { remarksOn, type Remarks } from "./remarks";

export interface Identifying extends Pick<Matching, "hasRoughTimes" | "wasOpen"> {
  source: string;
  tasks: readonly Task[];
  notes: readonly TaskNote[];
  /** Its lines follow the tasks that get new ids. */
  remembered: Remembered;
  /** Of copies, the one in this project stands for the others. */
  project?: string;
  /** Our id of a task for which the source wins, even over newer facts. */
  forced?: string;
}

/** Which task is which. Our id for a task is the tracker's, with a generation once that is reused. */
export interface Identities extends Remarks {
  /** Our id for what the tracker now calls so. */
  ourId: (trackerId: string) => string;
  /** Our id for what a note or the ledger calls so. */
  currentId: (recordedId: string) => string;
  /** By the tracker's id of a copy, that of the task which stands for it. */
  copies: ReadonlyMap<string, string>;
  /** By our id, the facts that the notes hold, with every id in them brought up to date. */
  recorded: Map<string, TaskFacts>;
  /** By our id, the former ids of each task whose note has lost its facts. */
  formerIds: Map<string, string[] | undefined>;
  /** Our id of each task that has a note. */
  noted: Set<string>;
  /** By our id, the notes of each task that the catalog would not find under it, or not alone. */
  homes: Map<string, TaskNote[]>;
  /** The times and other signs of the records that fit no task. */
  straySigns: Set<string>;
}

export function* identify(given: Identifying): Steps<Identities> {
  const { source, remembered } = given;
  const records = yield* recordsOf(given.notes, remembered, given);
  const tasks: TaskFacts[] = [];
  yield* stepThrough(given.tasks, (task) => tasks.push(storedFacts(task)));
  sortForTies(tasks, given.project);
  const matching = { ...given, tasks, left: remembered.vanished };
  const ties = yield* match({ ...matching, records: records.map(({ clues }) => clues) });
  yield* tieByOtherNotes(records, ties, matching);
  const copies = findCopies(tasks, ties);
  const taskOf = new Map<Clues, TaskFacts>();
  yield* stepThrough(tasks, (task) => {
    const record = ties.get(task);
    if (record) taskOf.set(record, task);
  });

  const ids = new Ids(records);
  const idOf = new Map<Clues, string>();
  yield* stepThrough(records, (record) => {
    const task = taskOf.get(record.clues);
    idOf.set(
      record.clues,
      ids.settle(record, task && canFollow(record, task, given) ? task : undefined),
    );
  });
  const ourIds = new Map<string, string>();
  yield* stepThrough(tasks, (task) => {
    if (copies.has(task.id)) return;
    const record = ties.get(task);
    ourIds.set(task.id, (record && idOf.get(record)) ?? ids.unused(task.id));
  });
  const currentId = (id: string): string => ids.current(id);
  const ourId = (id: string): string => ourIds.get(copies.get(id) ?? id) ?? ids.latest(id);

  const identities: Identities = {
    ourId,
    currentId,
    copies,
    recorded: new Map(),
    formerIds: new Map(),
    noted: new Set(),
    homes: new Map(),
    straySigns: new Set(),
    ...remarksOn({ ...given, records, tasks, ties, copies, idOf }),
  };
  remembered.rename(currentId);
  yield* stepThrough(records, (record) => {
    const { clues, facts, notes } = record;
    const id = idOf.get(clues) ?? clues.id;
    const task = taskOf.get(clues);
    const [was, is] = [
      { source, id: clues.id },
      { source, id },
    ];
    if (facts) identities.recorded.set(id, renamed(withIds(facts, currentId), was, is));
    else identities.formerIds.set(id, renamed(clues, was, is).formerIds);
    if (notes.length > 0) identities.noted.add(id);
    if (ids.isShared(clues.id) || notes.some((note) => note.id !== id))
      identities.homes.set(id, notes);
    if (!task) for (const sign of signsOf(clues)) identities.straySigns.add(sign);
    else if (remembered.forgotten.has(id)) remembered.setForgotten(id, true, likenessOf(task));
  });
  return identities;
}

/** A task's two notes may show it on two branches. Whichever it reads like, it needs no third. */
function* tieByOtherNotes(
  records: readonly TaskRecord[],
  ties: Map<Clues, Clues>,
  matching: Omit<Matching, "records">,
): Steps<void> {
  const doubled = records.filter(({ notes }) => notes.length > 1);
  if (doubled.length === 0) return;
  const tied = new Set(ties.values());
  const recordOf = new Map(
    doubled.flatMap(({ clues, notes }) =>
      tied.has(clues) ? [] : notes.map((note) => [cluesOf(note), clues] as const),
    ),
  );
  const tasks = matching.tasks.filter((task) => !ties.has(task));
  for (const [task, shown] of yield* match({ ...matching, tasks, records: [...recordOf.keys()] })) {
    const record = recordOf.get(shown);
    if (!record || tied.has(record)) continue;
    ties.set(task, record);
    tied.add(record);
  }
}

/** Only copies ever fit alike, and the order of a reading must not choose among them. */
function sortForTies(tasks: TaskFacts[], wanted: string | undefined): void {
  if (!tasks.some(({ id }) => mayBeCopied(id))) return;
  const key = wanted && projectKey(wanted);
  const rankOf = ({ project }: TaskFacts): number =>
    project === undefined ? 1 : key && projectKey(project) === key ? 0 : 2;
  tasks.sort((a, b) => rankOf(a) - rankOf(b) || compareText(a.id, b.id));
}

/** A note that this sync will not write must keep the id that it has. A made-up id need not change. */
function canFollow(record: TaskRecord, task: TaskFacts, given: Identifying): boolean {
  const { clues, facts } = record;
  if (task.place || !isWritable(record)) return false;
  return !facts || clues.id === given.forced || !isOlder(task, facts);
}

function isWritable({ notes: [note, copy], isForgotten }: TaskRecord): boolean {
  return (
    !isForgotten &&
    note !== undefined &&
    !copy &&
    !note.unreachable &&
    (!note.damage || note.flaw !== undefined)
  );
}

/**
 * Hands out our ids. None ever passes to another task, so a note that still has an old one, as
 * after a crash or on a teammate's device, cannot be misread.
 */
class Ids {
  /** By the tracker's id, the last generation that is or was in use. */
  private readonly generations = new Map<string, number>();
  /** By an id on record, the task that it means. */
  private readonly owners = new Map<string, TaskRecord>();
  private readonly shared = new Set<string>();
  /** By the tracker's id, our id of its latest holder. */
  private readonly holders = new Map<string, string>();
  private readonly settled = new Map<TaskRecord, string>();

  constructor(records: readonly TaskRecord[]) {
    // Of two with one id, it stays with the one that no sync can rewrite.
    for (const record of [
      ...records.filter((one) => one.isForgotten),
      ...records.filter((one) => !isWritable(one)),
      ...records,
    ])
      if (!this.claim(record.clues.id, record)) this.shared.add(record.clues.id);
    for (const record of records) {
      for (const id of formerKeysOf(record.clues)) this.claim(id, record);
      for (const { id } of record.notes) if (!this.claim(id, record)) this.shared.add(id);
    }
  }

  /** The id that a record has from now on, where it follows this task. */
  settle(record: TaskRecord, task: Clues | undefined): string {
    const { clues } = record;
    const trackerId = task?.id ?? trackerIdOf(clues.id);
    const own = [clues.id, ...formerKeysOf(clues)].find(
      (id) => trackerIdOf(id) === trackerId && this.owners.get(id) === record,
    );
    const id = own ?? this.unused(trackerId);
    this.claim(id, record);
    this.settled.set(record, id);
    if (generationOf(id) >= generationOf(this.holders.get(trackerId) ?? ""))
      this.holders.set(trackerId, id);
    return id;
  }

  unused(trackerId: string): string {
    return withGeneration(trackerId, (this.generations.get(trackerId) ?? 0) + 1);
  }

  /** For an id that the tracker still names, though it has no such task. */
  latest(trackerId: string): string {
    return this.holders.get(trackerId) ?? this.current(withGeneration(trackerId, 1));
  }

  current(id: string): string {
    const owner = this.owners.get(id);
    return (owner && this.settled.get(owner)) ?? id;
  }

  isShared(id: string): boolean {
    return this.shared.has(id);
  }

  /** Gives whether the id now means this task. */
  private claim(id: string, record: TaskRecord): boolean {
    if (this.owners.has(id)) return this.owners.get(id) === record;
    this.owners.set(id, record);
    const trackerId = trackerIdOf(id);
    this.generations.set(
      trackerId,
      Math.max(generationOf(id), this.generations.get(trackerId) ?? 0),
    );
    return true;
  }
}
