import { oneLine } from "../../markdown/escape";
import type { Finding } from "../../tasks/finding";
import { reviewThread } from "../../tasks/fingerprint";
import type { Task, TaskFacts } from "../../tasks/task";
import { latest, toInstant } from "../../tasks/time";
import { hashOf } from "../../values/hash";
import { compareText } from "../../values/order";
import { withoutAddresses } from "../../wording/addresses";
import { clip } from "../../wording/phrases";
import type { Closing } from "./closings";
import { toComments } from "./convert";
import { numbersClosedBy } from "./keywords";
import type { Comment, Pull, Remark, ReviewComment } from "./wire";

/** Adds how an issue was closed. None of it is in a narrative's fingerprint, as a `summary` would be. */
export function withClosing(
  { facts, text }: Task,
  { issue, pulls, further, touchedAt }: Closing,
  commentsOn: (pull: number) => Comment[] | undefined,
): Task {
  const reviewsOf = ({ number }: Pull): ReviewComment[] =>
    further?.reviews.filter(({ pull_request_url: url }) => url.endsWith(`/${number}`)) ?? [];
  const discussion = pulls.flatMap((pull) => [
    ...said(commentsOn(pull.number) ?? [], `#${pull.number}`),
    ...reviewsOf(pull).flatMap((one) => said([one], `#${pull.number} at ${one.path ?? "a file"}`)),
  ]);
  const findings = pulls
    // One that closes several issues would have its threads counted for each.
    .filter((pull) => (numbersClosedBy(pull)[0] ?? issue.number) === issue.number)
    .flatMap((pull) => reviewsOf(pull).flatMap((comment) => threadFrom(comment, pull) ?? []));
  const descriptions = pulls.map(({ number, title, body = "" }) => ({
    label: `Pull request #${number}`,
    text: withoutAddresses(`${title}\n\n${body}`.trim()),
  }));
  const authors = [...(facts.authors ?? []), ...pulls.flatMap(({ user }) => user?.login ?? [])];
  return {
    facts: {
      ...facts,
      authors: [...new Set(authors)],
      pullRequest: pulls.at(-1)?.html_url,
      pullTitle: clip(withoutAddresses(pulls.at(-1)?.title ?? ""), 200) || undefined,
      bounces: further?.reopenings || undefined,
      commits: further?.commits.length ? further.commits : undefined,
      findings: findings.length > 0 ? findings : undefined,
      hasClosing:
        pulls.length || text?.notes || further?.reopenings || further?.commits.length
          ? true
          : undefined,
      touchedAt: toInstant(touchedAt),
      ...(!further && yielding(facts, toInstant(touchedAt))),
    },
    text: {
      ...text,
      notes: [...descriptions, ...(text?.notes ?? [])],
      comments: [...(text?.comments ?? []), ...discussion].sort((a, b) =>
        compareText(a.at ?? "", b.at ?? ""),
      ),
    },
  };
}

/**
 * With no `updatedAt`, partial facts count as older than any complete ones, and so never replace
 * them in a note. Among themselves they are ordered by `touchedAt`.
 */
function yielding({ createdAt, updatedAt }: TaskFacts, touchedAt?: string): Partial<TaskFacts> {
  if (updatedAt === createdAt) return {};
  return { updatedAt: undefined, touchedAt: latest([updatedAt, touchedAt]) };
}

function said(remarks: readonly Remark[], where: string): ReturnType<typeof toComments> {
  return toComments(remarks).map(({ author = "Someone", at, text }) => ({
    author: `${author} on ${where}`,
    at,
    text: withoutAddresses(text),
  }));
}

/**
 * The API tells neither a thread's weight nor whether it was resolved. A `round` or a `createdAt`
 * would be shown as work that was sent back.
 */
function threadFrom(comment: ReviewComment, pull: Pull): Finding | undefined {
  const { id, user, body, path, original_line: line } = comment;
  const isOwn = user?.login !== undefined && user.login === pull.user?.login;
  if (comment.in_reply_to_id || comment.minimized || isOwn || !body) return undefined;
  return {
    // A finding is known by its id's start, which GitHub's numbers share.
    id: hashOf(String(id)),
    severity: "unrated",
    status: "raised",
    origin: reviewThread,
    author: user?.login,
    file: path,
    line: line ?? undefined,
    title: clip(oneLine(withoutAddresses(body)), 200),
  };
}
