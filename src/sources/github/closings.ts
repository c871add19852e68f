import * as z from "zod/mini";
import type { Commit } from "../../tasks/task";
import { latest } from "../../tasks/time";
import { isSame } from "../../values/equality";
import { groupBy } from "../../values/groups";
import { count } from "../../wording/phrases";
import { unless } from "../http/failures";
import { SourceError, type ReadRequest } from "../source";
import { Events } from "./events";
import { numbersClosedBy } from "./keywords";
import { commentsSince, order } from "./lists";
import { pageSize, type PageAsking, type Pages } from "./pages";
import { closesOf, madeClose, mergedBefore, reopeningsIn, type Close } from "./ties";
import {
  commitSchema,
  keyOf,
  mergeSchema,
  reviewCommentSchema,
  type Entry,
  type Issue,
  type Merge,
  type Pull,
  type ReviewComment,
} from "./wire";

/** How an issue came to be closed, each time that it was. */
export interface Closing {
  issue: Issue;
  /** Oldest first. */
  pulls: Pull[];
  /** The latest change to a pull request that is among these, or would be after an edit. */
  touchedAt?: string;
  /** What takes further requests. Absent when they could not be made. */
  further?: { reopenings: number; commits: Commit[]; reviews: ReviewComment[] };
}

interface Pass {
  asking: PageAsking;
  near: (close: Close) => Pull[];
  /** By a pull request's number. */
  reviews: Map<string, ReviewComment[]>;
  /** About how long the list of pull requests is. */
  pullPages: number;
}

/** Reads the closings of a repository's issues, as far as the quota and the token allow. */
export class Closings {
  private last = new Map<string, Closing>();
  private readonly events: Events;
  private reviews = new Map<number, ReviewComment>();
  /** Merges and commits never change. A commit that is gone is undefined. */
  private readonly merges = new Map<number, Merge>();
  private readonly commits = new Map<string, Commit | undefined>();

  constructor(
    private readonly url: string,
    private readonly pages: Pages,
  ) {
    this.events = new Events(url, pages);
  }

  /** By each issue's key. */
  async read(
    entries: readonly Entry[],
    request: ReadRequest,
  ): Promise<{ closings: Map<string, Closing>; warnings: string[] }> {
    const issues = entries.flatMap(({ issue }) => issue ?? []).sort((a, b) => b.number - a.number);
    const near = mergedBefore(entries.flatMap(({ pull }) => pull ?? []));
    const closings = new Map<string, Closing>();
    let cause = "";
    try {
      const asking = { signal: request.signal, isOptional: true };
      await this.events.refresh(entries.length, asking);
      // A token that is refused this may not have been shown the pull requests either.
      const reviews = await this.readReviews(request.depth === "full", asking);
      const pass = {
        asking,
        near,
        reviews,
        pullPages: (entries.length - issues.length) / pageSize,
      };
      for (const issue of issues) closings.set(keyOf(issue), await this.whole(issue, pass));
    } catch (error) {
      if (!(error instanceof SourceError) || request.signal?.aborted) throw error;
      cause = error.message;
    }
    for (const issue of issues.slice(closings.size)) {
      const last = this.last.get(keyOf(issue));
      closings.set(
        keyOf(issue),
        last?.further && isSame(last.issue, issue) ? last : partial(issue, near),
      );
    }
    this.last = closings;
    const unread = [...closings.values()].filter(({ further }) => !further).length;
    const warning = `Reopenings, commits and review threads were not read for ${count(unread, "issue")}, so notes that a complete sync wrote for them stay as they are. ${cause}`;
    return { closings, warnings: unread > 0 ? [warning] : [] };
  }

  private async readReviews(isFull: boolean, asking: PageAsking): Promise<Pass["reviews"]> {
    const known = isFull ? new Map<number, ReviewComment>() : this.reviews;
    const url = `${this.url}/pulls/comments`;
    this.reviews = await commentsSince(known, this.pages, url, reviewCommentSchema, asking);
    return groupBy(this.reviews.values(), ({ pull_request_url: of }) => of.replace(/.*\//, ""));
  }

  private async whole(issue: Issue, pass: Pass): Promise<Closing> {
    const wasClosed = issue.state === "closed" || issue.state_reason === "reopened";
    const events = wasClosed ? await this.events.of(issue, pass.asking) : [];
    const closes = closesOf(issue, events);
    const pulls = new Set<Pull>();
    const hashes = new Set(closes.flatMap(({ hash }) => hash ?? []));
    for (const close of closes) {
      for (const pull of pass.near(close)) {
        if (!close.hash && !numbersClosedBy(pull).includes(issue.number)) continue;
        const merge = await this.merge(pull.number, pass);
        if (!madeClose(pull, merge, issue, close)) continue;
        pulls.add(pull);
        if (merge?.merge_commit_sha) hashes.add(merge.merge_commit_sha);
      }
    }
    const commits = [];
    for (const hash of hashes) commits.push((await this.commit(hash, pass.asking)) ?? []);
    const reviews = [...pulls].flatMap(({ number }) => pass.reviews.get(String(number)) ?? []);
    return {
      issue,
      pulls: [...pulls],
      touchedAt: latest(closes.flatMap(pass.near).map(({ updated_at }) => updated_at)),
      further: { reopenings: reopeningsIn(events), commits: commits.flat(), reviews },
    };
  }

  /** Asks for one at a time, until that has cost as much as the whole list does. */
  private async merge(number: number, { asking, pullPages }: Pass): Promise<Merge | undefined> {
    if (!this.merges.has(number) && this.merges.size === Math.ceil(pullPages)) {
      const listed = await this.pages.all(
        `${this.url}/pulls?state=closed&${order}`,
        mergeSchema,
        asking,
      );
      for (const merge of listed) if (merge.merged_at) this.merges.set(merge.number, merge);
    }
    const merge =
      this.merges.get(number) ??
      (await this.pages.one(`${this.url}/pulls/${number}`, mergeSchema, asking).catch(unless(404)))
        ?.value;
    if (merge) this.merges.set(number, merge);
    return merge;
  }

  /** Comes with its ancestors, which are likely to be the next ones wanted. */
  private async commit(hash: string, asking: PageAsking): Promise<Commit | undefined> {
    if (!this.commits.has(hash)) {
      const url = `${this.url}/commits?sha=${encodeURIComponent(hash)}&per_page=${pageSize}`;
      const page = await this.pages.one(url, z.array(commitSchema), asking).catch(unless(404, 422));
      this.commits.set(hash, undefined);
      for (const commit of page?.value ?? []) this.commits.set(commit.hash, commit);
    }
    return this.commits.get(hash);
  }
}

/** What the list of issues tells by itself. */
function partial(issue: Issue, near: Pass["near"]): Closing {
  const closes = closesOf(issue, []);
  const pulls = closes.flatMap((close) =>
    near(close).filter((pull) => madeClose(pull, undefined, issue, close)),
  );
  return {
    issue,
    pulls,
    touchedAt: latest(closes.flatMap(near).map(({ updated_at }) => updated_at)),
  };
}
