import { compareText } from "../values/order";
import type { Commit, TaskFacts } from "./task";

/** The facts as the tracker gave them, which is all that may tell one task or version from another. */
export function withoutInferred(facts: TaskFacts): TaskFacts {
  const keys = facts.inferred?.keys ?? [];
  return keys.length > 0
    ? { ...facts, ...Object.fromEntries(keys.map((key) => [key, undefined])) }
    : facts;
}

/** Whether it holds anything that release 0.1.0 would drop. */
export function hasEvidence({ inferred, hasClosing, place, commits = [] }: TaskFacts): boolean {
  return (inferred ?? hasClosing ?? place) !== undefined || commits.some(({ size }) => size);
}

/** Each once, oldest first. */
export function commitsIn(tasks: readonly TaskFacts[]): Commit[] {
  const all = tasks.flatMap(({ commits = [] }) => commits);
  return [...new Map(all.map((commit) => [commit.hash, commit])).values()].sort(oldestCommitFirst);
}

export function oldestCommitFirst(a: Commit, b: Commit): number {
  return compareText(a.at ?? "", b.at ?? "") || compareText(a.hash, b.hash);
}

/** The same for every length of one hash, so that maps can find it. */
export function hashKey(hash: string): string {
  return hash.slice(0, 7);
}

/** One may be the other, cut short. */
export function isSameHash(a: string, b: string): boolean {
  return Math.min(a.length, b.length) >= 7 && (a.startsWith(b) || b.startsWith(a));
}

/** The first release that holds all of a finished tree's work, leaving out what was reverted. */
export function releaseOf(tree: readonly TaskFacts[]): string | undefined {
  const [top] = tree;
  const work = commitsIn(tree).filter(({ size, revertedBy }) => size && !revertedBy);
  // A later fix does not move the release in which the work first came out.
  const inTime = work.filter(({ at = "" }) => at <= (top?.completedAt ?? at));
  const releases = (inTime.length > 0 ? inTime : work.slice(0, 1)).map(
    ({ release = "" }) => release,
  );
  return top?.state === "completed" && !releases.includes("")
    ? releases.sort(compareReleases).at(-1)
    : undefined;
}

/** `v1.10.0` comes after `v1.9.0`. */
export function compareReleases(a: string, b: string): number {
  const padded = (tag: string): string =>
    tag.replace(/^\D*/, "").replace(/\d+/g, (digits) => digits.padStart(12, "0"));
  return compareText(padded(a), padded(b)) || compareText(a, b);
}

/** The folders that some commits changed most, with their changed lines. */
export function partsOf(commits: readonly Commit[]): [folder: string, lines: number][] {
  const parts = new Map<string, number>();
  for (const [path, lines] of commits.flatMap(({ files = [] }) => files)) {
    const folder = path.split("/").slice(0, -1).slice(0, 2).join("/") || path;
    parts.set(folder, (parts.get(folder) ?? 0) + lines);
  }
  return [...parts].sort(([a, x], [b, y]) => y - x || compareText(a, b));
}

/** Every name that the files of a commit have had since. */
export function pathsOf({ files = [] }: Commit): string[] {
  return files.flatMap(([path, , ...later]) => [path, ...later]);
}

/** Whether a path is that file, or lies in that folder. */
export function liesAt(path: string, place: string): boolean {
  return path === place || path.startsWith(`${place}/`);
}

/** The lines that some commits added and removed. */
export function linesIn(commits: readonly Commit[]): number {
  return commits.reduce(
    (sum, { size: [, added, removed] = [0, 0, 0] }) => sum + added + removed,
    0,
  );
}
