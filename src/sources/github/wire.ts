import * as z from "zod";
import { text, wrongField } from "../fields";

const person = z.object({ login: z.string() }).nullish();
const repositoryIn = (url: string): string =>
  /\/repos\/([\w-]+\/[\w.-]+)(?:\/issues\/\d+)?$/.exec(url)?.[1] ?? "";
const repository = z.string().transform(repositoryIn).refine(Boolean, "names no repository");

/** Enough to place a record, whatever else it holds. Pull requests are listed among the issues. */
const headSchema = z.object({
  number: z.int(),
  updated_at: text.catch(undefined),
  pull_request: z.unknown().optional(),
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
  assignees: z.array(person).nullish(),
  labels: z
    .array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)]))
    .nullish(),
  type: z.object({ name: z.string() }).nullish(),
  created_at: text,
  updated_at: text,
  closed_at: text,
  comments: z.number().nullish(),
  parent_issue_url: text,
  sub_issues_summary: z.object({ total: z.number() }).nullish(),
  issue_dependencies_summary: z
    .object({ total_blocked_by: z.number().optional(), total_blocking: z.number().optional() })
    .nullish(),
});

export type Issue = z.infer<typeof issueSchema>;

/** One entry of a list of issues. It has neither `issue` nor `problem` when it is a pull request. */
export interface Entry {
  number?: number;
  updatedAt?: string;
  issue?: Issue;
  problem?: string;
}

export const entrySchema = z.unknown().transform((record): Entry => {
  const head = headSchema.safeParse(record).data;
  const place = { number: head?.number, updatedAt: head?.updated_at };
  if (head?.pull_request) return place;
  const parsed = issueSchema.safeParse(record);
  return parsed.success
    ? { ...place, issue: parsed.data }
    : { ...place, problem: wrongField(parsed.error) };
});

export const commentSchema = z.object({
  id: z.number(),
  issue_url: z.string(),
  user: person,
  body: text,
  created_at: text,
  updated_at: text,
});

export type Comment = z.infer<typeof commentSchema>;

export const repositorySchema = z.object({
  full_name: z.string(),
  has_issues: z.boolean().optional(),
});

/** `owner/repo#12`, which tells issues of all repositories apart. */
export function keyOf({ repository_url: name, number }: Issue): string {
  return `${name}#${number}`;
}

/** The key of the issue at an API address. */
export function keyAt(url: string): string {
  return `${repositoryIn(url)}#${url.replace(/.*\//, "")}`;
}
