import * as z from "zod/mini";
import { text } from "../fields";

/** Ids become parts of paths. */
const id = z.string().check(z.regex(/^[\w-]+$/, "is not an id"));

export const namedSchema = z.object({ id, name: z.string() });
export type Named = z.infer<typeof namedSchema>;

export const agentSchema = z.object({ companyId: id });

export const directorySchema = z.object({
  users: z.array(z.object({ principalId: z.string(), user: z.nullish(z.object({ name: text })) })),
});

/** An entry of the list, whose description is cut short. */
export const listedSchema = z.object({
  id,
  identifier: text,
  title: z.string(),
  status: z.string(),
  priority: text,
  parentId: text,
  projectId: text,
  assigneeAgentId: text,
  assigneeUserId: text,
  createdByAgentId: text,
  createdByUserId: text,
  createdAt: text,
  startedAt: text,
  completedAt: text,
  updatedAt: text,
  /** Moves with comments and logged actions too. */
  lastActivityAt: text,
  labels: z.nullish(z.array(z.object({ name: z.string() }))),
  blockedBy: z.nullish(z.array(z.object({ id }))),
});

export const detailSchema = z.object({
  description: text,
  planDocument: z.nullish(z.object({ body: text })),
  workProducts: z.nullish(z.array(z.object({ type: text, url: text }))),
  currentExecutionWorkspace: z.nullish(z.object({ branchName: text })),
});

export const commentsSchema = z.array(
  z.object({
    authorAgentId: text,
    /** The agent behind a comment that was posted under a person's name, where the server knows it. */
    derivedAuthorAgentId: text,
    authorUserId: text,
    createdAt: text,
    body: text,
  }),
);

export interface Issue {
  listed: z.infer<typeof listedSchema>;
  detail: z.infer<typeof detailSchema>;
  comments: z.infer<typeof commentsSchema>;
}
