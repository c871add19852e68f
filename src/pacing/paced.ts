import type { Clock } from "./clock";
import { sliceMs } from "./slices";

/** Enough to keep a disk busy, and far below any limit on open files. */
export const filesAtOnce = 16;

/** Works through items a few at a time, and lets the interface draw between slices of work. */
export async function forEachPaced<T>(
  items: Iterable<T>,
  { clock, signal }: { clock: Clock; signal?: AbortSignal },
  work: (item: T) => Promise<void>,
): Promise<void> {
  const waiting = items[Symbol.iterator]();
  let sliceFrom = clock.now();
  let pause: Promise<void> | undefined;
  const worker = async (): Promise<void> => {
    for (let item = waiting.next(); !item.done && !signal?.aborted; item = waiting.next()) {
      await work(item.value);
      if (Math.abs(clock.now() - sliceFrom) < sliceMs) continue;
      pause ??= clock.sleep(0).then(() => {
        sliceFrom = clock.now();
        pause = undefined;
      });
      await pause;
    }
  };
  await Promise.all(Array.from({ length: filesAtOnce }, worker));
}
