import type { Clock } from "../../pacing/clock";

export const windowClock: Clock = {
  now: () => Date.now(),
  sleep: (millis, signal) =>
    new Promise((resolve) => {
      if (millis <= 0 || signal?.aborted) {
        nextTask(resolve);
        return;
      }
      const wake = (): void => {
        window.clearTimeout(timer);
        signal?.removeEventListener("abort", wake);
        resolve();
      };
      // A longer delay would overflow, and fire at once.
      const timer = window.setTimeout(wake, Math.min(millis, 2 ** 31 - 1));
      signal?.addEventListener("abort", wake);
    }),
};

/** A timer would wait a second or more while the window is hidden. */
function nextTask(callback: () => void): void {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    callback();
  };
  port2.postMessage(null);
}

/** For work that cannot be stopped: when time runs out or the signal fires, its result is dropped. */
export async function within<T>(
  work: Promise<T>,
  millis: number,
  signal?: AbortSignal,
): Promise<T> {
  const waiting = new AbortController();
  const stop = (): void => waiting.abort();
  if (signal?.aborted) stop();
  signal?.addEventListener("abort", stop);
  const late = windowClock.sleep(millis, waiting.signal).then(() => {
    throw new Error(
      signal?.aborted ? "it was stopped" : `there was no whole reply within ${millis / 1000} s`,
    );
  });
  try {
    return await Promise.race([work, late]);
  } finally {
    signal?.removeEventListener("abort", stop);
    stop();
  }
}
