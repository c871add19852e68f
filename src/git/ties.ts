import { oneLine } from "../markdown/escape";
import { fileNameOf } from "../markdown/file-name";
import { stepThrough, type Steps } from "../pacing/slices";
import { hashKey, isSameHash } from "../tasks/evidence";
import { formerKeysOf, trackerIdOf } from "../tasks/identity";
import type { Commit, TaskFacts } from "../tasks/task";
import { instantAt, millisOf } from "../tasks/time";
import { addTo } from "../values/groups";
import { clip } from "../wording/phrases";
import { Lives, type Course, type Life } from "./lives";
import { nameOf, readingsOf, type Naming } from "./message";
import { earlierFirst, type NotedCommit } from "./noted-commit";
import { wordsShared } from "./words";

/** What one repository shows of a task. */
export interface Found extends Course {
  commits: Commit[];
  account?: string;
  /** The commit that closed it changed only the tracker's files. */
  isBare?: true;
  /** The latest commit that changed it at the tracker. */
  basis?: NotedCommit;
}

type How = NonNullable<Commit["how"]>;

const day = 86_400_000;
/** A commit that names or closes more tasks than this sums up, and is the work of none. */
const most = { named: 6, closed: 3, commits: 60 };
/** Enough of a hash for any repository, and a third of its bytes. */
export const hashLength = 12;

/** Ties the commits of one log to tasks. A wrong tie is worse than a missing one. */
export class Ties {
  readonly lives: Lives;
  private readonly mentions = new Map<
    string,
    { commit: NotedCommit; how: How; written: string }[]
  >();
  private readonly holders = new Map<string, Life[]>();
  private readonly closings = new Map<NotedCommit, Life[]>();
  private readonly reverts = new Map<string, NotedCommit>();
  private readonly moves = new Map<string, { commit: NotedCommit; to: string }[]>();
  private hasOwnCode = false;

  constructor(
    private readonly naming: Naming,
    stateOf: ConstructorParameters<typeof Lives>[0],
  ) {
    this.lives = new Lives(stateOf);
  }

  *learn(commits: NotedCommit[]): Steps<this> {
    yield* this.lives.follow(commits);
    yield* stepThrough(this.lives.all, (life) => {
      for (const name of new Set([...life.ids.keys()].map((id) => nameOf(id, this.naming))))
        addTo(this.holders, name, life);
      const { closed } = this.lives.courseOf(life);
      if (closed) addTo(this.closings, closed, life);
    });
    yield* stepThrough([...commits].sort(earlierFirst), (commit) => {
      for (const [from, to] of commit.moves ?? []) addTo(this.moves, from, { commit, to });
      if (commit.reverts) this.reverts.set(hashKey(commit.reverts), commit);
      this.hasOwnCode ||= commit.isInside === true;
      const said = [
        [commit.names, "named"],
        [commit.branchNames, "branch"],
      ] as const;
      for (const [names, how] of said)
        for (const written of names.length <= most.named ? names : [])
          for (const name of readingsOf(written))
            addTo(this.mentions, name, { commit, how, written });
    });
    return this;
  }

  of(task: TaskFacts): Found {
    const life = this.lives.of({ ...task, id: trackerIdOf(task.id) });
    const course = life ? this.lives.courseOf(life) : { reopenings: 0 };
    const ids = [task.id, ...formerKeysOf(task), ...(life?.ids.keys() ?? [])];
    const names = new Set(ids.map((id) => nameOf(id, this.naming)));
    const tied = new Map<NotedCommit, How>();
    for (const name of names) {
      for (const { commit, how, written } of this.mentions.get(name) ?? []) {
        const isLongest =
          (readingsOf(written).find((one) => this.holders.has(one)) ?? name) === name;
        // What a commit says of itself counts before what its branch is called.
        const isOwn = how === "named" || (!tied.has(commit) && commit.names.length === 0);
        if (
          isLongest &&
          isOwn &&
          this.means(name, commit, task, life) &&
          isWorkOn(task, commit, course)
        )
          tied.set(commit, how);
      }
    }
    const { closed } = course;
    const isFew = closed && (this.closings.get(closed)?.length ?? 0) <= most.closed;
    const isAccount =
      closed &&
      !closed.size &&
      isFew &&
      (tied.has(closed) || this.closings.get(closed)?.length === 1);
    for (const commit of tied.keys()) if (!this.changesCode(commit)) tied.delete(commit);
    if (
      closed &&
      task.state === "completed" &&
      !tied.has(closed) &&
      this.isClosedBy(task, closed, tied.size > 0)
    )
      tied.set(closed, "closed");
    return {
      ...course,
      commits: [...tied]
        .sort(([a], [b]) => earlierFirst(a, b))
        .slice(-most.commits)
        .map(([commit, how]) => this.stored(commit, how)),
      account: isAccount ? accountIn(closed) : undefined,
      isBare: (closed && !closed.size && tied.size === 0) || undefined,
      basis: life?.steps.at(-1)?.commit,
    };
  }

