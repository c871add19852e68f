import type { Task, TaskText } from "../../tasks/task";
import { toInstant } from "../../tasks/time";
import type { Placed } from "./relations";
import { isCancelling, keyOf, type Comment, type Remark } from "./wire";

const bugLabel = /^(?:(?:type|kind) ?[:/] ?)?bug$/i;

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
  const isCancelled = isClosed && isCancelling(reason);
  const isCompleted = isClosed && !isCancelled;
  const people = (issue.assignees ?? []).flatMap((person) => person?.login ?? []);
  const closer = isClosed ? issue.closed_by?.login : undefined;
  return {
    facts: {
      id: idOf(keyOf(issue)),
      title: issue.title,
      status: isCancelled ? reason : issue.state,
      state: isCompleted ? "completed" : isCancelled ? "cancelled" : "open",
      reopened: !isClosed && reason === "reopened" ? true : undefined,
      parentId: parent && idOf(parent),
      project: issue.repository_url.replace(/.*\//, ""),
      milestone: issue.milestone?.title,
      type:
        issue.type?.name ??
        (issue.labels?.some((label) => bugLabel.test(label)) ? "bug" : undefined),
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
      notes: closer ? [{ label: "Closed by", text: closer }] : undefined,
      comments: toComments(comments),
    },
  };
}

export function toComments(remarks: readonly Remark[]): NonNullable<TaskText["comments"]> {
  return remarks
    .filter(({ minimized }) => !minimized)
    .sort((a, b) => a.id - b.id)
    .map(({ user, created_at, body = "" }) => ({
      author: user?.login,
      at: toInstant(created_at),
      text: body,
    }));
}
