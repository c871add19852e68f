import { withoutInferred } from "./evidence";
import type { TaskFacts } from "./task";

/** Whether one state of a task is known to predate another. */
export function isOlder(facts: TaskFacts, than: TaskFacts): boolean {
  // In a note, the day of creation is typed, and may be corrected.
  const [ours, theirs] = [facts, than].map(
    (one) => one.updatedAt ?? (one.place ? undefined : withoutInferred(one).createdAt),
  );
  if (ours !== theirs) return ours !== undefined && theirs !== undefined && ours < theirs;
  return (facts.touchedAt ?? "") < (than.touchedAt ?? "");
}
