import type { Steps } from "../pacing/slices";
import { suffixOf } from "../tasks/identity";
import { millisOf } from "../tasks/time";
import { addTo } from "../values/groups";
import { earlierFirst, type Change, type Glimpse, type NotedCommit } from "./noted-commit";
import { wordsShared } from "./words";

/** One task, through all of its ids and files. */
export interface Life {
  /** Each id that it had, with the commit that gave it and the one that took it away. */
  ids: Map<string, { from: NotedCommit; until?: NotedCommit }>;
  steps: {
    commit: NotedCommit;
    task: Glimpse;
    was: Glimpse["state"] | undefined;
    isEdit: boolean;
  }[];
  last: Glimpse;
  left?: { commit: NotedCommit; file: NonNullable<Change["leftFrom"]> };
}

/** What the commits say of a task's status. */
export interface Course {
  filed?: NotedCommit;
  started?: NotedCommit;
  /** The commit that finished it for good. */
  closed?: NotedCommit;
  /** It was finished already when it first showed, among many others or in the first commit. */
  doneBy?: NotedCommit;
  reopenings: number;
}

/** More at once is an import, or an old copy that was put back. */
const mostAtOnce = { bornFinished: 10, reopened: 3 };
const underWay = /progress|doing|started|active|hooked/i;

/** For two versions under one id, which a tracker may have given out again. */
export function isSameTask(a: Glimpse, b: Glimpse): boolean {
  if (a.title === b.title) return true;
  if (a.createdAt && b.createdAt && hasTime(a) && hasTime(b))
    return Math.abs(millisOf(a.createdAt) - millisOf(b.createdAt)) <= 1000;
  return Math.max(wordsShared(a.title, b.title).share, wordsShared(b.title, a.title).share) >= 0.5;
}

export class Lives {
  readonly all: Life[] = [];
  private readonly byId = new Map<string, Life[]>();
  private readonly byLikeness = new Map<string, Life>();
  private readonly tallies = new Map<NotedCommit, { bornFinished: number; reopened: number }>();
  private readonly courses = new WeakMap<Life, Course>();
  private first: NotedCommit | undefined;

  /** `stateOf` knows today's meaning of a status. */
  constructor(
    private readonly stateOf: (task: Pick<Glimpse, "status" | "state">) => Glimpse["state"],
  ) {}

  *follow(commits: Iterable<NotedCommit>): Steps<void> {
    for (const commit of [...commits]
      .filter(({ changes }) => changes.length > 0)
      .sort(earlierFirst)) {
      this.first ??= commit;
      const tally = { bornFinished: 0, reopened: 0 };
      const justLeft = new Map<string, Life[]>();
      this.tallies.set(commit, tally);
      for (const { task: given, was, leftFrom } of commit.changes) {
        const task = { ...given, state: this.stateOf(given) };
        const moved = justLeft.get(task.title)?.filter(({ left }) => left);
        const known =
          this.of(task, was !== undefined) ?? (leftFrom ? undefined : movedAmong(moved, task));
        const life = known ?? this.begin(task);
        const held = life.ids.get(task.id) ?? { from: commit };
        if (!life.ids.has(task.id)) addTo(this.byId, task.id, life);
        life.ids.set(task.id, { from: held.from, until: leftFrom && commit });
        if (leftFrom) {
          [life.left, life.last] = [{ commit, file: leftFrom }, task];
          addTo(justLeft, task.title, life);
          continue;
        }
        const before = was ? this.stateOf(was) : known?.last.state;
        life.steps.push({ commit, task, was: before, isEdit: was !== undefined });
        [life.last, life.left] = [task, undefined];
        if (hasTime(task)) this.byLikeness.set(likeness(task), life);
        if (!before && task.state !== "open") tally.bornFinished++;
        if (was && before !== "open" && task.state === "open") tally.reopened++;
      }
      yield;
    }
  }

  /** `isEdit` says that the id's present holder is meant, whatever its title. */
  of(task: Glimpse, isEdit = false): Life | undefined {
    const holders = [...(this.byId.get(task.id) ?? [])].reverse();
    return (
      holders.find(({ last }) => last.title === task.title && likeness(last) === likeness(task)) ??
      (hasTime(task) ? this.byLikeness.get(likeness(task)) : undefined) ??
      holders.find(({ last, left }) => isSameTask(last, task) && (!left || hasTime(task))) ??
      (isEdit ? holders.find(({ left }) => !left) : undefined)
    );
  }

  courseOf(life: Life): Course {
    const course = this.courses.get(life) ?? this.trace(life);
    this.courses.set(life, course);
    return course;
  }

  private trace({ steps }: Life): Course {
    const course: Course = { reopenings: 0 };
    let finished: Glimpse | undefined;
    for (const [at, { commit, task, was, isEdit }] of steps.entries()) {
      const { bornFinished = 0, reopened = 0 } = this.tallies.get(commit) ?? {};
      if (task.state !== "open") {
        if (finished) continue;
        finished = task;
        const isOld = was
          ? was !== "open"
          : commit === this.first || commit.isFirst || bornFinished > mostAtOnce.bornFinished;
        course[isOld ? "doneBy" : "closed"] = commit;
      } else if (!finished) {
        if (!was) course.filed ??= commit;
        if (underWay.test(task.status) && !commit.isFirst) course.started ??= commit;
      } else if (isEdit && was !== "open" && reopened <= mostAtOnce.reopened) {
        const again = steps.slice(at).find((step) => step.task.state !== "open")?.task;
        // An older line has an older time, and the same completion comes back after it.
        if ((task.updatedAt ?? "") < (finished.updatedAt ?? "")) continue;
        if (again?.completedAt && again.completedAt === finished.completedAt) continue;
        course.reopenings++;
        finished = course.closed = course.doneBy = undefined;
      }
    }
    return course;
  }

  private begin(last: Glimpse): Life {
    const life = { ids: new Map(), steps: [], last };
    this.all.push(life);
    return life;
  }
}

/** Of the tasks with its title that left in this very commit. */
function movedAmong(left: Life[] = [], { id }: Glimpse): Life | undefined {
  return left.length === 1 ? left[0] : left.find(({ last }) => suffixOf(last.id) === suffixOf(id));
}

export function hasTime({ createdAt }: Glimpse): boolean {
  return createdAt?.includes("T00:00:00") === false;
}

function likeness({ title, createdAt }: Glimpse): string {
  return `${createdAt?.slice(0, 19) ?? ""} ${title}`;
}
