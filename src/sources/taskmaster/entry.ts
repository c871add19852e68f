import * as z from "zod/mini";
import type { Task, TaskFacts, TaskText } from "../../tasks/task";
import { toInstant } from "../../tasks/time";
import { lenient } from "../../values/schemas";
import { anyId, notesOf, text } from "../fields";

export const defaultTag = "master";

/** A task or a subtask. Its `parentId` is often the word "undefined", so only the nesting counts. */
export const entrySchema = z.object({
  id: anyId,
  title: text,
  description: text,
  details: text,
  testStrategy: text,
  acceptanceCriteria: z.catch(z.union([text, z.array(z.string())]), undefined),
  tags: lenient(z.array(z.string())),
  status: text,
  priority: text,
  assignee: z.catch(text, undefined),
  createdAt: text,
  updatedAt: text,
  dependencies: z.nullish(z.array(anyId)),
  subtasks: z.nullish(z.array(z.unknown())),
});

/** Ids restart in each tag and under each parent. */
export interface Place {
  tag: string;
  parent?: string;
}

const states = new Map<string, TaskFacts["state"]>([
  ["done", "completed"],
  ["completed", "completed"],
  ["cancelled", "cancelled"],
  ["pending", "open"],
  ["in-progress", "open"],
  ["review", "open"],
  ["blocked", "open"],
  ["deferred", "open"],
]);

export function isKnownStatus(status: string): boolean {
  return states.has(status.toLowerCase());
}

/** `master/5.3`. Under a parent, `3` means a sibling and `5.3` is whole already. */
export function idAt(id: string, { tag, parent }: Place): string {
  return `${tag}/${parent === undefined || id.includes(".") ? id : `${parent}.${id}`}`;
}

/** Task Master takes a subtask's bare number for a sibling only below 100. */
function dependencyAt(id: string, place: Place): string {
  return idAt(id, Number(id) >= 100 ? { tag: place.tag } : place);
}

export function toTask(entry: z.infer<typeof entrySchema>, place: Place): Task {
  const { tag, parent } = place;
  const criteria = entry.acceptanceCriteria;
  const status = entry.status?.trim() ?? "pending";
  const { details, updates } = splitDetails(entry.details ?? "");
  return {
    facts: {
      id: idAt(entry.id, place),
      title: entry.title ?? "Untitled",
      status,
      state: states.get(status.toLowerCase()) ?? "open",
      parentId: parent && idAt(parent, { tag }),
      project: tag === defaultTag ? undefined : tag,
      priority: entry.priority,
      assignee: entry.assignee,
      labels: entry.tags,
      createdAt: toInstant(entry.createdAt),
      updatedAt: toInstant(entry.updatedAt),
      links: entry.dependencies?.map((id) => ({ kind: "waits-for", id: dependencyAt(id, place) })),
    },
    text: {
      description: entry.description,
      criteria: Array.isArray(criteria)
        ? criteria.map((item) => `- ${item}`).join("\n") || undefined
        : criteria,
      notes: notesOf({ Details: details, "Test strategy": entry.testStrategy }),
      comments: updates,
    },
  };
}

/** Progress is logged inside the details, between `<info added on TIME>` and its closing tag. */
function splitDetails(written: string): { details: string; updates: TaskText["comments"] } {
  const [plan = "", ...parts] = written.split(/<(\/?)info added on ([^<>\n]{1,40})>/);
  const details = [plan];
  const updates: TaskText["comments"] = [];
  for (let at = 0; at < parts.length; at += 3) {
    const [isClosing, time, said = ""] = parts.slice(at, at + 3);
    if (isClosing) details.push(said);
    else if (said.trim()) updates.push({ at: toInstant(time), text: said.trim() });
  }
  const paragraphs = details.map((part) => part.trim()).filter(Boolean);
  return { details: paragraphs.join("\n\n"), updates };
}
