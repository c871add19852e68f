import * as z from "zod/mini";
import { checked, converted } from "../../values/schemas";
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
  created_at: text,
  updated_at: text,
  closed_at: text,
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
  problem?: string;
}

export const entrySchema = converted(z.unknown(), (record): Entry => {
  const head = headSchema.safeParse(record).data;
  const place = { number: head?.number, updatedAt: head?.updated_at };
  if (head?.pull_request) return place;
  const parsed = checked(issueSchema, record);
  return parsed.success
    ? { ...place, issue: parsed.data }
    : { ...place, problem: wrongField(parsed.error) };
});

export const commentSchema = z.object({
  id: z.number(),
  issue_url: z.string(),
  user: person,
  body: text,
  /** Set on a comment that a moderator has hidden, whose body is given all the same. */
  minimized: z.optional(z.unknown()),
  created_at: text,
  updated_at: text,
});

export type Comment = z.infer<typeof commentSchema>;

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
