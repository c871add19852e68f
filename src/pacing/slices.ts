import type { Clock } from "./clock";

/** Several kinds of work may each take a slice before the interface draws, and 50 ms would show. */
export const sliceMs = 10;

/** For work that never waits, and so would hold the interface until it ends. */
export async function forEachInSlices<T>(
  items: Iterable<T>,
  clock: Clock,
  work: (item: T) => void,
): Promise<void> {
  let sliceFrom = clock.now();
  let wasLong = false;
  for (const item of items) {
    work(item);
    if (Math.abs(clock.now() - sliceFrom) < sliceMs) continue;
    await clock.sleep(0);
    [sliceFrom, wasLong] = [clock.now(), true];
  }
  // What follows long work is likely long too, so it gets a whole slice.
  if (wasLong) await clock.sleep(0);
}
