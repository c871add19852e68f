import type { Clock } from "./clock";
import { inLanes } from "./lanes";
import { sliceMs } from "./slices";

/** Enough to keep a disk busy, and far below any limit on open files. */
export const filesAtOnce = 16;

/** Works through items a few at a time, and lets the interface draw between slices of work. */
export async function forEachPaced<T>(
  items: Iterable<T>,
  { clock, signal }: { clock: Clock; signal?: AbortSignal },
  work: (item: T) => Promise<void>,
): Promise<void> {
  let sliceFrom = clock.now();
  let pause: Promise<void> | undefined;
  const isStopped = (): boolean => signal?.aborted === true;
  const isSliceOver = (): boolean => Math.abs(clock.now() - sliceFrom) >= sliceMs;
  await inLanes(items, filesAtOnce, isStopped, async (item) => {
    // All lanes wake together, so each looks again. A clock that races must not hold one for ever.
    for (let waits = 0; waits < filesAtOnce && isSliceOver(); waits++) {
      await (pause ??= clock.sleep(0).then(() => {
        sliceFrom = clock.now();
        pause = undefined;
      }));
    }
    if (!isStopped()) await work(item);
  });
}
