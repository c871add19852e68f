import type { TaskFacts } from "../../tasks/task";
import { millisOf } from "../../tasks/time";
import type { FoldedTree } from "./fold";

export const phaseMeanings = {
  waiting: "waiting to start",
  work: "work",
  open: "waiting or work, as no start is on record",
  rework: "rework, from the first finding on",
} as const;

/** In milliseconds. Both ends are dates that the source has. */
export interface Phase {
  kind: keyof typeof phaseMeanings;
  from: number;
  to: number;
}

export interface TimelineRow {
  task: TaskFacts;
  phases: Phase[];
  isCritical: boolean;
}

/** A stretch with an end that is unknown, or out of order, is left out. */
export function phasesOf(task: TaskFacts): Phase[] {
  const [created, started, ended] = [
    task.createdAt,
    task.startedAt,
    task.state === "open" ? undefined : task.completedAt,
  ].map(timeOf) as [number, number, number];
  const hasStart = !Number.isNaN(started) && !(started < created) && !(started > ended);
  const began = hasStart ? started : created;
  const sentBack = (task.findings ?? [])
    .map(({ createdAt }) => timeOf(createdAt))
    .filter((at) => at >= began && at < ended)
    .reduce((first, at) => Math.min(first, at), ended);
  const phases: Phase[] = [
    { kind: "waiting", from: created, to: began },
    { kind: hasStart ? "work" : "open", from: began, to: sentBack },
    { kind: "rework", from: sentBack, to: ended },
  ];
  return phases.filter(({ from, to }) => from < to);
}

/** The rows of a timeline. None unless a subtask has dates, as one bar shows nothing. */
export function timelineRows({ shown, criticalPath }: FoldedTree): TimelineRow[] {
  const rows = shown
    .map((task) => ({ task, phases: phasesOf(task), isCritical: criticalPath.includes(task) }))
    .filter(({ phases }) => phases.length > 0);
  return rows.some(({ task }) => task !== shown[0]) ? rows : [];
}

export function phaseKindsIn(rows: readonly TimelineRow[]): Phase["kind"][] {
  const present = new Set(rows.flatMap(({ phases }) => phases.map(({ kind }) => kind)));
  return (Object.keys(phaseMeanings) as Phase["kind"][]).filter((kind) => present.has(kind));
}

export function extentOf(rows: readonly TimelineRow[]): { from: number; to: number } {
  const times = rows.flatMap(({ phases }) => phases.flatMap(({ from, to }) => [from, to]));
  return { from: Math.min(...times), to: Math.max(...times) };
}

function timeOf(instant: string | undefined): number {
  return instant === undefined ? NaN : millisOf(instant);
}
