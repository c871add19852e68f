import type { Clock } from "./clock";

/** Several kinds of work may each take a slice before the interface draws, and 50 ms would show. */
export const sliceMs = 10;

/** Work that never waits, and yields wherever it could give way. */
export type Steps<Result> = Generator<void, Result, void>;

export function atOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Lets the interface draw between slices of the work. */
export async function inSlices<Result>(steps: Steps<Result>, clock: Clock): Promise<Result> {
  let sliceFrom = clock.now();
  let wasLong = false;
  let step = steps.next();
  for (; !step.done; step = steps.next()) {
    if (Math.abs(clock.now() - sliceFrom) < sliceMs) continue;
    await clock.sleep(0);
    [sliceFrom, wasLong] = [clock.now(), true];
  }
  // What follows long work is likely long too, so it gets a whole slice.
  if (wasLong) await clock.sleep(0);
  return step.value;
}

export function* stepThrough<T>(items: Iterable<T>, work: (item: T) => void): Steps<void> {
  for (const item of items) {
    work(item);
    yield;
  }
}

export function forEachInSlices<T>(
  items: Iterable<T>,
  clock: Clock,
  work: (item: T) => void,
): Promise<void> {
  return inSlices(stepThrough(items, work), clock);
}

export async function filterInSlices<T>(
  items: Iterable<T>,
  clock: Clock,
  isWanted: (item: T) => boolean,
): Promise<T[]> {
  const wanted: T[] = [];
  await forEachInSlices(items, clock, (item) => isWanted(item) && wanted.push(item));
  return wanted;
}
