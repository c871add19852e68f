import * as z from "zod/mini";
import type { Task } from "../../tasks/task";
import { checked } from "../../values/schemas";
import { listOf } from "../../wording/phrases";
import { idOf, linkCounter, refuseIfTooMany, wrongField } from "../fields";
import { SourceError, type Reading } from "../source";
import { defaultTag, entrySchema, idAt, isKnownStatus, toTask, type Place } from "./entry";

const tagSchema = z.object({ tasks: z.array(z.unknown()) });
const parentSchema = z.object({ subtasks: z.array(z.unknown()) });

/** Reads `tasks.json`: its tags, or the one list of the form before tags. */
export function readTags(json: unknown, fileName: string): Reading {
  const tasks = new Map<string, Task>();
  const unreadable: Reading["unreadable"] = [];
  const repeated = new Set<string>();
  let records = 0;
  const countLinks = linkCounter(fileName);

  const readList = (entries: unknown[], place: Place): void => {
    refuseIfTooMany((records += entries.length), "task", fileName);
    entries.forEach((entry, at) => {
      const own = idOf(entry);
      const id = own && idAt(own, place);
      const parsed = checked(entrySchema, entry);
      if (parsed.success) {
        countLinks(parsed.data.dependencies);
        const task = toTask(parsed.data, place);
        if (tasks.has(task.facts.id)) repeated.add(task.facts.id);
        tasks.set(task.facts.id, task);
      } else {
        const which = id ?? `entry ${at + 1} of ${place.tag}/${place.parent ?? ""}`;
        const message = `${fileName}, ${which}: ${wrongField(parsed.error)}. Correct it there.`;
        unreadable.push({ id, message });
      }
      if (own && place.parent === undefined)
        readList(parentSchema.safeParse(entry).data?.subtasks ?? [], { ...place, parent: own });
    });
  };

  for (const [tag, content] of tagsIn(json, fileName)) {
    const entries = tagSchema.safeParse(content).data?.tasks;
    if (entries) readList(entries, { tag });
    else unreadable.push({ message: `${fileName}: the tag "${tag}" has no list of "tasks".` });
  }

  const statuses = new Set([...tasks.values()].map(({ facts }) => facts.status));
  const unknown = [...statuses].flatMap((status) => (isKnownStatus(status) ? [] : [`"${status}"`]));
  const warnings = [];
  if (repeated.size > 0)
    warnings.push(
      `${fileName} repeats ${listOf([...repeated], 5)}. The last of each counts. Give the others new ids.`,
    );
  if (unknown.length > 0)
    warnings.push(
      `Task Master has no status ${listOf(unknown, 5)}, so such tasks count as open. Finished work is "done".`,
    );
  return { tasks: [...tasks.values()], unreadable, warnings };
}

function tagsIn(json: unknown, fileName: string): [string, unknown][] {
  const isTag = (content: unknown): boolean => tagSchema.safeParse(content).success;
  const isObject = typeof json === "object" && json !== null && !Array.isArray(json);
  const entries: [string, unknown][] = isObject ? Object.entries(json) : [];
  const tags = entries.filter(([, content]) => isTag(content));
  // A file that is part way from the old form to tags has both, and the tag is the later copy.
  if (isTag(json))
    return tags.some(([tag]) => tag === defaultTag) ? tags : [[defaultTag, json], ...tags];
  if (tags.length > 0) {
    const meantAsTag = (content: unknown): boolean => "tasks" in Object(content);
    return entries.filter(([, content]) => meantAsTag(content));
  }
  if (isObject && entries.length === 0) return [];
  throw new SourceError(
    `${fileName} is not Task Master's: it has no list of "tasks". Give the project's .taskmaster/tasks/tasks.json.`,
  );
}
