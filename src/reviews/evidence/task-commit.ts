import type { Finding } from "../../tasks/finding";
import type { Commit } from "../../tasks/task";

/** The commit that a task's finding speaks of: the last before it was raised, and before its fix. */
export function commitFor(finding: Finding, commits: readonly Commit[] = []): string | undefined {
  const { createdAt, resolvedByCommit: fix } = finding;
  const fixedAt = fix
    ? commits.findIndex(({ hash }) => hash.startsWith(fix) || fix.startsWith(hash))
    : -1;
  const candidates = fixedAt < 0 ? commits : commits.slice(0, fixedAt);
  const earlier = candidates.filter(({ at }) => !at || !createdAt || at <= createdAt);
  const known = (earlier.at(-1) ?? candidates[0])?.hash;
  return known ?? (fix && `${fix}^`);
}
