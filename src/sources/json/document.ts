import type * as z from "zod/mini";
import type { Task } from "../../tasks/task";
import { compareText } from "../../values/order";
import { checked } from "../../values/schemas";
import { listOf } from "../../wording/phrases";
import { idOf, linkCounter, wrongField } from "../fields";
import { SourceError, type Reading } from "../source";
import { documentSchema, taskSchema } from "./form";

/** Keys that are ids or dates would otherwise be collected by the million. */
const mostUnknownKeys = 1000;

export function readDocument(json: unknown, name: string): Reading {
  const { tasks: records, exportedAt } = checkedDocument(json, name);
  const tasks = new Map<string, Task>();
  const unreadable: Reading["unreadable"] = [];
  const repeated = new Set<string>();
  const unknown = new Set<string>();
  const countLinks = linkCounter(name);
  records.forEach((record, at) => {
    const parsed = checked(taskSchema, record);
    if (!parsed.success) {
      const id = idOf(record);
      const which = id === undefined ? `entry ${at + 1}` : `task ${id}`;
      const message = `${name}, ${which}: ${wrongField(parsed.error)}. Correct it there.`;
      unreadable.push({ id, message });
      return;
    }
    countLinks(parsed.data.links);
    if (tasks.has(parsed.data.id)) repeated.add(parsed.data.id);
    tasks.set(parsed.data.id, toTask(parsed.data));
    addUnknownKeys(record, parsed.data, "", unknown);
  });

  const warnings = [];
  if (repeated.size > 0)
    warnings.push(`${name} repeats the id ${listOf([...repeated], 5)}. The last of each counts.`);
  if (unknown.size > 0) {
    const keys = listOf([...unknown].sort(compareText), 8);
    warnings.push(`${name} has keys that are not read: ${keys}. Check their spelling.`);
  }
  return { tasks: [...tasks.values()], unreadable, warnings, exportedAt };
}

function checkedDocument(json: unknown, name: string): z.infer<typeof documentSchema> {
  const parsed = documentSchema.safeParse(json);
  if (parsed.success) return parsed.data;
  const version: unknown = Reflect.get(Object(json) as object, "version");
  if (typeof version === "number" && version > 1)
    throw new SourceError(`${name} is in version ${version} of the form. Update Task Annals.`);
  const reason = parsed.error.issues[0]?.path.length ? `: ${wrongField(parsed.error)}` : "";
  throw new SourceError(
    `${name} is not a list of tasks${reason}. Write it as {"version": 1, "tasks": [...]}.`,
  );
}

function toTask(task: z.infer<typeof taskSchema>): Task {
  const { description, criteria, notes, comments, ...facts } = task;
  return {
    facts: {
      ...facts,
      status: facts.status ?? facts.state,
      completedAt: facts.state === "completed" ? facts.completedAt : undefined,
    },
    text: { description, criteria, notes, comments },
  };
}

/** A misspelt `parentId` would otherwise flatten a tree without a word. */
function addUnknownKeys(given: unknown, read: unknown, path: string, unknown: Set<string>): void {
  if (typeof given !== "object" || typeof read !== "object" || !given || !read) return;
  for (const [key, value] of Object.entries(given)) {
    const inner = Array.isArray(given) ? path : `${path}${key}.`;
    if (Object.hasOwn(read, key)) addUnknownKeys(value, Reflect.get(read, key), inner, unknown);
    else if (unknown.size < mostUnknownKeys) unknown.add(`"${path}${key}"`);
  }
}
