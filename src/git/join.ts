import { hasEvidence, isSameHash, oldestCommitFirst, withoutInferred } from "../tasks/evidence";
import { inferable, taskFactsSchema, type Commit, type TaskFacts } from "../tasks/task";
import { instantAt, latest, toInstant } from "../tasks/time";
import { compareText } from "../values/order";
import { hashLength, type Found } from "./ties";

/** What one device can see of a repository. */
export interface Sight {
  find(task: TaskFacts): Found;
  /** A commit of a main branch, or one that a tracker or a person names. */
  commit(hash: string): Commit | undefined;
  /** Whether it can judge what another device recorded of a commit: it has that, or has rewritten it. */
  knows(hash: string): boolean;
  hasTag(name: string): boolean;
  /** It is a shallow clone, or lacks objects. */
  isPartial: boolean;
}

/** What the ledger says of one task. */
export interface Rulings {
  tied: string[];
  untied: string[];
  /** The first day on which a listener saw it finished. */
  seenOn?: string;
}

type Inferred = Pick<TaskFacts, (typeof inferable)[number]> &
  Omit<NonNullable<TaskFacts["inferred"]>, "keys">;

/**
 * The tracker's facts with what git adds. A device that lacks a commit on record is behind the
 * one that recorded it, so it keeps the record, and adds only what is newer.
 */
export function withEvidence(
  given: TaskFacts,
  earlier: TaskFacts | undefined,
  rulings: Rulings,
  sight?: Sight,
): TaskFacts {
  const { tied, untied, seenOn } = rulings;
  if (!sight && !seenOn && untied.length === 0 && !(earlier && hasEvidence(earlier))) return given;
  const own = { ...withoutInferred(given), commits: given.commits?.filter(({ how }) => !how) };
  const found = sight?.find(own);
  const recorded = earlier?.commits ?? [];
  const basis = earlier?.inferred?.basis;
  const isWhole = sight !== undefined && !sight.isPartial;
  const isCurrent =
    isWhole && recorded.every(({ hash, how }) => !how || how === "added" || sight.knows(hash));

  const latestKept = isCurrent ? "" : (latest(recorded.map(({ how, at }) => how && at)) ?? "");
  const described = (hash: string): Commit | undefined => {
    const [kept, seen] = [
      recorded.find((one) => isSameHash(one.hash, hash) && one.size),
      sight?.commit(hash),
    ];
    return kept && !isWhole ? kept : (seen ?? kept);
  };
  const candidates = [
    ...(own.commits ?? []).map((commit) => ({
      ...described(commit.hash),
      ...commit,
      how: undefined,
    })),
    ...tied.flatMap((hash) => {
      const commit = described(hash) ?? recorded.find((one) => isSameHash(one.hash, hash));
      return commit ? { ...commit, how: "added" as const } : [];
    }),
    ...(found?.commits ?? []).filter(
      ({ hash, at = "", landedAt = at }) =>
        landedAt > latestKept || (isWhole && recorded.some((one) => one.hash === hash)),
    ),
    ...(isCurrent ? [] : recorded.filter(({ how }) => how && how !== "added")),
  ];
  const commits = withoutRepeats(candidates)
    .filter(({ hash }) => !untied.some((other) => isSameHash(hash, other)))
    .map((commit) => keepingLaterNews(commit, recorded, sight))
    .sort(oldestCommitFirst);

  const fresh = found ? datesIn(found, own) : {};
  const knowsDates = found?.basis !== undefined && isWhole && (!basis || sight.knows(basis));
  const kept = knowsDates ? {} : inferredOf(earlier, own);
  const dates: Inferred = kept.basis
    ? { ...((kept.completedAt ?? kept.doneBy) ? {} : pick(fresh, ["completedAt"])), ...kept }
    : fresh;
  if (seenOn && own.state !== "open" && !dates.completedAt)
    Object.assign(dates, { completedAt: toInstant(seenOn), seen: true, doneBy: undefined });
  const authors = [...new Set(commits.flatMap(({ how, author }) => (how && author) || []))].sort(
    compareText,
  );
  const all: Inferred = {
    ...dates,
    authors: authors.length > 0 && !own.assignee ? authors : undefined,
    pullRequest: commits.filter(({ pullRequest }) => pullRequest).at(-1)?.pullRequest,
  };

  const keys = inferable.filter((key) => own[key] === undefined && all[key] !== undefined);
  const isUndated = own.completedAt === undefined;
  const remarks = {
    doneBy: isUndated ? all.doneBy : undefined,
    seen: isUndated ? all.seen : undefined,
    account: own.summary ? undefined : all.account,
    isBare: commits.length === 0 ? all.isBare : undefined,
  };
  const restsOnFiles =
    keys.some((key) => key in dates && !(key === "completedAt" && all.seen)) ||
    (remarks.doneBy ?? remarks.account ?? remarks.isBare) !== undefined;
  const inferred =
    keys.length > 0 || restsOnFiles
      ? { keys, basis: restsOnFiles ? all.basis : undefined, ...remarks }
      : undefined;
  const joined = {
    ...own,
    ...pick(all, keys),
    commits: commits.length > 0 ? commits : undefined,
    inferred,
  };
  return hasEvidence(joined) || hasEvidence(given) || commits.length < (given.commits?.length ?? 0)
    ? taskFactsSchema.parse(JSON.parse(JSON.stringify(joined)))
    : given;
}

