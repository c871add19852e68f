import * as z from "zod/mini";
import type { Task } from "../../tasks/task";
import { checked } from "../../values/schemas";
import { listOf } from "../../wording/phrases";
import { idOf, linkCounter, refuseIfTooMany, wrongField } from "../fields";
import { SourceError, type Reading } from "../source";
import { howToMap, mappedState, type StatusMap } from "../statuses";
import { defaultTag, entrySchema, idAt, isKnownStatus, toTask, type Place } from "./entry";

const tagSchema = z.object({ tasks: z.array(z.unknown()) });
const parentSchema = z.object({ subtasks: z.array(z.unknown()) });

/** Reads `tasks.json`: its tags, or the one list of the form before tags. */
export function readTags(json: unknown, fileName: string, map: StatusMap = {}): Reading {
  const tasks = new Map<string, Task>();
  const unreadable: Reading["unreadable"] = [];
  const repeated = new Set<string>();
  const tooDeep: string[] = [];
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
      const subtasks = parentSchema.safeParse(entry).data?.subtasks ?? [];
      if (!id || subtasks.length === 0) return;
      if (place.parent === undefined) readList(subtasks, { ...place, parent: own });
      else tooDeep.push(id);
    });
  };

  for (const [tag, content] of tagsIn(json, fileName)) {
    const entries = tagSchema.safeParse(content).data?.tasks;
    if (entries) readList(entries, { tag });
    else unreadable.push({ message: `${fileName}: the tag "${tag}" has no list of "tasks".` });
  }

  const statuses = new Set([...tasks.values()].map(({ facts }) => facts.status));
  const unknown = [...statuses].filter((one) => !isKnownStatus(one) && !mappedState(map, one));
  const warnings = [];
  if (tooDeep.length > 0)
    warnings.push(
      `${fileName} has a third level of tasks under ${listOf(tooDeep, 5)}, which is not read: Task Master itself has only tasks and subtasks. Move them up a level.`,
    );
  if (repeated.size > 0)
    warnings.push(
      `${fileName} repeats ${listOf([...repeated], 5)}. The last of each counts. Give the others new ids.`,
    );
  if (unknown[0] !== undefined)
    warnings.push(
      `Task Master has no status ${listOf(
        unknown.map((one) => `"${one}"`),
        5,
      )}, so such tasks count as open. ${howToMap(unknown[0], "completed")}`,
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
