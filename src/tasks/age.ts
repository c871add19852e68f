import type { TaskFacts } from "./task";

/** Whether one state of a task is known to predate another. */
export function isOlder(facts: TaskFacts, than: TaskFacts): boolean {
  const [ours, theirs] = [facts.updatedAt ?? facts.createdAt, than.updatedAt ?? than.createdAt];
  if (ours !== theirs) return ours !== undefined && theirs !== undefined && ours < theirs;
  return (facts.touchedAt ?? "") < (than.touchedAt ?? "");
}
