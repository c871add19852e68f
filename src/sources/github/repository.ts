import { latest } from "../../tasks/time";
import { isSame } from "../../values/equality";
import { groupBy } from "../../values/groups";
import { unless } from "../http/failures";
import type { Reading, ReadRequest } from "../source";
import { toTask } from "./convert";
import { pageSize, type Pages } from "./pages";
import { relate } from "./relations";
import {
  commentSchema,
  entrySchema,
  keyAt,
  keyOf,
  type Comment,
  type Entry,
  type Issue,
} from "./wire";

/** All that has been read. A read builds a new one, so a failure leaves the last one whole. */
interface Known {
  entries: Map<number | undefined, Entry>;
  comments: Map<number, Comment>;
  /** By address, what a route under an issue gave, and that issue at the time. */
  routes: Map<string, { issue: Issue; items: unknown[] }>;
}

/** In order of creation, a change leaves every other page and its ETag as they were. */
const order = "sort=created&direction=asc";
/** GitHub gives no more of a repository's comments in one list. */
const mostCommentPages = 300;

const nothing: Known = { entries: new Map(), comments: new Map(), routes: new Map() };

/** One repository's issues. A poll asks only for what was updated since the last read. */
export class Repository {
  private known = nothing;

  constructor(
    private readonly url: string,
    private readonly pages: Pages,
  ) {}

  read(request: ReadRequest): Promise<Reading | undefined> {
    const isFull = request.depth === "full";
    return this.pages.pass(isFull, () => this.readBeyond(isFull ? nothing : this.known, request));
  }

  private async readBeyond(before: Known, request: ReadRequest): Promise<Reading | undefined> {
    const { url, pages } = this;
    const updated = since([...before.entries.values()].map(({ updatedAt }) => updatedAt));
    const listed = await pages.all(
      `${url}/issues?state=all&${order}${updated}`,
      entrySchema,
      request,
    );
    const changed = listed.filter((entry) => !isSame(entry, before.entries.get(entry.number)));
    if (request.depth === "poll" && changed.length === 0) return undefined;

    const edited = since([...before.comments.values()].map(({ updated_at }) => updated_at));
    const comments = await this.comments(edited, request);
    const known: Known = {
      entries: new Map([
        ...before.entries,
        ...changed.map((entry) => [entry.number, entry] as const),
      ]),
      comments: new Map([...before.comments, ...comments.map((one) => [one.id, one] as const)]),
      routes: new Map(before.routes),
    };
    const reading = await this.assemble(known, request);
    this.known = known;
    return reading;
  }

  /** Past the end of one list, the next begins at the time of its last comment. */
  private async comments(from: string, request: ReadRequest): Promise<Comment[]> {
    const url = `${this.url}/issues/comments?${order}${from}`;
    const listed = await this.pages.all(url, commentSchema, request, mostCommentPages);
    const next = since([listed.at(-1)?.created_at]);
    const isCut = listed.length >= mostCommentPages * pageSize && next > from;
    return isCut ? listed.concat(await this.comments(next, request)) : listed;
  }

  private async assemble(known: Known, request: ReadRequest): Promise<Reading> {
    const entries = [...known.entries.values()];
    const own = entries.flatMap(({ issue }) => issue ?? []);
    const home = own[0]?.repository_url ?? "";
    const under = async <T>(
      issue: Issue,
      route: string,
      read: (url: string) => Promise<T[]>,
    ): Promise<T[]> => {
      const url = `${this.url.replace(/[^/]+\/[^/]+$/, issue.repository_url)}/issues/${issue.number}/${route}`;
      const last = known.routes.get(url);
      if (last && isSame(last.issue, issue)) return last.items as T[];
      // Another repository may be closed to this token, and an issue may be gone by now.
      const refusals = issue.repository_url === home ? [404, 410] : [403, 404, 410];
      const items = (await read(url).catch(unless(...refusals))) ?? [];
      known.routes.set(url, { issue, items });
      return items;
    };

    const placed = await relate(own, async (issue, route) => {
      const related = await under(issue, route, async (url) =>
        route === "parent"
          ? [(await this.pages.one(url, entrySchema, request)).value]
          : this.pages.all(url, entrySchema, request),
      );
      return related.flatMap((entry) => entry.issue ?? []);
    });
    const comments = groupBy(known.comments.values(), ({ issue_url: url }) => keyAt(url));
    const tasks = [];
    for (const member of placed.values()) {
      const { issue } = member;
      const said =
        issue.repository_url !== home && issue.comments
          ? await under(issue, "comments", (url) => this.pages.all(url, commentSchema, request))
          : comments.get(keyOf(issue));
      tasks.push(toTask(member, said ?? [], home));
    }
    const unreadable = entries.flatMap(({ number, problem }) =>
      problem
        ? [
            {
              id: number?.toString(),
              message: `Issue ${number ?? "with no number"}: ${problem}. Update Task Annals.`,
            },
          ]
        : [],
    );
    return { tasks, unreadable, warnings: [] };
  }
}

/** It stays the same while nothing happens, so an idle poll is answered from its ETag. */
function since(times: (string | undefined)[]): string {
  const time = latest(times);
  return time ? `&since=${encodeURIComponent(time)}` : "";
}
