import { DateTime, Duration, SystemZone } from "luxon";
import { count } from "../wording/phrases";

/** Notes must be the same on every device, so they never use the device's zone or locale. */
const fixed = { zone: "utc", locale: "en-GB", numberingSystem: "latn" } as const;

const alreadyUtc =
  /^(\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d)(?:\.(\d+))?(?:Z|\+00:00)$/;

/**
 * An ISO time as `2026-03-01T09:30:00.000Z`, a form that sorts as text. A time with no zone is
 * taken as UTC. Gives undefined for anything else.
 */
export function toInstant(text: string | null | undefined): string | undefined {
  // Go writes the year 1 for "never".
  if (!text || !/^\s*[1-9]\d{3}-/.test(text)) return undefined;
  // Most times take this path, which is many times faster than a full parse.
  const [, seconds, fraction = ""] = alreadyUtc.exec(text) ?? [];
  if (seconds) return `${seconds}.${fraction.padEnd(3, "0").slice(0, 3)}Z`;
  return DateTime.fromISO(text.trim().replace(" ", "T"), fixed).toISO() ?? undefined;
}

export function millisOf(instant: string): number {
  return Date.parse(instant);
}

/** Whether only its day is known, as of a check box. It is that day in every zone. */
export function isBareDay(instant: string): boolean {
  return instant.endsWith("T00:00:00.000Z");
}

/** `millisOf`, where a bare day begins at the zone's midnight. */
export function millisIn(zone: string, instant: string): number {
  return zone !== "UTC" && isBareDay(instant) ? dayStartIn(zone, instant) : millisOf(instant);
}

const dayStarts = new Map<string, number>();

/** Zone arithmetic is slow, and many tasks share a day. */
function dayStartIn(zone: string, instant: string): number {
  const key = zone + instant;
  const start = dayStarts.get(key) ?? DateTime.fromISO(instant.slice(0, 10), { zone }).toMillis();
  dayStarts.set(key, start);
  return start;
}

/** How long after one time another came, no more exactly than both are known. */
export function formatGap(from: string, to: string): string | undefined {
  const gap = millisOf(to) - millisOf(from);
  if (!isBareDay(from) && !isBareDay(to)) return gap >= 0 ? formatSpan(gap) : undefined;
  const days = (millisOf(to.slice(0, 10)) - millisOf(from.slice(0, 10))) / 86_400_000;
  return days < 0 ? undefined : days === 0 ? "less than a day" : count(days, "day");
}

export function instantAt(millis: number): string | undefined {
  return DateTime.fromMillis(millis, fixed).toISO() ?? undefined;
}

/** `2026-03-01T09:30:00Z` */
export function toWholeSeconds(instant: string): string {
  return `${instant.slice(0, 19)}Z`;
}

/** `2026-03-01 09:30 UTC`, as a task note always has it. Elsewhere give the vault's zone. */
export function formatInstant(instant: string, zone = "UTC"): string {
  return `${timeIn(zone, instant)} ${isBareDay(instant) ? "UTC" : zone}`;
}

/** `2026-03-01 09:30` */
export function timeIn(zone: string, instant: string): string {
  if (zone === "UTC" || isBareDay(instant))
    return `${instant.slice(0, 10)} ${instant.slice(11, 16)}`;
  return DateTime.fromMillis(millisOf(instant), { ...fixed, zone }).toFormat("yyyy-MM-dd HH:mm");
}

export function deviceZone(): string {
  return SystemZone.instance.name;
}

export function dayIn(zone: string, instant: string): string {
  return timeIn(zone, instant).slice(0, 10);
}

/** A length of time in its one most telling unit, such as `3 days`. */
export function formatSpan(millis: number): string {
  const span = Duration.fromMillis(millis);
  if (span.as("minutes") < 1) return "under a minute";
  const unit = span.as("minutes") < 90 ? "minute" : span.as("hours") < 48 ? "hour" : "day";
  const amount = Math.round(span.as(unit));
  return `${amount} ${unit}${amount === 1 ? "" : "s"}`;
}

export function latest(instants: Iterable<string | undefined>): string | undefined {
  let newest: string | undefined;
  for (const instant of instants) if (instant && (!newest || instant > newest)) newest = instant;
  return newest;
}
