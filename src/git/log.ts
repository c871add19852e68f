import * as z from "zod/mini";
import { oneLine } from "../markdown/escape";
import type { Clock } from "../pacing/clock";
import { forEachInSlices } from "../pacing/slices";
import { isSame } from "../values/equality";
import { hashOf } from "../values/hash";
import { oncePer } from "../values/once";
import { compareText } from "../values/order";
import { withoutAddresses } from "../wording/addresses";
import { clip } from "../wording/phrases";
import { firstReleases, mergesOf, releasesAmong } from "./graph";
import { messageReader, personIn, stemOf, type Naming, type Told } from "./message";
import { notedCommitSchema, type NotedCommit } from "./noted-commit";
import type { ChangedFile, Git, LoggedCommit, Refs, TrackerFiles } from "./port";
import { trackerChanges } from "./tracker-changes";

const standSchema = z.object({
  version: z.literal(1),
  /** What else the noted commits depend on. */
  setting: z.string(),
  tips: z.array(z.string()),
  releases: z.string(),
  stems: z.array(z.string()),
  places: z.number(),
  rows: z.number(),
  unread: z.number(),
  lacksObjects: z.optional(z.boolean()),
});

export interface LogPorts {
  git: Git;
  clock: Clock;
  /** It may lose anything, and never rejects. */
  cache?: {
    load(): Promise<Map<string, unknown>>;
    save(changes: Map<string, unknown>): Promise<void>;
  };
}

export interface Subject extends Pick<Naming, "numbers"> {
  files?: TrackerFiles;
  /** Patterns of other files that are no work, such as our notes. */
  ignored: string[];
}

/** A longer branch is a line of development, not one task's work. */
const longestBranch = 30;
const mostFiles = 24;

/** The commits of the main branches that bear on a tracker. After the first time, it reads only new ones. */
export class CommitLog {
  readonly commits = new Map<string, NotedCommit>();
  refs: Refs = { tips: [], tags: [], isShallow: false };
  private stand: z.infer<typeof standSchema> | undefined;
  private unsaved = new Map<string, unknown>();

  constructor(
    private readonly ports: LogPorts,
    private readonly subject: Subject,
  ) {}

  /** How many versions of the tracker's files are missing or broken. */
  get unread(): number {
    return this.stand?.unread ?? 0;
  }

  /** Another device may then know more of the very same commits. */
  get isPartial(): boolean {
    return this.refs.isShallow || this.stand?.lacksObjects === true;
  }

  get naming(): Naming {
    return { stems: this.stand?.stems ?? [], numbers: this.subject.numbers };
  }

  async update(stems: string[]): Promise<void> {
    const { git, cache } = this.ports;
    const refs = await git.refs();
    const before = this.stand ?? (await this.load());
    const setting = JSON.stringify([git.prefix, this.subject, refs.isShallow]);
    const goesOn =
      before?.setting === setting &&
      stems.every((stem) => before.stems.includes(stem)) &&
      // A shallow clone can deepen with no branch moving.
      !refs.isShallow &&
      (await git.log(before.tips, refs.tips).then(
        ({ length }) => length === 0,
        () => false,
      ));
    this.stand = undefined;
    if (!goesOn) for (const hash of [...this.commits.keys()]) this.put(hash, undefined);
    const stand = goesOn
      ? { ...before }
      : {
          version: 1 as const,
          setting,
          tips: [],
          releases: "",
          stems,
          places: 0,
          rows: 0,
          unread: 0,
        };

    const log = await git.log(refs.tips, stand.tips);
    await this.take(log, refs, stand);
    const releases = releasesAmong(refs.tags);
    const tagged = new Set(releases.map(({ commit }) => commit));
    const key = hashOf(JSON.stringify(releases));
    if (key !== stand.releases || log.some(({ hash }) => tagged.has(hash))) {
      const isWhole = !goesOn && log.filter(({ hash }) => tagged.has(hash)).length === tagged.size;
      const parents = isWhole
        ? new Map(log.map(({ hash, parents }) => [hash, parents]))
        : await git.ancestry([...tagged]);
      const first = firstReleases(releases, parents);
      for (const [hash, commit] of this.commits)
        if (commit.release !== first.get(hash))
          this.put(hash, { ...commit, release: first.get(hash) });
    }
    [this.refs, this.stand] = [
      refs,
      {
        ...stand,
        tips: refs.tips,
        releases: key,
        rows: this.commits.size,
        lacksObjects: git.lacksObjects || (goesOn && before.lacksObjects),
      },
    ];
    if (!isSame(before, this.stand)) this.unsaved.set("stand", this.stand);
    if (this.unsaved.size > 0) await cache?.save(this.unsaved);
    this.unsaved = new Map();
  }

  /** Adds commits that a tracker or a person names, wherever they lie, and gives them. */
  async describe(ids: string[]): Promise<NotedCommit[]> {
    const { git } = this.ports;
    const read = messageReader(this.naming);
    const found = (await git.commits(ids)).map((commit) => noted(commit, read(commit.message), 0));
    if (found.length === 0) return [];
    await this.measure(found);
    const releases = releasesAmong(this.refs.tags);
    const first = firstReleases(releases, await git.ancestry(releases.map(({ commit }) => commit)));
    return found.map((commit) => ({ ...commit, release: first.get(commit.hash) }));
  }

