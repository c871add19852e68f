import { oneLine } from "../markdown/escape";
import type { Finding } from "../tasks/finding";
import type { TaskFacts } from "../tasks/task";
import type { TaskNote } from "./catalog";

/** A note that holds its task's facts. Open work straight from a source has an empty path. */
export type Noted = TaskNote & { facts: TaskFacts };

export type RootNote = Noted & { root: NonNullable<TaskNote["root"]> };

export interface NotedFinding {
  finding: Finding;
  note: Noted;
}

export function isNoted(note: TaskNote): note is Noted {
  return note.facts !== undefined;
}

export function isRootNote(note: TaskNote): note is RootNote {
  return isNoted(note) && note.root !== undefined;
}

export function dateOf({ facts }: Noted): string | undefined {
  return facts.completedAt ?? facts.createdAt;
}

/** As with folders, a task with no project goes under its source's name. */
export function projectOf({ source, facts }: Noted): string {
  return oneLine(facts.project ?? "") || source;
}

/** Who did the work, or was assigned it. A finished task is often assigned to its last reviewer. */
export function peopleOn({ authors = [], assignee = "" }: TaskFacts): string[] {
  return [...authors, assignee].map(oneLine).filter(Boolean);
}
