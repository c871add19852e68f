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

/** Bars whose ends all lie within this share of the whole look alike. */
export const leastTelling = 0.05;

/** The rows of a timeline. None unless the subtasks' bars tell something that the root's dates do not. */
export function timelineRows({ shown, criticalPath }: FoldedTree): TimelineRow[] {
  const rows = shown
    .map((task) => ({ task, phases: phasesOf(task), isCritical: criticalPath.includes(task) }))
    .filter(({ phases }) => phases.length > 0);
  const { from, to } = extentOf(rows);
  const isInside = (at: number): boolean =>
    Math.min(at - from, to - at) > leastTelling * (to - from);
  const tells = ({ task, phases }: TimelineRow): boolean =>
    task !== shown[0] &&
    phases.some((phase) => [phase.from, phase.to].some(isInside) || phase.kind === "rework");
  const ends = rows.map((row) => extentOf([row]));
  const differ = ends.some((end) => end.to - end.from < (to - from) / 2);
  return rows.some(tells) || (differ && rows.length > 1) ? rows : [];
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
