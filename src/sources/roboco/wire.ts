import * as z from "zod";
import { toInstant } from "../../tasks/time";

/** The most rows that each kind of list gives. */
export const caps = { bodies: 500, summaries: 1000, projects: 500, page: 100 } as const;

/** An id becomes part of a URL. */
const id = z.string().regex(/^[\w-]{1,64}$/, "it is not an id");
const text = z.string().nullish();
const time = z.string().refine((value) => toInstant(value) !== undefined, "it is not a time");
const lenientText = text.catch(undefined);

export const listSchema = z.array(z.unknown());
export const statsSchema = z
  .object({ counts: z.record(z.string(), z.number()) })
  .transform(({ counts }) => counts);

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
export const summariesSchema = z.array(summarySchema.transform(rowOf).optional().catch(undefined));

const pageRowSchema = z
  .object({
    id,
    status: z.object({ timestamp: text }),
    metadata: z.object({ roboco_status: z.string(), parent_task_id: text, team: text }),
  })
  .transform(({ id, status, metadata }) =>
    rowOf({ ...metadata, id, status: metadata.roboco_status, updated_at: status.timestamp }),
  );

export const pageSchema = z.object({
  tasks: z.array(pageRowSchema.optional().catch(undefined)),
  nextPageToken: text,
});

export const feedSchema = z
  .object({
    activity: z.array(z.object({ task_id: id, timestamp: z.string() }).optional().catch(undefined)),
  })
  .transform(({ activity }) =>
    activity.flatMap((entry) =>
      entry ? [{ id: entry.task_id, changedAt: stampOf(entry.timestamp) }] : [],
    ),
  );

export const identifiedSchema = z.object({ id });

/** Only the fields that we use are kept. It accepts its own output, which the cache relies on. */
export const bodySchema = z.object({
  id,
  title: z.string(),
  status: z.string().min(1),
  created_at: time,
  updated_at: time.nullish(),
  started_at: time.nullish(),
  completed_at: time.nullish(),
  description: text,
  constraints: text,
  acceptance_criteria: z.array(z.string()).nullish(),
  priority: z.number().nullish(),
  task_type: text,
  team: text,
  project_id: text,
  project_slug: text,
  parent_task_id: id.nullish(),
  dependency_ids: z.array(id).nullish(),
  blocker_ids: z.array(id).nullish(),
  created_by: text,
  assigned_to: text,
  orchestration_markers: z.object({ original_developer: text }).nullish().catch(undefined),
  commits: z
    .array(
      z.object({ hash: z.string(), message: z.string(), timestamp: text, author_agent_id: text }),
    )
    .nullish(),
  revision_count: z.number().nullish(),
  branch_name: text,
  pr_url: text,
  pr_number: z.number().nullish(),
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
  truncated: z.boolean().nullish(),
});

export const wireFindingSchema = z.object({
  id: z.string(),
  severity: z.string(),
  status: z.string(),
  origin: text,
  round: z.number().nullish(),
  author_slug: text,
  file: text,
  line: z.number().nullish(),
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
  z
    .object({
      id: z.string(),
      name: z.string(),
      metadata: z.object({ slug: text }).nullish().catch(undefined),
    })
    .optional()
    .catch(undefined),
);

/** What is wrong with a record, without its content. */
export function faultIn({ issues: [issue] }: z.ZodError): string {
  const field = issue?.path.length ? `"${issue.path.join(".")}"` : "its form";
  return `${field} is wrong (${issue?.message.replace("Invalid input: ", "") ?? ""})`;
}

export function stateOf(status: string): "open" | "completed" | "cancelled" {
  return status === "completed" || status === "cancelled" ? status : "open";
}
