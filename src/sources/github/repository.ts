import { isSame } from "../../values/equality";
import { groupBy } from "../../values/groups";
import { unless } from "../http/failures";
import type { Reading, ReadRequest } from "../source";
import { Closings } from "./closings";
import { toTask } from "./convert";
import { commentsSince, order, since } from "./lists";
import type { Pages } from "./pages";
import { withClosing } from "./with-closing";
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

const nothing: Known = { entries: new Map(), comments: new Map(), routes: new Map() };

/** One repository's issues. A poll asks only for what was updated since the last read. */
export class Repository {
  private known = nothing;
  private readonly closings: Closings;

  constructor(
    private readonly url: string,
    private readonly pages: Pages,
  ) {
    this.closings = new Closings(url, pages);
  }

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

    const comments = await commentsSince(
      before.comments,
      pages,
      `${url}/issues/comments`,
      commentSchema,
      request,
    );
    const known: Known = {
      entries: new Map([
        ...before.entries,
        ...changed.map((entry) => [entry.number, entry] as const),
      ]),
      comments,
      routes: new Map(before.routes),
    };
    const reading = await this.assemble(known, request);
    this.known = known;
    return reading;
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
    const plain = [];
    for (const member of placed.values()) {
      const { issue } = member;
      const said =
        issue.repository_url !== home && issue.comments
          ? await under(issue, "comments", (url) => this.pages.all(url, commentSchema, request))
          : comments.get(keyOf(issue));
      plain.push({ issue, task: toTask(member, said ?? [], home) });
    }
    // Last, as it is what a sync can do without.
    const { closings, warnings } = await this.closings.read(entries, request);
    const tasks = plain.map(({ issue, task }) => {
      const closing = closings.get(keyOf(issue));
      return closing ? withClosing(task, closing, (pull) => comments.get(`${home}#${pull}`)) : task;
    });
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
    return { tasks, unreadable, warnings };
  }
}
