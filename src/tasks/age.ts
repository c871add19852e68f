import { withoutInferred } from "./evidence";
import type { TaskFacts } from "./task";
import { isBareDay, millisOf } from "./time";

const mostZonesApartMs = 26 * 3_600_000;

type Created = Partial<Pick<TaskFacts, "createdAt">>;

/** Whether one state of a task is known to predate another. */
export function isOlder(facts: TaskFacts, than: TaskFacts): boolean {
  // In a note, the day of creation is typed, and may be corrected.
  const [ours, theirs] = [facts, than].map(
    (one) => one.updatedAt ?? (one.place ? undefined : withoutInferred(one).createdAt),
  );
  if (ours === theirs) return (facts.touchedAt ?? "") < (than.touchedAt ?? "");
  if (ours === undefined || theirs === undefined || ours > theirs) return false;
  const isRezoned = createdZonesApart(withoutInferred(facts), withoutInferred(than));
  return !isRezoned || millisOf(theirs) - millisOf(ours) > mostZonesApartMs;
}

/** Whether two times of creation can be one clock time of a table, read in two zones. */
export function createdZonesApart(
  { createdAt: a = "" }: Created,
  { createdAt: b = "" }: Created,
): boolean {
  const apart = Math.abs(millisOf(a) - millisOf(b));
  return (
    apart > 0 &&
    apart <= mostZonesApartMs &&
    apart % 900_000 === 0 &&
    !(isBareDay(a) && isBareDay(b))
  );
}
