import * as z from "zod/mini";
import { commitSchema, taskFactsSchema } from "../tasks/task";

/** Enough of a task to follow it through the versions of the tracker's files. */
const glimpseSchema = z.pick(taskFactsSchema, {
  id: true,
  title: true,
  status: true,
  state: true,
  createdAt: true,
  updatedAt: true,
  completedAt: true,
});

const changeSchema = z.object({
  task: glimpseSchema,
  /** Its status and state before the commit, unless it is new there. */
  was: z.optional(z.pick(glimpseSchema, { status: true, state: true })),
  /** It left, and these are the id and the path of the file that last had it. */
  leftFrom: z.optional(z.tuple([z.string(), z.string()])),
});

/** What is kept of a commit that names a task, changes one, renames a file or reverts a commit. */
export const notedCommitSchema = z.object({
  hash: z.string(),
  /** Its place in the log, which orders the commits of one second. */
  place: z.number(),
  at: z.number(),
  landedAt: z.number(),
  author: z.string(),
  subject: z.string(),
  /** How the body begins. */
  gist: z.string(),
  names: z.array(z.string()),
  branchNames: z.array(z.string()),
  changes: z.array(changeSchema),
  /** It has no parent here, so all that it holds only seems new. */
  isFirst: z.boolean(),
  /** Whether it changes the project's own folder, where the repository is larger. */
  isInside: z.optional(z.boolean()),
  reverts: z.optional(z.string()),
  /** The files that it renamed, each from and to. */
  moves: z.optional(z.array(z.tuple([z.string(), z.string()]))),
  ...z.pick(commitSchema, { size: true, files: true, pullRequest: true, release: true }).shape,
});

export type Glimpse = z.infer<typeof glimpseSchema>;
export type Change = z.infer<typeof changeSchema>;
export type NotedCommit = z.infer<typeof notedCommitSchema>;

export function earlierFirst(a: NotedCommit, b: NotedCommit): number {
  return a.landedAt - b.landedAt || a.place - b.place;
}
