import type { Task } from "../../tasks/task";
import { toInstant } from "../../tasks/time";
import type { Placed } from "./relations";
import { keyOf, type Comment } from "./wire";

/** `home` is the source's repository. Its issues go by their numbers, which survive a renaming. */
export function toTask(
  { issue, parent, links }: Placed,
  comments: readonly Comment[],
  home: string,
): Task {
  const idOf = (key: string): string =>
    key.startsWith(`${home}#`) ? key.slice(home.length + 1) : key;
  const reason = issue.state_reason;
  const isClosed = issue.state === "closed";
  const isCancelled = isClosed && (reason === "not_planned" || reason === "duplicate");
  const isCompleted = isClosed && !isCancelled;
  const people = (issue.assignees ?? []).flatMap((person) => person?.login ?? []);
  return {
    facts: {
      id: idOf(keyOf(issue)),
      title: issue.title,
      status: isCancelled ? reason : issue.state,
      state: isCompleted ? "completed" : isCancelled ? "cancelled" : "open",
      reopened: !isClosed && reason === "reopened" ? true : undefined,
      parentId: parent && idOf(parent),
      project: issue.repository_url.replace(/.*\//, ""),
      type: issue.type?.name,
      assignee: people[0],
      authors: people,
      createdBy: issue.user?.login,
      labels: issue.labels ?? undefined,
      createdAt: toInstant(issue.created_at),
      completedAt: isCompleted ? toInstant(issue.closed_at) : undefined,
      updatedAt: toInstant(issue.updated_at),
      externalRef: issue.html_url,
      links: links.map((link) => ({ ...link, id: idOf(link.id) })),
    },
    text: {
      description: issue.body,
      comments: comments
        .filter(({ minimized }) => !minimized)
        .sort((a, b) => a.id - b.id)
        .map(({ user, created_at, body = "" }) => ({
          author: user?.login,
          at: toInstant(created_at),
          text: body,
        })),
    },
  };
}
