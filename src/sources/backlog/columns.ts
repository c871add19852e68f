import type { TaskFacts } from "../../tasks/task";
import { howToMap, mappedState, statusKey, type StatusMap } from "../statuses";

const cancelled =
  /^(?:cancell?ed|w(?:on|illno)t(?:do|fix)|notplanned|notdoing|abandoned|dropped|discarded|rejected|declined|obsolete|duplicate|superseded|invalid)$/;
const unfinished =
  /^(?:todo|open|draft|backlog|inprogress|doing|(?:in)?review|blocked|onhold|waiting|paused|parked|deferred|postponed|later|someday|icebox|ideas?)$/;
const finished = /^(?:done|completed?|finished|closed|shipped|released|deployed|merged)$/;

export interface Columns {
  stateOf: (status: string) => TaskFacts["state"];
  /** Says so when one of these statuses counts as completed on no more than a guess. */
  warningsFor: (statuses: readonly string[]) => string[];
}

/**
 * Backlog.md takes its last column for the finished one, but boards put "Cancelled" or "Blocked"
 * there too. So "Done" is completed, and so is the last column whose name does not say otherwise.
 */
export function columnsOf(names: readonly string[], map: StatusMap): Columns {
  const stated = (status: string): TaskFacts["state"] | undefined => {
    const key = statusKey(status);
    const named = key === "done" ? "completed" : cancelled.test(key) ? "cancelled" : undefined;
    return mappedState(map, status) ?? named;
  };
  const doneAt = names.map(statusKey).indexOf("done");
  const later = names.slice(doneAt + 1);
  const last = later
    .filter((name) => (stated(name) ?? "completed") === "completed" && !says(unfinished, name))
    .at(-1);
  const completed = later.filter((name) => name === last || (doneAt >= 0 && says(finished, name)));
  const keys = new Set(completed.map(statusKey));
  const stateOf: Columns["stateOf"] = (status) =>
    stated(status) ?? (keys.has(statusKey(status)) ? "completed" : "open");
  const followsBacklog =
    last === names.at(-1) && names.slice(0, -1).every((name) => stateOf(name) !== "completed");
  return {
    stateOf,
    warningsFor(statuses) {
      if (!last || followsBacklog || stated(last) || says(finished, last)) return [];
      if (!statuses.map(statusKey).includes(statusKey(last))) return [];
      return [
        `The column "${last}" counts as completed, by its place on the board alone. ${howToMap(last, "completed")}`,
      ];
    },
  };
}

function says(words: RegExp, name: string): boolean {
  return words.test(statusKey(name));
}
