import { compareReleases } from "../tasks/evidence";
import type { LoggedCommit, Refs } from "./port";

/** A release has a version in its name, and nothing after that. */
const releaseName = /(?:^|[^\d.])\d+(?:\.\d+){1,3}$|^v\d+$/i;
const trialName = /\d\.\d+[-.]?(?:rc|alpha|beta|pre|dev)/i;

export function isRelease(tag: string): boolean {
  return releaseName.test(tag) && !trialName.test(tag);
}

/** Oldest first. Trial versions count only where there is no other. */
export function releasesAmong(tags: Refs["tags"]): Refs["tags"] {
  const whole = tags.filter(({ name }) => isRelease(name));
  const releases = whole.length > 0 ? whole : tags.filter(({ name }) => trialName.test(name));
  return releases.sort((a, b) => a.at - b.at || compareReleases(a.name, b.name));
}

/** By commit, the first of the releases that holds it. */
export function firstReleases(
  releases: Refs["tags"],
  parents: Map<string, string[]>,
): Map<string, string> {
  const first = new Map<string, string>();
  for (const { name, commit } of releases) claim([commit], parents, first, name);
  return first;
}

/** By commit, the merge that brought it into a main branch, and with how many others. */
export function mergesOf(
  log: LoggedCommit[],
  tips: string[],
): Map<string, { merge: LoggedCommit; commits: number }> {
  const byHash = new Map(log.map((commit) => [commit.hash, commit]));
  const parents = new Map(log.map(({ hash, parents }) => [hash, parents]));
  const line = new Map<string, undefined | { merge: LoggedCommit; commits: number }>();
  for (const tip of tips)
    for (let at = byHash.get(tip); at && !line.has(at.hash); at = byHash.get(at.parents[0] ?? ""))
      line.set(at.hash, undefined);
  for (const merge of log.filter(({ hash, parents }) => parents.length > 1 && line.has(hash))) {
    const brought = { merge, commits: 0 };
    brought.commits = claim(merge.parents.slice(1), parents, line, brought);
  }
  return new Map([...line].flatMap(([hash, brought]) => (brought ? [[hash, brought]] : [])));
}

/** Gives some commits and all of their ancestors to an owner, but for those that have one. */
function claim<T>(
  from: string[],
  parents: Map<string, string[]>,
  owners: Map<string, T>,
  owner: T,
): number {
  const before = owners.size;
  for (let hash, todo = [...from]; (hash = todo.pop());) {
    const above = parents.get(hash);
    if (owners.has(hash) || !above) continue;
    owners.set(hash, owner);
    todo.push(...above);
  }
  return owners.size - before;
}
