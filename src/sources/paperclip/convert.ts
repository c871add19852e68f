import type { Task } from "../../tasks/task";
import { toInstant } from "../../tasks/time";
import { notesOf } from "../fields";
import type { Issue } from "./wire";

/** The ids of the agents whose names a task shows. */
export function agentsIn({ listed, comments }: Issue): string[] {
  const authors = comments.map((said) => said.authorAgentId ?? said.derivedAuthorAgentId);
  return [listed.assigneeAgentId, listed.createdByAgentId, ...authors].flatMap((id) => id ?? []);
}

/** `names` has the company's projects, agents and people, by id. */
export function toTask(
  { listed, detail, comments }: Issue,
  company: string,
  names: ReadonlyMap<string, string>,
): Task {
  const nameOf = (id: string | undefined): string | undefined => names.get(id ?? "");
  const { status } = listed;
  const assignee = nameOf(listed.assigneeAgentId ?? listed.assigneeUserId);
  return {
    facts: {
      id: listed.id,
      title: listed.title,
      status,
      state: status === "done" ? "completed" : status === "cancelled" ? status : "open",
      parentId: listed.parentId,
      project: nameOf(listed.projectId) ?? company,
      team: company,
      priority: listed.priority,
      assignee,
      authors: assignee === undefined ? undefined : [assignee],
      createdBy: nameOf(listed.createdByAgentId ?? listed.createdByUserId),
      labels: listed.labels?.map(({ name }) => name),
      createdAt: toInstant(listed.createdAt),
      startedAt: toInstant(listed.startedAt),
      completedAt: status === "done" ? toInstant(listed.completedAt) : undefined,
      updatedAt: toInstant(listed.updatedAt),
      pullRequest: detail.workProducts?.find(({ type }) => type === "pull_request")?.url,
      branch: detail.currentExecutionWorkspace?.branchName,
      externalRef: listed.identifier,
      links: listed.blockedBy?.map(({ id }) => ({ kind: "waits-for", id })),
    },
    text: {
      description: detail.description,
      notes: notesOf({ Plan: detail.planDocument?.body }),
      // A deleted comment stays in the list, with no text.
      comments: comments.flatMap(
        ({ authorAgentId, derivedAuthorAgentId, authorUserId, createdAt, body }) =>
          body
            ? [
                {
                  author: nameOf(authorAgentId ?? derivedAuthorAgentId ?? authorUserId),
                  at: toInstant(createdAt),
                  text: body,
                },
              ]
            : [],
      ),
    },
  };
}