  private get except(): string[] {
    return [...(this.subject.files?.own ?? []), ...this.subject.ignored];
  }

  private async take(
    log: LoggedCommit[],
    refs: Refs,
    stand: z.infer<typeof standSchema>,
  ): Promise<void> {
    const { git, clock } = this.ports;
    const { files, numbers } = this.subject;
    const plain = log.filter(({ parents }) => parents.length < 2);
    const hashes = plain.map(({ hash }) => hash);
    // It runs beside all that follows, and is awaited last.
    const renaming = git.changes(hashes, this.except, "renames");
    renaming.catch(() => undefined);
    const past = files && (await trackerChanges(git, hashes, files, clock));
    const earlier = [...(past?.changes.values() ?? [])]
      .flat()
      .flatMap(({ task }) => stemOf(task.id) ?? []);
    stand.stems = [...new Set([...stand.stems, ...earlier])].sort();
    stand.unread += past?.unread ?? 0;
    const read = messageReader({ stems: stand.stems, numbers });
    const toldBy = oncePer((merge: LoggedCommit) => read(merge.message));
    const merges = mergesOf(log, refs.tips);
    const kept: NotedCommit[] = [];
    const others = new Map<string, [LoggedCommit, number]>();
    await forEachInSlices(plain, clock, (logged) => {
      const told = read(logged.message);
      const { merge, commits = 0 } = merges.get(logged.hash) ?? {};
      const branch = merge && commits <= longestBranch ? toldBy(merge) : undefined;
      const changes = past?.changes.get(logged.hash) ?? [];
      const branchNames = [...new Set([...(branch?.branchNames ?? []), ...(branch?.names ?? [])])];
      const place = stand.places++;
      if (told.names.length + branchNames.length + changes.length === 0 && !told.reverts) {
        others.set(logged.hash, [logged, place]);
        return;
      }
      const pullRequest = told.pullRequest ?? branch?.pullRequest;
      kept.push({ ...noted(logged, { ...told, pullRequest }, place), branchNames, changes });
    });
    // The oldest commit of a shallow clone seems to add every file.
    await this.measure(kept.filter(({ isFirst }) => !isFirst || !refs.isShallow));
    const renames = await renaming;
    for (const [hash, [logged, place]] of others) {
      const moves = movesAmong(renames.get(hash));
      if (moves) kept.push({ ...noted(logged, read(logged.message), place), moves });
    }
    for (const commit of kept) this.put(commit.hash, commit);
  }

  private async measure(commits: NotedCommit[]): Promise<void> {
    const { git } = this.ports;
    const changes = await git.changes(
      commits.map(({ hash }) => hash),
      this.except,
    );
    for (const commit of commits) {
      const files = changes.get(commit.hash);
      if (!files?.length) continue;
      const total = (side: "added" | "removed"): number =>
        files.reduce((sum, file) => sum + file[side], 0);
      commit.size = [files.length, total("added"), total("removed")];
      commit.isInside = files.some(({ path }) => path.startsWith(git.prefix));
      commit.moves = movesAmong(files);
      commit.files = structuredClone(
        files
          .sort((a, b) => b.added + b.removed - a.added - a.removed || compareText(a.path, b.path))
          .slice(0, mostFiles)
          .map(({ path, added, removed }) => [path, added + removed]),
      );
    }
  }

  private put(hash: string, commit: NotedCommit | undefined): void {
    if (commit) this.commits.set(hash, commit);
    else this.commits.delete(hash);
    this.unsaved.set(hash, commit);
  }

  /** Undefined unless the cache is whole. */
  private async load(): Promise<z.infer<typeof standSchema> | undefined> {
    const rows = (await this.ports.cache?.load()) ?? new Map<string, unknown>();
    await forEachInSlices(rows, this.ports.clock, ([hash, row]) => {
      if (notedCommitSchema.safeParse(row).success) this.commits.set(hash, row as NotedCommit);
    });
    const stand = standSchema.safeParse(rows.get("stand")).data;
    return stand?.rows === this.commits.size ? stand : undefined;
  }
}

function noted(
  { hash, parents, author, at, landedAt, message }: LoggedCommit,
  told: Told,
  place: number,
): NotedCommit {
  const gist = withoutAddresses(message.trim().replace(/^.*/, "").slice(0, 600).trim());
  // A slice of a string keeps the whole log in memory.
  return structuredClone({
    ...told,
    ...{ hash, place, at, landedAt, gist, changes: [], isFirst: parents.length === 0 },
    subject: clip(oneLine(told.subject), 160),
    author: personIn(author),
  });
}

function movesAmong(files: ChangedFile[] = []): NotedCommit["moves"] {
  const moves = files.flatMap(({ from, path }): [string, string][] => (from ? [[from, path]] : []));
  return moves.length > 0 ? structuredClone(moves) : undefined;
}
