import type { Clock } from "../../pacing/clock";
import type { HttpReply } from "../http/http";
import { retryAfterOf } from "../http/retry-after";

/** RoboCo's guard counts requests by the minute. */
const longestWaitMs = 65_000;
const mostPausesInARow = 6;

/** Waits out rate limits for all requests together, for as long as waiting leads to answers. */
export class Patience {
  pause: Promise<void> | undefined;
  pauses = 0;
  private inARow = 0;
  private waitedMs = 0;
  private wasAnswered = false;

  constructor(private readonly clock: Clock) {}

  renew(): void {
    this.reward();
    this.wasAnswered = false;
  }

  reward(): void {
    this.inARow = this.waitedMs = 0;
    this.wasAnswered = true;
  }

  /** Whether to send the request again, after `pause`. */
  endures(reply: HttpReply, pausesBefore: number, signal: AbortSignal | undefined): boolean {
    // A 429 that names no time is worth a guess only when our own requests have led to it.
    const guess = reply.status === 429 && this.wasAnswered ? 1000 * 2 ** this.inARow : undefined;
    const waitMs = retryAfterOf(reply, this.clock.now()) ?? guess;
    if (waitMs === undefined || waitMs > longestWaitMs) return false;
    if (this.pauses > pausesBefore) return true;
    if (this.inARow === mostPausesInARow || this.waitedMs + waitMs > longestWaitMs) return false;
    this.pauses++;
    this.inARow++;
    this.waitedMs += waitMs;
    this.pause = this.clock.sleep(Math.max(waitMs, 100), signal);
    return true;
  }
}
