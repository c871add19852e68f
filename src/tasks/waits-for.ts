import type { TaskFacts } from "./task";

/** The ids that a task itself names as its dependencies, in the order of its links. */
export function idsWaitedFor(facts: TaskFacts | undefined): string[] {
  return facts?.links?.flatMap(({ kind, id }) => (kind === "waits-for" ? [id] : [])) ?? [];
}
