import * as z from "zod/mini";
import type { LinkKind, Task, TaskLink, TaskText } from "../../tasks/task";
import { latest, toInstant } from "../../tasks/time";
import { compareText } from "../../values/order";
import { checked, converted } from "../../values/schemas";
import { text, wrongField } from "../fields";

const keyword = converted(text, (word) => word?.trim().toLowerCase());
const flag = z.nullish(z.union([z.boolean(), z.number()]));

const idSchema = z.object({ id: z.string() });

/** Enough to tell whether a record is work, whatever else it holds. */
const headSchema = z.object({
  /** Only in the line that may head an export. */
  _schema: z.optional(z.unknown()),
  updated_at: z.catch(text, undefined),
  _type: keyword,
  status: keyword,
  issue_type: keyword,
  ephemeral: flag,
  wisp: flag,
  is_template: flag,
});

const issueSchema = z.object({
  id: z.string().check(z.trim(), z.minLength(1)),
  title: z.string(),
  status: text,
  issue_type: text,
  description: text,
  design: text,
  acceptance_criteria: text,
  notes: text,
  priority: z.nullish(z.union([z.number(), z.string()])),
  assignee: text,
  created_by: text,
  created_at: text,
  updated_at: text,
  started_at: text,
  closed_at: text,
  close_reason: text,
  external_ref: text,
  compaction_level: z.catch(z.number(), 0),
  labels: z.nullish(z.array(z.string())),
  comments: z.nullish(z.array(z.object({ author: text, text, created_at: text }))),
  dependencies: z.nullish(z.array(z.object({ depends_on_id: z.string(), type: text }))),
});

type Issue = z.infer<typeof issueSchema>;

export type BeadsRecord =
  /** The task has no `parentId` yet: choosing one takes the whole file. */
  | { kind: "task"; task: Task; parentIds: string[] }
  | { kind: "not-work"; deletedId?: string; updatedAt?: string }
  | { kind: "unreadable"; id?: string; reason: string };

const machinery = new Set(["message", "event", "agent", "role", "rig", "gate"]);

/** Begins a dependency on something that another project offers, which is no task. */
const external = "external:";

const linkKinds = new Map<string, LinkKind>([
  ["blocks", "waits-for"],
  ["conditional-blocks", "waits-for"],
  ["waits-for", "waits-for"],
  ["discovered-from", "discovered-from"],
  ["duplicates", "replaced-by"],
  ["supersedes", "replaced-by"],
]);

export function readRecord(line: string): BeadsRecord {
  let json: unknown;
  try {
    json = JSON.parse(line);
  } catch {
    return {
      kind: "unreadable",
      id: /"id"\s*:\s*"([^"\\]+)"/.exec(line)?.[1],
      reason: "it is not whole JSON",
    };
  }
  const id = idSchema.safeParse(json).data?.id;
  const head = headSchema.safeParse(json).data;
  if (head?.status === "tombstone")
    return { kind: "not-work", deletedId: id, updatedAt: toInstant(head.updated_at) };
  if (head && !isWork(head)) return { kind: "not-work" };

  const parsed = checked(issueSchema, json);
  if (parsed.success) return toTask(parsed.data);
  return { kind: "unreadable", id, reason: wrongField(parsed.error) };
}

function isWork(head: z.infer<typeof headSchema>): boolean {
  const isFleeting = [head.ephemeral, head.wisp, head.is_template].some(Boolean);
  const isIssue = head._schema === undefined && (head._type ?? "issue") === "issue";
  return isIssue && !isFleeting && !machinery.has(head.issue_type ?? "");
}

function toTask(issue: Issue): BeadsRecord {
  const parentIds: string[] = [];
  const links: TaskLink[] = [];
  for (const { depends_on_id: id, type = "blocks" } of issue.dependencies ?? []) {
    if (id.startsWith(external)) continue;
    const kind = type.replaceAll("_", "-");
    if (kind === "parent-child") parentIds.push(id);
    else links.push({ kind: linkKinds.get(kind) ?? "related", id });
  }

  const status = issue.status?.trim() ?? "open";
  // "closed" covers cancelled work too, which only its outcome tells apart.
  const isClosed = status.toLowerCase() === "closed";
  const texts = textsOf(issue);
  const priority = String(issue.priority ?? "");
  const facts: Task["facts"] = {
    id: issue.id,
    title: issue.title,
    status,
    state: isClosed ? "completed" : "open",
    type: issue.issue_type,
    priority: priority.replace(/^\d+$/, "P$&") || undefined,
    assignee: issue.assignee,
    authors: issue.assignee === undefined ? undefined : [issue.assignee],
    createdBy: issue.created_by,
    labels: issue.labels ?? undefined,
    createdAt: toInstant(issue.created_at),
    startedAt: toInstant(issue.started_at),
    completedAt: isClosed ? toInstant(issue.closed_at) : undefined,
    updatedAt: toInstant(issue.updated_at),
    touchedAt: latest(texts.comments?.map(({ at }) => at) ?? []),
    externalRef: issue.external_ref,
    summary: isClosed ? prose(closeReason(issue) ?? issue.notes) : undefined,
    links,
  };
  const task: Task = { facts, text: texts };
  if (isClosed && issue.compaction_level > 0) task.isAbridged = true;
  return { kind: "task", task, parentIds };
}

function textsOf(issue: Issue): TaskText {
  const notes = Object.entries({
    "Close reason": closeReason(issue),
    Design: issue.design,
    Notes: issue.notes,
    "Other projects": (issue.dependencies ?? [])
      .flatMap(({ depends_on_id: id }) =>
        id.startsWith(external) ? `- ${id.slice(external.length)}` : [],
      )
      .join("\n"),
  });
  return {
    description: prose(issue.description),
    criteria: prose(issue.acceptance_criteria),
    notes: notes.flatMap(([label, said]) => (said ? [{ label, text: prose(said) ?? "" }] : [])),
    comments: (issue.comments ?? [])
      .map(({ author, text: said, created_at }) => ({
        author,
        at: toInstant(created_at),
        text: prose(said) ?? "",
      }))
      .sort((a, b) => compareText(a.at ?? "", b.at ?? "")),
  };
}

/** Many reasons only repeat the status. */
function closeReason({ close_reason: reason }: Issue): string | undefined {
  return /^\s*(?:closed|completed?|done)[.!]?\s*$/i.test(reason ?? "") ? undefined : reason;
}

function prose(value: string | undefined): string | undefined {
  if (value === undefined) return undefined;
  // A shell passes "\n" through as two characters. Only a text with no real line break can mean one.
  const meantBreaks = !value.includes("\n") && /\\n(?:\\n|[-*] |\d+\. )/.test(value);
  // Pruning a task marks each mention of it in the others, which is no change to what they say.
  return (meantBreaks ? value.replaceAll("\\n", "\n") : value).replace(
    /\[deleted:([^[\]\s]+)\]/g,
    "$1",
  );
}
