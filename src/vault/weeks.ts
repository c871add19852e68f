import { DateTime } from "luxon";

/** An ISO week: Monday to Sunday in one zone, so 167 or 169 hours long when the clocks change. */
export interface Week {
  /** Such as `2026-W01`. It sorts as text. */
  key: string;
  /** Its Monday and its Sunday, as ISO dates. */
  firstDay: string;
  lastDay: string;
  /** In milliseconds. `to` is the first instant of the next week. */
  from: number;
  to: number;
}

export function weekAt(millis: number, zone: string): Week {
  const monday = DateTime.fromMillis(millis, { zone }).startOf("week");
  if (!monday.isValid) {
    throw new Error(`"${zone}" is not a time zone. Use a name such as Europe/Lisbon, or UTC.`);
  }
  return {
    key: monday.toISOWeekDate().slice(0, -2),
    firstDay: monday.toISODate(),
    lastDay: monday.plus({ days: 6 }).toISODate(),
    from: monday.toMillis(),
    // Where the clocks skip midnight, this Monday began at 01:00 and the next one does not.
    to: monday.plus({ weeks: 1 }).startOf("day").toMillis(),
  };
}

/** `weekAt` for many instants: zone arithmetic is slow, so each week is worked out once. */
export function weekFinder(zone: string): (millis: number) => Week {
  const nearby = new Map<number, Week[]>();
  return (millis) => {
    const bucket = Math.floor(millis / (7 * 86_400_000));
    const candidates = nearby.get(bucket) ?? [];
    const known = candidates.find(({ from, to }) => from <= millis && millis < to);
    if (known) return known;
    const week = weekAt(millis, zone);
    for (const key of [bucket - 1, bucket, bucket + 1]) {
      nearby.set(key, [...(nearby.get(key) ?? []), week]);
    }
    return week;
  };
}
