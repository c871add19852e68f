import type { Clock } from "../pacing/clock";
import { SourceError } from "../sources/source";
import type { SyncReport } from "./report";

/** How often a poll is replaced by a full pass, which sees what polls cannot. */
const fullPassEveryMs = 10 * 60_000;
const longestBackoffMs = 5 * 60_000;
/** A tracker that asks for longer is asked again after this. */
const longestRetryAfterMs = 60 * 60_000;

export interface Listening {
  sync: (depth: "poll" | "full") => Promise<SyncReport>;
  intervalMs: number;
  clock: Clock;
  signal: AbortSignal;
  onReport: (report: SyncReport) => void;
  onError: (error: unknown, retryInMs: number) => void;
  random?: () => number;
  /** For a source that needs no polls: resolves once something may have changed. */
  changed?: () => Promise<void>;
}

/** Syncs at once and then again and again, until the signal fires. It never rejects. */
export async function listen(listening: Listening): Promise<void> {
  const { clock, signal, intervalMs, changed, random = Math.random } = listening;
  const stopped = (): boolean => signal.aborted;
  let fullPassAt = -Infinity;
  let failures = 0;
  while (!stopped()) {
    let waitMs = intervalMs;
    try {
      // The distance, since the clock can also jump back.
      const sinceFull = Math.abs(clock.now() - fullPassAt);
      const isFull = changed ? sinceFull === Infinity : sinceFull >= fullPassEveryMs;
      const report = await listening.sync(isFull ? "full" : "poll");
      if (isFull) fullPassAt = clock.now();
      failures = 0;
      listening.onReport(report);
    } catch (error) {
      if (stopped()) return;
      const backoff = Math.max(
        intervalMs,
        Math.min(intervalMs * 2 ** ++failures, longestBackoffMs),
      );
      const asked = error instanceof SourceError ? (error.retryAfterMs ?? 0) : 0;
      // Jitter keeps a team's devices from all coming back at once.
      waitMs = Math.max(backoff * (0.5 + random() / 2), Math.min(asked, longestRetryAfterMs));
      listening.onError(error, waitMs);
    }
    await (changed && failures === 0 ? changed() : clock.sleep(waitMs, signal));
  }
}
