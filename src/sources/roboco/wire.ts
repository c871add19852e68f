import * as z from "zod/mini";
import { toInstant } from "../../tasks/time";
import { converted, lenient } from "../../values/schemas";

/** The most rows that each kind of list gives. */
export const caps = { bodies: 500, summaries: 1000, projects: 500, page: 100 } as const;

/** An id becomes part of a URL. */
const id = z.string().check(z.regex(/^[\w-]{1,64}$/, "it is not an id"));
const text = z.nullish(z.string());
const time = z
  .string()
  .check(z.refine((value) => toInstant(value) !== undefined, "it is not a time"));
const lenientText = z.catch(text, undefined);

export const listSchema = z.array(z.unknown());
export const statsSchema = converted(
  z.object({ counts: z.record(z.string(), z.number()) }),
  ({ counts }) => counts,
);

/** How many tasks have each status. */
export type Counts = Record<string, number>;

/** The little that a list must tell: enough to see that a task changed, and how to fetch it. */
export interface Row {
  id: string;
  status: string;
  changedAt: string;
  parentId?: string;
  team?: string;
  completedAt?: string;
}

/** Lenient, as the task's own reply decides whether it is readable. */
const summarySchema = z.object({
  id,
  status: lenientText,
  team: lenientText,
  parent_task_id: lenientText,
  created_at: lenientText,
  updated_at: lenientText,
  completed_at: lenientText,
});

/** Keeps the microseconds, which tell two quick edits apart. */
function stampOf(time: string | null | undefined): string {
  return time?.replace("+00:00", "Z") ?? "";
}

export function rowOf(task: z.infer<typeof summarySchema>): Row {
  return {
    id: task.id,
    status: task.status ?? "",
    changedAt: stampOf(task.updated_at ?? task.created_at),
    parentId: task.parent_task_id ?? undefined,
    team: task.team ?? undefined,
    completedAt: task.completed_at ?? undefined,
  };
}

/** A row without an id is undefined. */
export const summariesSchema = z.array(lenient(converted(summarySchema, rowOf)));

const pageRowSchema = converted(
  z.object({
    id,
    status: z.object({ timestamp: text }),
    metadata: z.object({ roboco_status: z.string(), parent_task_id: text, team: text }),
  }),
  ({ id, status, metadata }) =>
    rowOf({ ...metadata, id, status: metadata.roboco_status, updated_at: status.timestamp }),
);

export const pageSchema = z.object({
  tasks: z.array(lenient(pageRowSchema)),
  nextPageToken: text,
});

export const feedSchema = converted(
  z.object({
    activity: z.array(lenient(z.object({ task_id: id, timestamp: z.string() }))),
  }),
  ({ activity }) =>
    activity.flatMap((entry) =>
      entry ? [{ id: entry.task_id, changedAt: stampOf(entry.timestamp) }] : [],
    ),
);

export const identifiedSchema = z.object({ id });

/** Only the fields that we use are kept. It accepts its own output, which the cache relies on. */
export const bodySchema = z.object({
  id,
  title: z.string(),
  status: z.string().check(z.minLength(1)),
  created_at: time,
  updated_at: z.nullish(time),
  started_at: z.nullish(time),
  completed_at: z.nullish(time),
  description: text,
  constraints: text,
  acceptance_criteria: z.nullish(z.array(z.string())),
  priority: z.nullish(z.number()),
  task_type: text,
  team: text,
  project_id: text,
  project_slug: text,
  parent_task_id: z.nullish(id),
  dependency_ids: z.nullish(z.array(id)),
  blocker_ids: z.nullish(z.array(id)),
  created_by: text,
  assigned_to: text,
  orchestration_markers: z.catch(z.nullish(z.object({ original_developer: text })), undefined),
  commits: z.nullish(
    z.array(
      z.object({ hash: z.string(), message: z.string(), timestamp: text, author_agent_id: text }),
    ),
  ),
  revision_count: z.nullish(z.number()),
  branch_name: text,
  pr_url: text,
  pr_number: z.nullish(z.number()),
  dev_notes: text,
  qa_notes: text,
  doc_notes: text,
  pr_reviewer_notes: text,
  pm_notes: text,
  auditor_notes: text,
});

export type Body = z.infer<typeof bodySchema>;

export const findingsReplySchema = z.object({
  findings: listSchema,
  truncated: z.nullish(z.boolean()),
});

export const wireFindingSchema = z.object({
  id: z.string(),
  severity: z.string(),
  status: z.string(),
  origin: text,
  round: z.nullish(z.number()),
  author_slug: text,
  file: text,
  line: z.nullish(z.number()),
  criterion: text,
  expected: text,
  actual: text,
  fix: text,
  evidence: text,
  resolution_note: text,
  addressed_by_commit: text,
  created_at: text,
  updated_at: text,
});

export type WireFinding = z.infer<typeof wireFindingSchema>;

export const namedSchema = z.array(
  lenient(
    z.object({
      id: z.string(),
      name: z.string(),
      metadata: z.catch(z.nullish(z.object({ slug: text })), undefined),
    }),
  ),
);

/** What is wrong with a record, without its content. */
export function faultIn({ issues: [issue] }: z.core.$ZodError): string {
  const field = issue?.path.length ? `"${issue.path.join(".")}"` : "its form";
  return `${field} is wrong (${issue?.message.replace("Invalid input: ", "") ?? ""})`;
}

export function stateOf(status: string): "open" | "completed" | "cancelled" {
  return status === "completed" || status === "cancelled" ? status : "open";
}
