import * as z from "zod";
import { text } from "../fields";

/** Ids become parts of paths. */
const id = z.string().regex(/^[\w-]+$/, "is not an id");

export const namedSchema = z.object({ id, name: z.string() });
export type Named = z.infer<typeof namedSchema>;

export const agentSchema = z.object({ companyId: id });

export const directorySchema = z.object({
  users: z.array(z.object({ principalId: z.string(), user: z.object({ name: text }).nullish() })),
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
  labels: z.array(z.object({ name: z.string() })).nullish(),
  blockedBy: z.array(z.object({ id })).nullish(),
});

export const detailSchema = z.object({
  description: text,
  planDocument: z.object({ body: text }).nullish(),
  workProducts: z.array(z.object({ type: text, url: text })).nullish(),
  currentExecutionWorkspace: z.object({ branchName: text }).nullish(),
});

export const commentsSchema = z.array(
  z.object({ authorAgentId: text, authorUserId: text, createdAt: text, body: text }),
);

export interface Issue {
  listed: z.infer<typeof listedSchema>;
  detail: z.infer<typeof detailSchema>;
  comments: z.infer<typeof commentsSchema>;
}
