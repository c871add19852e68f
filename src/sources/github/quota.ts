import type { Clock } from "../../pacing/clock";
import type { Http } from "../http/http";
import { tryAgain, waitUntil } from "../http/retry-after";
import { SourceError } from "../source";

/** What is left of the hour's requests, as the last reply told it. */
export class Quota {
  private last: { spare: number; until: number } | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly advice: string,
  ) {}

  watching(http: Http): Http {
    return async (request) => {
      const reply = await http(request);
      const told = (name: string): number => Number(reply.headers[`x-ratelimit-${name}`]);
      // The reserve is for the next reads of the issues, and for the token's other users.
      const spare = told("remaining") - Math.max(20, told("limit") / 10);
      const now = this.clock.now();
      if (!Number.isNaN(spare))
        this.last = { spare, until: now + waitUntil(told("reset") * 1000, reply, now) };
      return reply;
    };
  }

  /** Throws a `SourceError` when so many requests would cut into the reserve. */
  spare(requests: number): void {
    const waitMs = (this.last?.until ?? 0) - this.clock.now();
    if (this.last && waitMs > 0 && requests > this.last.spare)
      throw new SourceError(
        `Too little of GitHub's rate limit is left. ${this.advice || tryAgain(waitMs)}`,
      );
  }
}
