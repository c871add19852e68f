import { inSlices } from "../pacing/slices";
import { hashKey, isSameHash } from "../tasks/evidence";
import type { Commit, Task, TaskFacts } from "../tasks/task";
import { groupBy } from "../values/groups";
import { hashOf } from "../values/hash";
import { count, messageOf } from "../wording/phrases";
import type { Sight } from "./join";
import { CommitLog, type LogPorts, type Subject } from "./log";
import { stemOf } from "./message";
import type { NotedCommit } from "./noted-commit";
import type { Git, TrackerFiles } from "./port";
import { prunedAmong, recovered } from "./recover";
import { Ties } from "./ties";

export interface WitnessPorts extends Omit<LogPorts, "git"> {
  /** The tracker's files, where it has some. */
  files: () => Promise<TrackerFiles | undefined>;
  /** Undefined when there is no repository to expect. Rejects with what is missing. */
  open: (
    folder: string | undefined,
  ) => Promise<{ git: Git; hasTracker: boolean; ignored: string[] } | undefined>;
}

/** What a sync learns from git. */
export interface Testimony {
  sight?: Sight;
  /** What is missing. */
  gaps: string[];
  /** The finished tasks that the tracker pruned, and that none of `known` is. */
  recover?: () => Promise<
    (known: TaskFacts[], ids: { source: string; taken: Set<string> }) => Task[]
  >;
}

interface Asked {
  tasks: readonly TaskFacts[];
  /** The commits that trackers and people name, and those that notes have on record. */
  named: string[];
  recorded: string[];
}

/** A source's repository, as its syncs ask it. It never rejects: a sync does without what is missing. */
export class Witness {
  private opened:
    Promise<{ git: Git; log: CommitLog; files?: TrackerFiles } | string | undefined> | undefined;
  private last: { key: string; testimony: Testimony } | undefined;
  private markThen: string | undefined;

  constructor(
    private readonly ports: WitnessPorts,
    private readonly numbers: Subject["numbers"],
  ) {}

  /** Differs once the repository may have more to say. Only the first call, or one `anew`, starts a process. */
  async mark(anew = false): Promise<string> {
    if (anew && typeof (await this.opened) !== "object") this.opened = undefined;
    const opened = await (this.opened ??= this.open().catch(messageOf));
    return typeof opened === "object" ? opened.git.mark().catch(messageOf) : (opened ?? "");
  }

  async repository(): Promise<Git | undefined> {
    await this.mark();
    const opened = await this.opened;
    return typeof opened === "object" ? opened.git : undefined;
  }

  /** The same object for as long as nothing changes. */
  async testify({ tasks, named, recorded }: Asked): Promise<Testimony> {
    const mark = await this.mark();
    const opened = await this.opened;
    if (typeof opened !== "object")
      return this.remember(mark, () => ({ gaps: opened ? [opened] : [] }));
    const stems = [...new Set(tasks.flatMap(({ id }) => stemOf(id) ?? []))].sort();
    const states = new Map(tasks.map(({ status, state }) => [status, state]));
    const key = JSON.stringify([mark, stems, [...states].sort(), hashOf(named.join())]);
    return this.remember(key, async () => {
      const { git, log, files } = opened;
      if (mark !== this.markThen || !stems.every((stem) => log.naming.stems.includes(stem)))
        await log.update(stems);
      this.markThen = mark;
      const { refs } = log;
      const ties = new Ties(log.naming, ({ status, state }) => states.get(status) ?? state);
      await inSlices(ties.learn([...log.commits.values()]), this.ports.clock);
      const logged = groupBy(log.commits.values(), ({ hash }) => hashKey(hash));
      const inLog = (hash: string): NotedCommit | undefined =>
        logged.get(hashKey(hash))?.find((one) => isSameHash(one.hash, hash));
      const others = new Map(
        (await log.describe(named.filter((hash) => !inLog(hash)))).map((one) => [
          hashKey(one.hash),
          one,
        ]),
      );
      const abandoned = new Set(await git.abandoned(recorded.filter((hash) => !inLog(hash))));
      const tags = new Set(refs.tags.map(({ name }) => name));
      return {
        sight: {
          find: (task) => ties.of(task),
          commit(hash): Commit | undefined {
            const commit = inLog(hash) ?? others.get(hashKey(hash));
            return commit && isSameHash(commit.hash, hash) ? ties.stored(commit) : undefined;
          },
          knows: (hash) => inLog(hash) !== undefined || abandoned.has(hash),
          hasTag: (name) => !refs.isShallow && tags.has(name),
          isPartial: log.isPartial,
        },
        gaps: [
          refs.tips.length === 0 && "The repository has no commits yet.",
          refs.isShallow &&
            'The repository is a shallow clone, so older commits and dates are missing. "git fetch --unshallow" gets them.',
          log.isPartial &&
            !refs.isShallow &&
            "The repository lacks some earlier files, so some commits show no changed lines.",
          log.unread > 0 &&
            `${count(log.unread, "change")} to the tracker's files cannot be read from git, so some dates may be missing or late.`,
        ].filter((gap) => gap !== false),
        recover:
          files &&
          (async () => {
            const pruned = await prunedAmong(ties.lives.all, git, files);
            return (known, ids) => recovered(pruned, known, ties.lives, ids);
          }),
      };
    });
  }

  private async remember(
    key: string,
    make: () => Testimony | Promise<Testimony>,
  ): Promise<Testimony> {
    if (this.last?.key !== key) {
      const failed = (error: unknown): Testimony => ({
        gaps: [`Git cannot read the repository, so no commits are added: ${messageOf(error)}`],
      });
      this.last = { key, testimony: await Promise.resolve().then(make).catch(failed) };
    }
    return this.last.testimony;
  }

  private async open(): Promise<Awaited<Witness["opened"]>> {
    const given = await this.ports.files();
    const place = await this.ports.open(given?.folder);
    if (!place) return undefined;
    const { git, hasTracker, ignored } = place;
    const files = hasTracker ? given : undefined;
    return {
      git,
      files,
      log: new CommitLog({ ...this.ports, git }, { files, ignored, numbers: this.numbers }),
    };
  }
}
