import type { TaskFacts } from "./task";

/**
 * How often a task was sent back: the tracker's own count, or the latest round of its findings
 * where that is higher. Not every tracker keeps a count.
 */
export function reworkRounds({ bounces = 0, findings = [] }: TaskFacts): number {
  return findings.reduce((most, { round = 0 }) => Math.max(most, round), bounces);
}
