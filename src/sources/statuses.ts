import * as z from "zod/mini";
import { taskFactsSchema, type Task, type TaskFacts } from "../tasks/task";
import { countBy } from "../values/groups";
import { compareText } from "../values/order";
import { count, listOf } from "../wording/phrases";
import { didYouMean } from "../wording/spelling";
import type { Reading } from "./source";

const stateSchema = taskFactsSchema.shape.state;

/** What the user says that some of a tracker's statuses mean. It overrules the source's own rule. */
export const statusMapSchema = z.record(z.string(), stateSchema);
export type StatusMap = z.infer<typeof statusMapSchema>;

/** `Won't do`, `wont_do` and `🚫 WONT DO` are one status. */
export function statusKey(status: string): string {
  return (
    status
      .normalize()
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, "") || status.trim()
  );
}

export function mappedState(map: StatusMap, status: string): TaskFacts["state"] | undefined {
  const key = statusKey(status);
  return Object.entries(map)
    .reverse()
    .find(([word]) => statusKey(word) === key)?.[1];
}

/** Reads lines such as `Shipped = completed`. Throws an error that names the first wrong one. */
export function statusMapFrom(lines: readonly string[]): StatusMap {
  const entries = lines
    .filter((line) => line.trim())
    .map((line) => {
      const parts = line.split("=");
      const state = stateSchema.safeParse(parts.pop()?.trim().toLowerCase()).data;
      const status = parts.join("=").trim();
      if (status && state) return [status, state] as const;
      throw new Error(
        `"${line.trim()}" does not say what a status means. Write the status, "=", and one of completed, cancelled and open, as in "Shipped=completed".`,
      );
    });
  return Object.fromEntries(entries);
}

/** Applies a map to one source's readings. Whatever did not change stays the same object. */
export function statusMapper(map: StatusMap): (reading: Reading) => Reading {
  const known = new WeakMap<Task, Task>();
  let last: { given: Reading; mapped: Reading } | undefined;
  const mapped = (task: Task): Task => {
    if (!known.has(task)) known.set(task, inState(task, mappedState(map, task.facts.status)));
    return known.get(task) ?? task;
  };
  return (given) => {
    if (last?.given !== given) {
      const warnings = [...given.warnings, ...misspellings(map, given)];
      last = { given, mapped: { ...given, tasks: given.tasks.map(mapped), warnings } };
    }
    return last.mapped;
  };
}

function inState(task: Task, state = task.facts.state): Task {
  if (state === task.facts.state) return task;
  const summary = state === "open" ? undefined : task.facts.summary;
  return {
    ...task,
    facts: { ...task.facts, state, summary, completedAt: undefined, reopened: undefined },
  };
}

/** A status that no task has just now is no fault, unless it looks like a slip. */
function misspellings(map: StatusMap, { tasks }: Reading): string[] {
  const statuses = [...new Set(tasks.map(({ facts }) => facts.status))];
  const keys = new Set(statuses.map(statusKey));
  return Object.keys(map).flatMap((word) => {
    const hint = !keys.has(statusKey(word)) && didYouMean(word, statuses);
    return hint ? [`No task has the status "${word}".${hint}`] : [];
  });
}

/** Ends a warning about a status that had to be guessed. */
export function howToMap(status: string, state: TaskFacts["state"]): string {
  return `Say what it means under "Statuses" in the source's settings, or with "--map-status", as in "${status}=${state}".`;
}

/** The warning for statuses, one for each task, that no setting explains. */
export function takenAsOpen(statuses: readonly string[], map: StatusMap): string[] {
  const unmapped = [...countBy(statuses, String)]
    .filter(([status]) => !mappedState(map, status))
    .sort(([a, x], [b, y]) => y - x || compareText(a, b));
  const [first] = unmapped;
  if (!first) return [];
  const named = unmapped.map(([status, amount]) => `"${status}" (${count(amount, "task")})`);
  return [`Taken as open: ${listOf(named, 4)}. ${howToMap(first[0], "completed")}`];
}
