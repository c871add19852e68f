import { compareText } from "../values/order";
import type { TaskFacts } from "./task";

/** As a list has them, or else oldest first. Among equals the shorter id leads, which puts `x.2` before `x.10`. */
export function compareTasks(a: TaskFacts, b: TaskFacts): number {
  return (
    (a.place?.order ?? 0) - (b.place?.order ?? 0) ||
    compareText(a.createdAt ?? "", b.createdAt ?? "") ||
    a.id.length - b.id.length ||
    compareText(a.id, b.id)
  );
}