function datesIn(
  { filed, started, closed, doneBy, reopenings, account, isBare, basis }: Found,
  task: TaskFacts,
): Inferred {
  const timeOf = (commit?: { at: number }): string | undefined => commit && instantAt(commit.at);
  const ending =
    task.state === "open"
      ? {}
      : { completedAt: timeOf(closed), doneBy: timeOf(doneBy), account, isBare };
  const end = task.completedAt ?? ending.completedAt;
  const startedAt = timeOf(started);
  return {
    createdAt: filed?.isFirst ? undefined : timeOf(filed),
    // The commit of a start can come after the tracker's own time of completion.
    startedAt: startedAt && end && startedAt > end ? undefined : startedAt,
    bounces: reopenings || undefined,
    basis: basis?.hash.slice(0, hashLength),
    ...ending,
  };
}

/** What is on record, less an ending that no longer holds. */
function inferredOf(earlier: TaskFacts | undefined, { state }: TaskFacts): Inferred {
  if (!earlier?.inferred) return {};
  const { keys, basis, doneBy, seen, account, isBare } = earlier.inferred;
  const lasting = keys.filter((key) => key !== "completedAt" || (state !== "open" && !seen));
  return { ...pick(earlier, lasting), basis, ...(state !== "open" && { doneBy, account, isBare }) };
}

/** A rebase or a cherry-pick gives one commit several hashes, of which the latest counts. */
function withoutRepeats(commits: Commit[]): Commit[] {
  const distinct = commits.filter(
    ({ hash }, at) =>
      commits.findIndex((one) => one.hash === hash || isSameHash(one.hash, hash)) === at,
  );
  const versionOf = ({ landedAt = "", hash }: Commit): string => landedAt + hash;
  const isCopy = (a: Commit, b: Commit): boolean =>
    a.at === b.at && a.subject === b.subject && a.author === b.author && a.landedAt !== b.landedAt;
  return distinct.filter(
    (commit) =>
      !commit.how ||
      commit.how === "added" ||
      !distinct.some((other) => isCopy(commit, other) && versionOf(other) > versionOf(commit)),
  );
}

/** A tag, a revert or a rename that this device has not fetched is still true. */
function keepingLaterNews(commit: Commit, recorded: Commit[], sight: Sight | undefined): Commit {
  const { release, revertedBy, pullRequest, files } =
    recorded.find(({ hash }) => hash === commit.hash) ?? {};
  return {
    ...commit,
    files: (files?.flat().length ?? 0) > (commit.files?.flat().length ?? 0) ? files : commit.files,
    pullRequest: commit.pullRequest ?? pullRequest,
    release: release && !sight?.hasTag(release) ? release : commit.release,
    revertedBy: revertedBy && !sight?.knows(revertedBy) ? revertedBy : commit.revertedBy,
  };
}

function pick<T extends object>(from: T, keys: readonly (keyof T)[]): Partial<T> {
  const picked: Partial<T> = {};
  for (const key of keys) picked[key] = from[key];
  return picked;
}
