import * as z from "zod/mini";
import type { Commit } from "../../tasks/task";
import { toInstant } from "../../tasks/time";
import { checked, converted } from "../../values/schemas";
import { withoutAddresses } from "../../wording/addresses";
import { text, wrongField } from "../fields";

const person = z.nullish(z.object({ login: z.string() }));
const repositoryIn = (url: string): string =>
  /\/repos\/([\w-]+\/[\w.-]+)(?:\/issues\/\d+)?$/.exec(url)?.[1] ?? "";
const repository = converted(z.string(), repositoryIn).check(
  z.refine(Boolean, "names no repository"),
);

/** Enough to place a record, whatever else it holds. Pull requests are listed among the issues. */
const headSchema = z.object({
  number: z.int(),
  updated_at: z.catch(text, undefined),
  pull_request: z.optional(z.unknown()),
});

/** A merged pull request, as the list of issues gives it. */
const pullSchema = z.object({
  number: z.int(),
  html_url: z.string(),
  title: z.string(),
  body: text,
  user: person,
  updated_at: text,
  pull_request: z.object({ merged_at: z.string() }),
});

export type Pull = z.infer<typeof pullSchema>;

const issueSchema = z.object({
  number: z.int(),
  repository_url: repository,
  html_url: text,
  title: z.string(),
  body: text,
  state: z.string(),
  state_reason: text,
  user: person,
  assignees: z.nullish(z.array(person)),
  labels: z.nullish(
    z.array(z.union([z.string(), converted(z.object({ name: z.string() }), ({ name }) => name)])),
  ),
  type: z.nullish(z.object({ name: z.string() })),
  milestone: z.nullish(z.object({ title: text })),
  created_at: text,
  updated_at: text,
  closed_at: text,
  closed_by: person,
  comments: z.nullish(z.number()),
  parent_issue_url: text,
  sub_issues_summary: z.nullish(z.object({ total: z.number() })),
  issue_dependencies_summary: z.nullish(
    z.object({ total_blocked_by: z.optional(z.number()), total_blocking: z.optional(z.number()) }),
  ),
});

export type Issue = z.infer<typeof issueSchema>;

/** One entry of a list of issues. It has neither `issue` nor `problem` when it is a pull request. */
export interface Entry {
  number?: number;
  updatedAt?: string;
  issue?: Issue;
  pull?: Pull;
  problem?: string;
}

export const entrySchema = converted(z.unknown(), (record): Entry => {
  const head = headSchema.safeParse(record).data;
  const place = { number: head?.number, updatedAt: head?.updated_at };
  if (head?.pull_request) return { ...place, pull: pullSchema.safeParse(record).data };
  const parsed = checked(issueSchema, record);
  return parsed.success
    ? { ...place, issue: parsed.data }
    : { ...place, problem: wrongField(parsed.error) };
});

const remarkSchema = z.object({
  id: z.number(),
  user: person,
  body: text,
  /** Set on a comment that a moderator has hidden, whose body is given all the same. */
  minimized: z.optional(z.unknown()),
  created_at: text,
  updated_at: text,
});

export const commentSchema = z.extend(remarkSchema, { issue_url: z.string() });

export const reviewCommentSchema = z.extend(remarkSchema, {
  pull_request_url: z.string(),
  path: text,
  /** `line` moves with later pushes, and is lost once its code changes. */
  original_line: z.nullish(z.number()),
  in_reply_to_id: z.nullish(z.number()),
});

export const eventSchema = z.object({
  id: z.number(),
  event: z.string(),
  created_at: z.string(),
  state_reason: text,
  commit_id: text,
  commit_url: text,
  /** Only in the repository's list. */
  issue: z.nullish(z.object({ number: z.int() })),
});

/** What only the routes of pull requests tell of one. */
export const mergeSchema = z.object({
  number: z.int(),
  merged_at: text,
  merge_commit_sha: text,
  base: z.object({ ref: z.string(), repo: z.object({ default_branch: z.string() }) }),
});

export const commitSchema = converted(
  z.object({
    sha: z.string(),
    author: z.nullish(z.object({ login: text })),
    commit: z.object({
      message: z.string(),
      author: z.nullish(z.object({ name: text })),
      committer: z.nullish(z.object({ date: text })),
    }),
  }),
  ({ sha, author, commit }): Commit => ({
    hash: sha,
    subject: withoutAddresses(commit.message.split(/\r?\n/, 1).join()),
    author: author?.login ?? (commit.author?.name && withoutAddresses(commit.author.name)),
    at: toInstant(commit.committer?.date),
  }),
);

export type Remark = z.infer<typeof remarkSchema>;
export type Comment = z.infer<typeof commentSchema>;
export type ReviewComment = z.infer<typeof reviewCommentSchema>;
export type IssueEvent = z.infer<typeof eventSchema>;
export type Merge = z.infer<typeof mergeSchema>;

export const repositorySchema = z.object({
  full_name: z.string(),
  has_issues: z.optional(z.boolean()),
});

/** `owner/repo#12`, which tells issues of all repositories apart. */
export function keyOf({ repository_url: name, number }: Issue): string {
  return `${name}#${number}`;
}

/** The key of the issue at an API address. */
export function keyAt(url: string): string {
  return `${repositoryIn(url)}#${url.replace(/.*\//, "")}`;
}

export function isCancelling(reason: string | undefined): reason is "not_planned" | "duplicate" {
  return reason === "not_planned" || reason === "duplicate";
}
