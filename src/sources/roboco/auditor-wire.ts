import * as z from "zod/mini";
import { toInstant } from "../../tasks/time";
import { converted, lenient, orAbsent } from "../../values/schemas";
import type { InboxItem, KnowledgeHit, Playbook, Thread, ThreadMessage } from "../auditor";

const optional = orAbsent(z.string());

/** One malformed row does not hide the rest. */
function rowsOf<T>(row: z.ZodMiniType<T>): z.ZodMiniType<T[]> {
  return converted(z.array(lenient(row)), (rows) => rows.flatMap((r) => r ?? []));
}

/** A refusal is a 200 with `error` set. */
export const verbReplySchema = z.object({
  status: optional,
  task_id: optional,
  error: optional,
  message: optional,
});

const inboxItemSchema = converted(
  z.object({
    id: z.string(),
    type: z.string(),
    priority: optional,
    subject: z.string(),
    body: z.string(),
    related_task_id: optional,
    timestamp: optional,
    is_acknowledged: z.catch(z.boolean(), false),
  }),
  ({ related_task_id, timestamp, is_acknowledged, ...rest }): InboxItem => ({
    ...rest,
    taskId: related_task_id,
    at: toInstant(timestamp),
    acknowledged: is_acknowledged,
  }),
);

export const inboxSchema = z.object({ items: rowsOf(inboxItemSchema) });

export const playbookSchema = converted(
  z.object({
    id: z.string(),
    title: z.string(),
    status: z.string(),
    problem: z.string(),
    procedure: z.string(),
    source_task_ids: z.catch(z.array(z.string()), []),
  }),
  ({ source_task_ids, ...rest }): Playbook => ({ ...rest, taskIds: source_task_ids }),
);

export const playbooksSchema = rowsOf(playbookSchema);

const threadSchema = converted(
  z.object({
    id: z.string(),
    other_agent: z.string(),
    topic: optional,
    task_id: optional,
    last_message_at: optional,
    last_message_preview: optional,
  }),
  (thread): Thread => ({
    id: thread.id,
    with: thread.other_agent,
    topic: thread.topic,
    taskId: thread.task_id,
    lastMessage: thread.last_message_preview,
    lastMessageAt: toInstant(thread.last_message_at),
  }),
);

export const threadsSchema = z.object({ items: rowsOf(threadSchema) });

export const messageSchema = converted(
  z.object({ id: z.string(), from_agent: z.string(), content: z.string(), created_at: z.string() }),
  ({ id, from_agent, content, created_at }): ThreadMessage => ({
    id,
    from: from_agent,
    text: content,
    at: toInstant(created_at),
  }),
);

/** Strict, since a message left out could be the one that opened the thread. */
export const messagesSchema = z.object({ items: z.array(messageSchema), has_more: z.boolean() });

const hitSchema = converted(
  z.object({
    content: z.string(),
    source: z.string(),
    score: z.number(),
    metadata: lenient(z.object({ task_id: optional })),
  }),
  ({ content, source, score, metadata }): KnowledgeHit => ({
    text: content,
    origin: source,
    score,
    taskId: metadata?.task_id,
  }),
);

export const knowledgeSchema = z.object({ results: rowsOf(hitSchema) });
