import * as z from "zod";
import { findingSchema } from "./finding";

/**
 * `waits-for` and `blocks` are one relation, seen from each end. A tracker may record either.
 * `discovered-from` points at the task during which this one came up.
 */
export const linkKinds = [
  "waits-for",
  "blocks",
  "discovered-from",
  "replaced-by",
  "related",
] as const;

const linkSchema = z.object({
  kind: z.enum(linkKinds),
  id: z.string(),
  /** The tracker has dropped this link, or soon will, and we keep it. Sources never set it. */
  remembered: z.literal(true).optional(),
});

const commitSchema = z.object({
  hash: z.string(),
  subject: z.string(),
  author: z.string().optional(),
  at: z.string().optional(),
});

/**
 * What a note stores about its task. Times come from `toInstant`, and people are display names.
 * Whatever the tracker does not know is left out, never guessed.
 */
export const taskFactsSchema = z.object({
  id: z.string(),
  title: z.string(),
  /** The tracker's own word. */
  status: z.string(),
  state: z.enum(["open", "completed", "cancelled"]),
  /** Open now, but known to have been finished before. */
  reopened: z.literal(true).optional(),
  parentId: z.string().optional(),
  project: z.string().optional(),
  team: z.string().optional(),
  type: z.string().optional(),
  /** As people say it: `P1`, `high`. */
  priority: z.string().optional(),
  assignee: z.string().optional(),
  /** Who did the work, which is not always the assignee. */
  authors: z.array(z.string()).optional(),
  createdBy: z.string().optional(),
  labels: z.array(z.string()).optional(),
  createdAt: z.string().optional(),
  startedAt: z.string().optional(),
  completedAt: z.string().optional(),
  updatedAt: z.string().optional(),
  /** The latest change to a part that does not move `updatedAt`, such as a finding or a comment. */
  touchedAt: z.string().optional(),
  pullRequest: z.string().optional(),
  branch: z.string().optional(),
  externalRef: z.string().optional(),
  /** What came of the task, as Markdown: the close reason or the final notes. */
  summary: z.string().optional(),
  /** How often the task was sent back for rework. */
  bounces: z.number().optional(),
  /** What the work on this task alone cost, in US dollars. */
  costUsd: z.number().optional(),
  /** A hash of the words of the description and criteria. Sources never set it. */
  brief: z.string().optional(),
  /** Whether it has acceptance criteria, and the labels of its hand-off notes. Sources never set these. */
  hasCriteria: z.literal(true).optional(),
  noteLabels: z.array(z.string()).optional(),
  links: z.array(linkSchema).optional(),
  /** The tracker may have dropped dependencies before we saw them. Sources never set it. */
  linksMayBeMissing: z.literal(true).optional(),
  findings: z.array(findingSchema).optional(),
  commits: z.array(commitSchema).optional(),
});

const journalEntrySchema = z.object({
  title: z.string(),
  author: z.string().optional(),
  at: z.string().optional(),
  text: z.string(),
});

/** The long texts of a task, as the tracker's Markdown. A note shows them but cannot give them back. */
export const taskTextSchema = z.object({
  description: z.string().optional(),
  criteria: z.string().optional(),
  /** Hand-off notes, each under a label such as "Developer" or "Close reason". */
  notes: z.array(z.object({ label: z.string(), text: z.string() })).optional(),
  comments: z
    .array(z.object({ author: z.string().optional(), at: z.string().optional(), text: z.string() }))
    .optional(),
  /** Absent when the journals were not read, which leaves a note's entries as they are. */
  journals: z.array(journalEntrySchema).optional(),
});

export type JournalEntry = z.infer<typeof journalEntrySchema>;
export type LinkKind = (typeof linkKinds)[number];
export type TaskLink = z.infer<typeof linkSchema>;
export type Commit = z.infer<typeof commitSchema>;
export type TaskFacts = z.infer<typeof taskFactsSchema>;
export type TaskText = z.infer<typeof taskTextSchema>;

export interface Task {
  facts: TaskFacts;
  /** Absent when the task is known from its note alone. */
  text?: TaskText;
}
