import type { LinkKind, Task } from "../../tasks/task";
import { toInstant } from "../../tasks/time";
import { compareText } from "../../values/order";
import { notesOf } from "../fields";
import { namedState } from "../status-words";
import { mappedState, type StatusMap } from "../statuses";
import { withMentions } from "./markup";
import { finishOf, linkKindOf, versionsOf } from "./meanings";
import type { Issue, Mentioned } from "./wire";

/** What one issue's task takes from the others. */
interface Around {
  /** By id and by key, the present key of each issue that was read. */
  keys: ReadonlyMap<string, string>;
  names: ReadonlyMap<string, string>;
  /** By a status's id, whether it is in the category Done. */
  isDone: ReadonlyMap<string, boolean>;
  map: StatusMap;
}

type Relation = "parent" | LinkKind;

const relationLabels: Partial<Record<Relation, string>> = {
  parent: "Part of",
  "waits-for": "Depends on",
  blocks: "Needed by",
  "replaced-by": "Duplicate of",
};

/** By id, the issues of one search. `unread` has the keys of those that it could not read. */
export function toTasks(
  issues: ReadonlyMap<string, Issue>,
  unread: ReadonlyMap<string, { id: string }>,
  statuses: readonly Issue["fields"]["status"][],
  map: StatusMap,
): Task[] {
  const keys = new Map<string, string>();
  const names = new Map<string, string>();
  const seen: Issue["fields"]["status"][] = [];
  for (const [id, { id: key }] of unread) keys.set(id, key).set(key, key);
  for (const [id, { key, fields }] of issues) {
    keys.set(id, key).set(key, key);
    seen.push(fields.status);
    const authors = fields.comment?.comments.map(({ author }) => author) ?? [];
    for (const person of [fields.assignee, fields.reporter, ...authors])
      if (person) names.set(person.accountId ?? person.name ?? "", person.displayName);
  }
  // The list of statuses can lack those of some projects.
  const isDone = new Map(
    [...seen, ...statuses].map(({ id, statusCategory }) => [id, statusCategory.key === "done"]),
  );
  return [...issues.values()].map((issue) => toTask(issue, { keys, names, isDone, map }));
}

function toTask(issue: Issue, { keys, names, isDone, map }: Around): Task {
  const { fields } = issue;
  const isFinished = fields.status.statusCategory.key === "done";
  const { status, state, summary } = isFinished
    ? finishOf(fields.status.name, fields.resolution, map)
    : {
        status: fields.status.name,
        state: mappedState(map, fields.status.name) ?? "open",
        summary: undefined,
      };
  const relations = relationsOf(issue).map(([kind, other]) => ({
    kind,
    other,
    id: keys.get(other.id),
  }));
  const outside = relations.flatMap(({ kind, other, id }) =>
    id
      ? []
      : `- ${relationLabels[kind] ?? "Related to"} ${[other.key, other.fields?.summary].filter(Boolean).join(": ")}`,
  );
  const { milestone, listed } = versionsOf(fields.fixVersions.map(({ name }) => name));
  const bounces = reopeningsOf(issue, isDone) || undefined;
  const assignee = fields.assignee?.displayName;
  const movedAt = isFinished ? fields.statuscategorychangedate : undefined;
  return {
    facts: {
      id: issue.key,
      title: fields.summary.trim(),
      status,
      state,
      reopened: state === "open" && bounces ? true : undefined,
      parentId: relations.find(({ kind }) => kind === "parent")?.id,
      project: fields.project,
      milestone,
      type: fields.issuetype,
      priority: fields.priority,
      assignee,
      authors: assignee === undefined ? undefined : [assignee],
      createdBy: fields.reporter?.displayName,
      labels: fields.labels,
      createdAt: toMinute(fields.created),
      completedAt: state === "completed" ? toMinute(fields.resolutiondate ?? movedAt) : undefined,
      updatedAt: toMinute(fields.updated),
      summary,
      bounces,
      links: relations.flatMap(({ kind, id }) => (id && kind !== "parent" ? { kind, id } : [])),
    },
    text: {
      description: fields.description && withMentions(fields.description, names),
      notes: notesOf({
        "Fix versions": listed,
        "Outside this project or filter": outside.join("\n"),
      }),
      comments: fields.comment?.comments.map(({ author, created, body = "" }) => ({
        author: author?.displayName,
        at: toMinute(created),
        text: withMentions(body, names),
      })),
    },
  };
}

/** An export keeps no seconds, and must give the same note. */
function toMinute(time: string | undefined): string | undefined {
  return toInstant(time)?.replace(/[\d.]{6}Z$/, "00.000Z");
}

function relationsOf({ fields, epic }: Issue): [Relation, Mentioned][] {
  const parent = fields.parent ?? (epic && { id: epic, key: epic });
  const relations: [Relation, Mentioned][] = parent ? [["parent", parent]] : [];
  for (const { type, inwardIssue, outwardIssue } of fields.issuelinks) {
    const other = inwardIssue ?? outwardIssue;
    const kind = linkKindOf(type.name, Boolean(inwardIssue));
    if (other && kind) relations.push([kind, other]);
  }
  return relations;
}

/** How often it left the category Done. A new workflow, or taking up declined work, is no rework. */
function reopeningsOf({ changelog }: Issue, isDone: Around["isDone"]): number {
  const timed = (changelog?.histories ?? []).map(({ created, items }) => ({
    at: toInstant(created) ?? "",
    items,
  }));
  let [reopenings, wasDropped] = [0, false];
  for (const { items } of timed.sort((a, b) => compareText(a.at, b.at))) {
    const move = items.find(({ field }) => field === "status");
    const isBack = isDone.get(move?.from ?? "") && isDone.get(move?.to ?? "") === false;
    const isMigration = items.some(({ field }) => field === "Workflow");
    if (isBack && !wasDropped && !isMigration) reopenings++;
    const named = items.filter(({ field }) => field === "status" || field === "resolution");
    if (named.length > 0)
      wasDropped = named.some(({ toString: name }) => namedState(name) === "cancelled");
  }
  return reopenings;
}