  stored(commit: NotedCommit, how?: How): Commit {
    const { hash, subject, author, at, landedAt, size, files, pullRequest, release } = commit;
    return {
      hash: hash.slice(0, hashLength),
      ...{ subject, author, at: instantAt(at), how },
      landedAt: landedAt === at ? undefined : instantAt(landedAt),
      ...{ size, pullRequest, release },
      files: files?.map(([path, lines]) => [path, lines, ...this.laterPaths(path, commit)]),
      revertedBy: this.revertOf(commit)?.hash.slice(0, hashLength),
    };
  }

  private laterPaths(path: string, since: NotedCommit): string[] {
    const move = this.moves.get(path)?.find(({ commit }) => earlierFirst(since, commit) < 0);
    return move ? [move.to, ...this.laterPaths(move.to, move.commit)] : [];
  }

  private revertOf({ hash }: NotedCommit): NotedCommit | undefined {
    const revert = this.reverts.get(hashKey(hash));
    return revert && isSameHash(revert.reverts ?? "", hash) && !this.revertOf(revert)
      ? revert
      : undefined;
  }

  /** In a larger repository, a project that has code of its own is not changed by its neighbours. */
  private changesCode({ size, isInside }: NotedCommit): boolean {
    return size !== undefined && (isInside === true || !this.hasOwnCode);
  }

  /** Whether a name stood for this very task when the commit was written. */
  private means(
    name: string,
    commit: NotedCommit,
    task: TaskFacts,
    life: Life | undefined,
  ): boolean {
    const spanOf = (one: Life): { from: NotedCommit; until?: NotedCommit } | undefined =>
      [...one.ids].find(([id]) => nameOf(id, this.naming) === name)?.[1];
    const existed = (
      one: Life | undefined,
      { createdAt }: Pick<TaskFacts, "createdAt">,
    ): boolean => {
      const from = one && spanOf(one)?.from;
      // A tracker's file can lag behind the work, but an id that came by a rename is no older than that.
      if (createdAt && (!from || from === one.steps[0]?.commit))
        return commit.at >= millisOf(createdAt) - (createdAt.endsWith(":00.000Z") ? day / 2 : 1000);
      return from ? earlierFirst(from, commit) <= 0 : this.lives.all.length === 0;
    };
    const isHeld = (one: Life): boolean => {
      const until = spanOf(one)?.until;
      return !until || earlierFirst(commit, until) <= 0;
    };
    if (!existed(life, task)) return false;
    const rivals = (this.holders.get(name) ?? []).filter(
      (one) => one !== life && existed(one, one.last) && isHeld(one),
    );
    if (rivals.length === 0) return true;
    if (life && !isHeld(life)) return false;
    const fit = (one: Life | undefined, title: string): number =>
      likenessTo(title, commit).share +
      Number(one?.steps.some((step) => step.commit === commit && step.isEdit) ?? 0);
    return rivals.every((rival) => fit(life, task.title) > fit(rival, rival.last.title) + 0.2);
  }

  /** A tracker's file is often committed late, along with other work, so the commit must also read like the task. */
  private isClosedBy(task: TaskFacts, commit: NotedCommit, hasOthers: boolean): boolean {
    const closed = this.closings.get(commit)?.length ?? 0;
    if (!this.changesCode(commit) || commit.isFirst || commit.reverts || closed > 10) return false;
    const family = (id: string): string => nameOf(id, this.naming).replace(/\.\d+$/, "");
    const named = [...commit.names, ...commit.branchNames].flatMap(readingsOf);
    if (named.some((name) => this.holders.has(name)) && !named.includes(family(task.id)))
      return false;
    const { amount, share } = likenessTo(task.title, commit);
    if (closed > most.closed) return amount >= 2 && share >= 0.6;
    const isPrompt = !task.completedAt || Math.abs(commit.at - millisOf(task.completedAt)) < day;
    return amount >= 2
      ? share >= 0.3
      : share >= 0.5 || (closed === 1 && !hasOthers && isPrompt && amount > 0);
  }
}

/** Long after a task was finished, its name is mostly a reference to it. */
function isWorkOn(
  task: TaskFacts,
  commit: NotedCommit,
  { closed, doneBy, filed, started }: Course,
): boolean {
  const { amount } = likenessTo(task.title, commit);
  const onlyFiles = filed === commit && started !== commit && amount === 0;
  const end = Math.max(
    task.completedAt ? millisOf(task.completedAt) : 0,
    (closed ?? doneBy)?.at ?? 0,
  );
  return (
    !onlyFiles && (end === 0 || task.state === "open" || commit.at <= end + 3 * day || amount >= 2)
  );
}

function likenessTo(
  title: string,
  { subject, gist, files = [] }: NotedCommit,
): ReturnType<typeof wordsShared> {
  return wordsShared(
    title,
    [subject, gist, ...files.slice(0, 8).map(([path]) => fileNameOf(path))].join(" "),
  );
}

/** Undefined for a message that only says that the tracker was saved. */
function accountIn({ subject, gist }: NotedCommit): string | undefined {
  const body = gist.replace(/^[\w-]+-by:.*|^.*generated with.*/gim, "");
  const told = oneLine(`${subject}. ${body}`).replace(/\.\.? ?$/, "");
  const routine =
    "sync beads backlog close closed complete completed done mark status export jsonl state finished issues database flush tracker";
  const words = told.replace(/\S*\d\S*/g, "");
  return wordsShared(words, words).amount - wordsShared(words, routine).amount >= 3
    ? clip(told, 300)
    : undefined;
}
