import * as z from "zod/mini";
import { withoutControls } from "../../markdown/escape";
import { readFrontMatter } from "../../markdown/front-matter";
import { wordsHashOf } from "../../markdown/word-hashes";
import { hasWords } from "../../markdown/words";
import type { TaskFacts, TaskPlace } from "../../tasks/task";
import { isBareDay, toInstant } from "../../tasks/time";
import { hashOf } from "../../values/hash";
import { headOf, isOurNote, nameOfNote, type SourceNote } from "../files/note-source";
import { statusKey } from "../statuses";
import { isExcluded, isTask, tagsIn, textsIn, type TaskNotesSettings } from "./settings";

/** One task's note, with its links as they are written. */
export interface TaskNoteFile {
  kind: "task";
  facts: TaskFacts & { place: TaskPlace };
  projects: string[];
  blockers: string[];
  /** Of a recurring task, the days that were done or skipped. */
  instances: [day: string, state: TaskFacts["state"]][];
  /** Of the note for one such day, its recurring task. */
  series?: string;
  hasUnknownStatus: boolean;
}

/** `ours` is one of our notes that TaskNotes would take for a task. */
export type NoteKind = TaskNoteFile | { kind: "ours" } | { kind: "broken"; reason: string };

const propertiesSchema = z.record(z.string(), z.unknown());
const blockerSchema = z.object({ uid: z.unknown() });
const timeEntrySchema = z.object({ startTime: z.string() });

export function readTaskNote(
  written: string,
  note: SourceNote,
  settings: TaskNotesSettings,
): NoteKind | undefined {
  if (isExcluded(note.path, settings)) return undefined;
  const text = withoutControls(written);
  const read = readFrontMatter(text);
  if (read.kind === "broken") {
    const isLikely = headOf(text).includes(`\n${settings.fieldMapping.dateCreated}:`);
    return isLikely && !isOurNote(text) ? read : undefined;
  }
  const properties = read.kind === "read" && propertiesSchema.safeParse(read.properties).data;
  if (!properties || !isTask(properties, settings)) return undefined;
  if (isOurNote(text)) return { kind: "ours" };

  type Field = keyof TaskNotesSettings["fieldMapping"];
  const items = (field: Field): unknown[] => [properties[settings.fieldMapping[field]]].flat();
  const all = (field: Field): string[] => textsIn(items(field));
  const one = (field: Field): string | undefined => all(field)[0];
  const daysOf = (field: Field, state: TaskFacts["state"]): TaskNoteFile["instances"] =>
    all(field).flatMap((day) => (toInstant(day) ? [[day.slice(0, 10), state]] : []));

  const status = one("status") ?? settings.defaultTaskStatus;
  const known = settings.customStatuses.find(({ value }) => statusKey(value) === statusKey(status));
  // TaskNotes has no cancelled state, so people add a finished status with such a name.
  const isDropped =
    known?.isSkipped === true || /^(?:cancel|wont|dropped|abandon)/.test(statusKey(status));
  const state = isDropped ? "cancelled" : known?.isCompleted ? "completed" : "open";
  const tags = tagsIn(properties).filter(
    (tag) => tag.toLowerCase() !== settings.taskTag.toLowerCase(),
  );
  const labels = [...tags, ...all("contexts").map((context) => context.replace(/^@?/, "@"))];
  const starts = items("timeEntries").flatMap(
    (entry) => toInstant(timeEntrySchema.safeParse(entry).data?.startTime) ?? [],
  );
  const [id, createdAt] = [idOfNote(note.path), toInstant(one("dateCreated"))];
  const ownText = hasWords(read.body) ? wordsHashOf(read.body) : undefined;
  const anchor = createdAt && !isBareDay(createdAt) ? createdAt : ownText;
  return {
    kind: "task",
    facts: {
      ...{ id, status, state, createdAt },
      title: one("title") ?? nameOfNote(note.path),
      priority: all("priority").find((priority) => priority !== "none"),
      labels: labels.length > 0 ? labels : undefined,
      startedAt: starts.sort()[0],
      completedAt: state === "open" ? undefined : toInstant(one("completedDate")),
      updatedAt: toInstant(one("dateModified")),
      place: { ...note, key: id, anchor, occurrence: one("occurrenceDate")?.slice(0, 10) },
    },
    projects: all("projects"),
    blockers: items("blockedBy").flatMap((item) =>
      textsIn([blockerSchema.safeParse(item).data?.uid ?? item]),
    ),
    instances: [
      ...daysOf("skippedInstances", "cancelled"),
      ...daysOf("completeInstances", "completed"),
    ],
    series: one("recurrenceParent"),
    hasUnknownStatus: !known && !isDropped,
  };
}

export function idOfNote(path: string, day = ""): string {
  return hashOf(`${path.normalize()}\n${day}`);
}
