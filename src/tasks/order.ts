import type { TaskFacts } from "./task";

/** By code unit, as `localeCompare` would order notes differently on each device. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Oldest first. Among equals the shorter id leads, which puts `x.2` before `x.10`. */
export function compareTasks(a: TaskFacts, b: TaskFacts): number {
  return (
    compareText(a.createdAt ?? "", b.createdAt ?? "") ||
    a.id.length - b.id.length ||
    compareText(a.id, b.id)
  );
}
