import * as z from "zod/mini";
import { linkKinds } from "../../tasks/task";
import { toInstant } from "../../tasks/time";
import { converted, orAbsent } from "../../values/schemas";

// Other people's tools write this form, so it is kept apart from our own types and may only grow.

const id = converted(z.union([z.string().check(z.regex(/\S/, "is empty")), z.int()]), (given) =>
  String(given).trim(),
);
const words = orAbsent(converted(z.string(), (given) => (given.trim() ? given : undefined)));
const amount = orAbsent(z.int().check(z.minimum(0)));
const notATime = "is not a time such as 2026-03-01T09:30:00Z";
const time = orAbsent(
  converted(
    z
      .string()
      .check(
        z.regex(
          /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?$/,
          notATime,
        ),
      ),
    (given) => toInstant(given),
  ).check(z.refine((instant) => instant !== undefined, notATime)),
);

const finding = z.object({
  id,
  severity: z.string(),
  status: z.enum(["open", "addressed", "verified", "waived", "false positive"]),
  title: words,
  description: words,
  category: words,
  origin: words,
  round: amount,
  author: words,
  file: words,
  line: amount,
  endLine: amount,
  criterion: words,
  expected: words,
  actual: words,
  fix: words,
  evidence: words,
  resolution: words,
  resolvedByCommit: words,
  createdAt: time,
  updatedAt: time,
});

export const taskSchema = z.object({
  id,
  title: z.string(),
  state: z.enum(["open", "completed", "cancelled"]),
  status: words,
  parentId: orAbsent(id),
  project: words,
  team: words,
  type: words,
  priority: words,
  assignee: words,
  authors: orAbsent(z.array(z.string())),
  createdBy: words,
  labels: orAbsent(z.array(z.string())),
  createdAt: time,
  startedAt: time,
  completedAt: time,
  updatedAt: time,
  pullRequest: words,
  branch: words,
  externalRef: words,
  summary: words,
  bounces: amount,
  description: words,
  criteria: words,
  links: orAbsent(z.array(z.object({ kind: z.enum(linkKinds), id }))),
  findings: orAbsent(z.array(finding)),
  commits: orAbsent(
    z.array(z.object({ hash: z.string(), subject: z.string(), author: words, at: time })),
  ),
  notes: orAbsent(z.array(z.object({ label: z.string(), text: z.string() }))),
  comments: orAbsent(z.array(z.object({ author: words, at: time, text: z.string() }))),
});

/** Its tasks are checked one by one, so that a bad one does not stop the rest. */
export const documentSchema = z.object({
  version: z.literal(1),
  exportedAt: time,
  tasks: z.array(z.unknown()),
});
