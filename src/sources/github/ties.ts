import { millisOf } from "../../tasks/time";
import { groupBy } from "../../values/groups";
import { numbersClosedBy } from "./keywords";
import { isCancelling, type Issue, type IssueEvent, type Merge, type Pull } from "./wire";

/** One time that an issue was closed as completed, and by which commit of its own repository. */
export interface Close {
  at: number;
  hash?: string;
}

/** GitHub closes an issue a moment after the merge. Its clocks differ a little. */
const lagMs = { least: -2000, usual: 10_000, most: 60_000 };

export function closesOf(issue: Issue, events: readonly IssueEvent[]): Close[] {
  const closed = events.filter(({ event }) => event === "closed");
  const isLast = (event: IssueEvent): boolean =>
    issue.state === "closed" && event === events.at(-1);
  const home = `/repos/${issue.repository_url}/commits/`;
  const closes = closed
    .filter((event) => !isCancelling(isLast(event) ? issue.state_reason : event.state_reason))
    .map(({ created_at, commit_id, commit_url }) => ({
      at: millisOf(created_at),
      hash: commit_url?.includes(home) ? commit_id : undefined,
    }));
  const at = issue.state === "closed" && !isCancelling(issue.state_reason) && issue.closed_at;
  return at && !closed.some(isLast) ? [...closes, { at: millisOf(at) }] : closes;
}

/** To take up what was dropped is not rework. */
export function reopeningsIn(events: readonly IssueEvent[]): number {
  return events.filter(
    ({ event }, place) => event === "reopened" && !isCancelling(events[place - 1]?.state_reason),
  ).length;
}

/** Finds the pull requests that were merged just before a close. */
export function mergedBefore(pulls: readonly Pull[]): (close: Close) => Pull[] {
  const slotOf = (at: number): number => Math.floor(at / lagMs.most);
  const slots = groupBy(pulls, ({ pull_request }) => slotOf(millisOf(pull_request.merged_at)));
  return (close) =>
    [-1, 0, 1]
      .flatMap((step) => slots.get(slotOf(close.at) + step) ?? [])
      .filter((pull) => lagOf(pull, close) >= lagMs.least && lagOf(pull, close) <= lagMs.most)
      .sort((a, b) => lagOf(b, close) - lagOf(a, close) || a.number - b.number);
}

/** Whether a pull request that was merged just before a close made it. */
export function madeClose(
  pull: Pull,
  merge: Merge | undefined,
  issue: Issue,
  close: Close,
): boolean {
  if (close.hash && close.hash === merge?.merge_commit_sha) return true;
  if (!numbersClosedBy(pull).includes(issue.number)) return false;
  // With the base unknown, only GitHub's own speed shows that it was the default branch.
  if (!merge) return lagOf(pull, close) <= lagMs.usual;
  const { ref, repo } = merge.base;
  // A merged pull request keeps the name that its base had.
  return ref === repo.default_branch || (ref === "master" && repo.default_branch === "main");
}

function lagOf({ pull_request }: Pull, { at }: Close): number {
  return at - millisOf(pull_request.merged_at);
}
