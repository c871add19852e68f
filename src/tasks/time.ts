import { DateTime, Duration, SystemZone } from "luxon";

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

export function instantAt(millis: number): string | undefined {
  return DateTime.fromMillis(millis, fixed).toISO() ?? undefined;
}

/** `2026-03-01T09:30:00Z` */
export function toWholeSeconds(instant: string): string {
  return `${instant.slice(0, 19)}Z`;
}

/** `2026-03-01 09:30 UTC`, as a task note always has it. Elsewhere give the vault's zone. */
export function formatInstant(instant: string, zone = "UTC"): string {
  return `${timeIn(zone, instant)} ${zone}`;
}

/** `2026-03-01 09:30` */
export function timeIn(zone: string, instant: string): string {
  if (zone === "UTC") return `${instant.slice(0, 10)} ${instant.slice(11, 16)}`;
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
