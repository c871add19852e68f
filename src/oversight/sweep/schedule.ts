import * as z from "zod/mini";
import type { Settings } from "../../sync/settings";
import { day, hour } from "../source-history";

/** The hours between sweeps. 0 is never. */
export function sweepHoursOf({ sweepHours }: Settings): number {
  return z.number().check(z.minimum(0)).safeParse(sweepHours).data ?? 6;
}

export type SweepTrigger = "schedule" | "alert";

export interface SweepTiming {
  trigger: SweepTrigger;
  now: number;
  everyHours: number;
  /** When the last sweep began, whatever started it. */
  lastRunAt?: number;
}

export interface Activity {
  /** Some task is not as the last sweep saw it. */
  changed: boolean;
  /** The latest change to any task, where the sources have dates. */
  latestAt?: number;
}

/** An alert brings a sweep forward, but a burst of them brings only one. */
const alertGap = hour / 2;
/** Long enough that Friday's work is still swept after a few days away. */
const recentFor = 7 * day;

/** Why no sweep may start now, if the time alone rules one out. */
export function throttled(timing: SweepTiming): "off" | "too-soon" | undefined {
  const { trigger, now, everyHours, lastRunAt = -Infinity } = timing;
  if (!(everyHours > 0)) return "off";
  const gap = Math.min(everyHours * hour, trigger === "alert" ? alertGap : Infinity);
  // A clock that was set back must not hold sweeps up until it has caught up.
  return Math.abs(now - lastRunAt) < gap ? "too-soon" : undefined;
}

export function isRecent(
  { changed, latestAt }: Activity,
  { now, everyHours }: SweepTiming,
): boolean {
  return changed && now - (latestAt ?? now) <= Math.max(recentFor, everyHours * hour);
}
