import * as z from "zod/mini";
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
  remembered: z.optional(z.literal(true)),
});

export const commitSchema = z.object({
  hash: z.string(),
  subject: z.string(),
  author: z.optional(z.string()),
  at: z.optional(z.string()),
  /** The rest is from git. How the tie is known, unless the tracker records it. */
  how: z.optional(z.enum(["named", "branch", "closed", "added"])),
  /** When it was last rewritten, as by a rebase. */
  landedAt: z.optional(z.string()),
  /** How many files it changed, and the lines that it added and removed. */
  size: z.optional(z.tuple([z.number(), z.number(), z.number()])),
  /** The files that it changed most, each with its changed lines and any later paths. */
  files: z.optional(z.array(z.tuple([z.string(), z.number()], z.string()))),
  pullRequest: z.optional(z.string()),
  revertedBy: z.optional(z.string()),
  /** The first release tag that holds it. */
  release: z.optional(z.string()),
});

export const inferable = [
  "createdAt",
  "startedAt",
  "completedAt",
  "authors",
  "pullRequest",
  "bounces",
] as const;

const inferredSchema = z.object({
  /** The facts that the tracker does not keep, and that git or a listener gave. */
  keys: z.array(z.enum(inferable)),
  /** The latest commit of the tracker's files that they rest on. */
  basis: z.optional(z.string()),
  /** It was finished already when git first saw it. */
  doneBy: z.optional(z.string()),
  /** Its completion is the day on which a listener saw it. */
  seen: z.optional(z.literal(true)),
  /** The message of a commit that closed it, and changed only the tracker's files. */
  account: z.optional(z.string()),
  /** No commit is its work, and the one that closed it changed no code. */
  isBare: z.optional(z.literal(true)),
});

/** Where a task is written in a vault, for one that has no id but what is made from its text. */
const placeSchema = z.object({
  /** The id that it would get now. Its note keeps the one that it began with. */
  key: z.string(),
  path: z.string(),
  /** A heading, or `^block`. */
  part: z.optional(z.string()),
  /** Among its parent's subtasks. */
  order: z.optional(z.number()),
  /** What it keeps through a new title and a move, such as the Tasks plugin's id. */
  anchor: z.optional(z.string()),
  /** Which of a recurring task's days it is for. */
  occurrence: z.optional(z.string()),
  /** A check box with no other above or below it. */
  isLone: z.optional(z.literal(true)),
  /** It lies in another vault, where no link reaches. */
  isOutside: z.optional(z.literal(true)),
});

/**
 * What a note stores about its task. Times come from `toInstant`, and people are display names.
 * Whatever the tracker does not know is left out, or named under `inferred`.
 */
export const taskFactsSchema = z.object({
  id: z.string(),
  /** Each as `source/id`, the latest first. Sources never set it. */
  formerIds: z.optional(z.array(z.string())),
  title: z.string(),
  /** The tracker's own word. */
  status: z.string(),
  state: z.enum(["open", "completed", "cancelled"]),
  /** Open now, but known to have been finished before. */
  reopened: z.optional(z.literal(true)),
  parentId: z.optional(z.string()),
  /** Its type only groups work, so its children are roots and it is none. Sources never set it. */
  onlyGroups: z.optional(z.literal(true)),
  project: z.optional(z.string()),
  milestone: z.optional(z.string()),
  team: z.optional(z.string()),
  type: z.optional(z.string()),
  /** As people say it: `P1`, `high`. */
  priority: z.optional(z.string()),
  assignee: z.optional(z.string()),
  /** Who did the work, which is not always the assignee. */
  authors: z.optional(z.array(z.string())),
  createdBy: z.optional(z.string()),
  labels: z.optional(z.array(z.string())),
  createdAt: z.optional(z.string()),
  startedAt: z.optional(z.string()),
  completedAt: z.optional(z.string()),
  updatedAt: z.optional(z.string()),
  /** The latest change to a part that does not move `updatedAt`, such as a finding or a comment. */
  touchedAt: z.optional(z.string()),
  pullRequest: z.optional(z.string()),
  pullTitle: z.optional(z.string()),
  branch: z.optional(z.string()),
  externalRef: z.optional(z.string()),
  place: z.optional(placeSchema),
  /** What came of the task, as Markdown: the close reason or the final notes. */
  summary: z.optional(z.string()),
  /** How often the task was sent back for rework. */
  bounces: z.optional(z.number()),
  /** What the work on this task alone cost, in US dollars. */
  costUsd: z.optional(z.number()),
  /** A hash of the words of the description and criteria. Sources never set it. */
  brief: z.optional(z.string()),
  /** Whether it has acceptance criteria, and the labels of its hand-off notes. Sources never set these. */
  hasCriteria: z.optional(z.literal(true)),
  noteLabels: z.optional(z.array(z.string())),
  links: z.optional(z.array(linkSchema)),
  /** The tracker may have dropped dependencies before we saw them. Sources never set it. */
  linksMayBeMissing: z.optional(z.literal(true)),
  findings: z.optional(z.array(findingSchema)),
  commits: z.optional(z.array(commitSchema)),
  /** Its source tells who or what closed it, which release 0.1.0 did not read. */
  hasClosing: z.optional(z.literal(true)),
  /** Sources never set it. */
  inferred: z.optional(inferredSchema),
});

const journalEntrySchema = z.object({
  title: z.string(),
  author: z.optional(z.string()),
  at: z.optional(z.string()),
  text: z.string(),
});

/** The long texts of a task, as the tracker's Markdown. A note shows them but cannot give them back. */
export const taskTextSchema = z.object({
  description: z.optional(z.string()),
  criteria: z.optional(z.string()),
  /** Hand-off notes, each under a label such as "Developer" or "Close reason". */
  notes: z.optional(z.array(z.object({ label: z.string(), text: z.string() }))),
  comments: z.optional(
    z.array(
      z.object({ author: z.optional(z.string()), at: z.optional(z.string()), text: z.string() }),
    ),
  ),
  /** Absent when the journals were not read, which leaves a note's entries as they are. */
  journals: z.optional(z.array(journalEntrySchema)),
});

export type JournalEntry = z.infer<typeof journalEntrySchema>;
export type LinkKind = (typeof linkKinds)[number];
export type TaskLink = z.infer<typeof linkSchema>;
export type Commit = z.infer<typeof commitSchema>;
export type TaskPlace = z.infer<typeof placeSchema>;
export type TaskFacts = z.infer<typeof taskFactsSchema>;
export type TaskText = z.infer<typeof taskTextSchema>;

export interface Task {
  facts: TaskFacts;
  /** Absent when the task is known from its note alone. */
  text?: TaskText;
  /** The tracker has replaced its texts with a summary, so a note that has them is the last record. */
  isAbridged?: true;
}
