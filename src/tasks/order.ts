import { compareText } from "../values/order";
import type { TaskFacts } from "./task";

/** Oldest first. Among equals the shorter id leads, which puts `x.2` before `x.10`. */
export function compareTasks(a: TaskFacts, b: TaskFacts): number {
  return (
    compareText(a.createdAt ?? "", b.createdAt ?? "") ||
    a.id.length - b.id.length ||
    compareText(a.id, b.id)
  );
}
