import * as z from "zod/mini";
import type { Clock } from "../../pacing/clock";
import { urlOf } from "../http/address";
import { StatusError } from "../http/failures";
import type { HttpReply } from "../http/http";
import type { Answer, Asking, JsonApi } from "../http/json-api";
import { retryAfterOf, tryAgain, waitUntil } from "../http/retry-after";
import { SourceError } from "../source";
import type { Quota } from "./quota";

export const pageSize = 100;
/** GitHub gives no more of a repository's comments or events in one list. */
export const mostPages = 300;

export interface PageAsking extends Asking {
  /** The issues can do without the answer, so it is not worth the last of the quota. */
  isOptional?: boolean;
}

/** A limit answers 403 or 429, and says how long it lasts in one of two ways, or not at all. */
export function limitWaitOf(reply: HttpReply, now: number): number | undefined {
  const { status, headers, text } = reply;
  const asked = retryAfterOf(reply, now);
  if (asked !== undefined || (status !== 403 && status !== 429)) return asked;
  const reset = Number(headers["x-ratelimit-reset"]);
  if (headers["x-ratelimit-remaining"] === "0" && reset > 0)
    return waitUntil(reset * 1000, reply, now) + 1000;
  return status === 429 || /rate limit/i.test(text) ? 60_000 : undefined;
}

/** Reads GitHub's lists one request at a time, and spends as little of the quota as it can. */
export class Pages {
  private readonly answers = new Map<string, Answer<unknown>>();
  /** What this pass has read. It outlives a rate limit, so the next try goes on from there. */
  private readonly current = new Set<string>();
  private limit: { from: number; until: number } | undefined;

  constructor(
    private readonly api: JsonApi,
    private readonly clock: Clock,
    readonly quota: Quota,
  ) {}

  /** Runs one read. After a full one, the pages that it did not need are forgotten. */
  async pass<T>(isFull: boolean, read: () => Promise<T>): Promise<T> {
    const now = this.clock.now();
    // GitHub may ban a client that goes on asking.
    if (this.limit && now >= this.limit.from && now < this.limit.until) {
      const waitMs = this.limit.until - now;
      throw new SourceError(`GitHub is limiting requests. ${tryAgain(waitMs)}`, waitMs);
    }
    this.limit = undefined;
    try {
      const result = await read();
      for (const url of isFull ? this.answers.keys() : [])
        if (!this.current.has(url)) this.answers.delete(url);
      this.current.clear();
      return result;
    } catch (error) {
      if (waitIn(error) === undefined) this.current.clear();
      throw error;
    }
  }

  /** Stops early when the items so far are enough. */
  async all<T>(
    url: string,
    item: z.ZodMiniType<T>,
    asking: PageAsking,
    isEnough?: (items: T[], pages: number) => boolean,
  ): Promise<T[]> {
    const items: T[] = [];
    const visited = new Set<string>();
    let next: string | undefined = `${url}${url.includes("?") ? "&" : "?"}per_page=${pageSize}`;
    while (next !== undefined && !isEnough?.(items, visited.size)) {
      if (visited.has(next))
        throw new SourceError("GitHub's pages lead in a circle. Check any proxy in between.");
      visited.add(next);
      const page: Answer<T[]> = await this.one(next, z.array(item), asking);
      for (const item of page.value) items.push(item);
      next = nextOf(page, next);
    }
    return items;
  }

  async one<T>(url: string, schema: z.ZodMiniType<T>, asking: PageAsking): Promise<Answer<T>> {
    // An address is always read with the same schema.
    const known = this.answers.get(url) as Answer<T> | undefined;
    if (known && this.current.has(url)) return known;
    if (asking.isOptional) this.quota.spare(1);
    // A full last page keeps its ETag when another page begins behind it.
    const mayHaveGrown =
      Array.isArray(known?.value) && known.value.length >= pageSize && !nextOf(known, url);
    const answer = await this.api
      .get(url, schema, asking, mayHaveGrown ? undefined : known)
      .catch((error: unknown) => {
        const [from, waitMs] = [this.clock.now(), waitIn(error)];
        if (waitMs !== undefined) this.limit = { from, until: from + waitMs };
        throw error;
      });
    this.answers.set(url, answer);
    this.current.add(url);
    return answer;
  }
}

function waitIn(error: unknown): number | undefined {
  return error instanceof StatusError ? error.retryAfterMs : undefined;
}

function nextOf({ headers }: Answer<unknown>, url: string): string | undefined {
  const target = /<([^<>]+)>\s*;\s*rel="?next\b/.exec(headers.link ?? "")?.[1];
  return target && (urlOf(target, url)?.href ?? target);
}
