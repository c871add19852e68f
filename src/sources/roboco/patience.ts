import { DateTime } from "luxon";
import type { HttpReply } from "../http";
import type { Clock } from "../source";

/** RoboCo's guard counts requests by the minute. */
const longestWaitMs = 65_000;
const mostPausesInARow = 6;

/** How long a 429 or a 503 asks us to stay away, if it says. */
export function retryAfterOf({ status, headers }: HttpReply, now: number): number | undefined {
  const asked = headers["retry-after"]?.trim();
  if (!asked || (status !== 429 && status !== 503)) return undefined;
  if (/^\d+(?:\.\d+)?$/.test(asked)) return Number(asked) * 1000;
  const until = DateTime.fromHTTP(asked);
  // The server's own clock, where it shows it, since ours may differ.
  const sent = DateTime.fromHTTP(headers.date ?? "");
  return until.isValid
    ? Math.max(0, until.toMillis() - (sent.isValid ? sent.toMillis() : now))
    : undefined;
}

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
