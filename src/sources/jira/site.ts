import * as z from "zod/mini";
import { text } from "../fields";
import { SourceError } from "../source";
import {
  commentsSchema,
  fieldNames,
  fieldsSchema,
  historiesSchema,
  searchSchema,
  serverSchema,
  type Found,
  type Issue,
} from "./wire";

/** Reads a path under `/rest/api/2`. Rejects with a `SourceError`. */
export type Get = <T>(
  path: string,
  schema: z.ZodMiniType<T>,
  query?: Record<string, string | number>,
) => Promise<T>;

type Search = Record<"jql" | "fields", string> & { maxResults: number; expand?: string };

/** The routes of one site, where Cloud and Data Center differ. */
export class Site {
  private constructor(
    readonly isCloud: boolean,
    private readonly epicField: string | undefined,
  ) {}

  static async open(get: Get): Promise<Site> {
    const isCloud = (await get("/serverInfo", serverSchema)).deploymentType === "Cloud";
    const fields = isCloud ? [] : await get("/field", fieldsSchema);
    return new Site(
      isCloud,
      fields.find(({ schema }) => schema?.custom?.endsWith(":gh-epic-link"))?.id,
    );
  }

  /** One page of a search at a time. */
  async *pages(get: Get, search: Search): AsyncGenerator<z.infer<typeof searchSchema>> {
    const path = this.isCloud ? "/search/jql" : "/search";
    const asked = new Set<string>();
    for (let next = {}, startAt = 0; ;) {
      const page = await get(path, searchSchema, { ...search, ...next });
      yield page;
      // A server cuts a page shorter as it sees fit, so a short one is not the last.
      startAt += page.issues.length;
      const { nextPageToken, total, issues } = page;
      if (this.isCloud ? !nextPageToken : issues.length === 0 || startAt >= (total ?? 0)) return;
      const mark = nextPageToken ?? issues[0]?.id ?? "";
      if (asked.has(mark))
        throw new SourceError("Jira gave the same page of a search twice. Try again later.");
      asked.add(mark);
      next = this.isCloud ? { nextPageToken } : { startAt };
    }
  }

  /** Some issues with all their fields. One that was deleted meanwhile is left out. */
  async records(get: Get, ids: string[]): Promise<Found[]> {
    const search = {
      jql: `id in (${ids.join()}) ORDER BY key`,
      fields: fieldNames.concat(this.epicField ?? []).join(),
      expand: "changelog",
      maxResults: ids.length,
      ...(!this.isCloud && { validateQuery: "false" }),
    };
    const found: Found[] = [];
    for await (const { issues } of this.pages(get, search)) found.push(...issues);
    return found;
  }

  /** A search gives only some of an issue's comments and, on Cloud, of its changes. */
  async whole(get: Get, { id, fields: given }: Found, issue: Issue): Promise<Issue> {
    let { changelog } = issue;
    let { comment } = issue.fields;
    if (comment && comment.comments.length < comment.total) {
      const comments = await all(async (startAt) => {
        const page = await get(`/issue/${id}/comment`, commentsSchema, {
          startAt,
          maxResults: 100,
        });
        return { values: page.comments, total: page.total };
      });
      comment = { ...comment, comments };
    }
    if (this.isCloud && changelog && changelog.histories.length < changelog.total) {
      const histories = await all((startAt) =>
        get(`/issue/${id}/changelog`, historiesSchema, { startAt }),
      );
      changelog = { ...changelog, histories };
    }
    const epic = text.safeParse(given[this.epicField ?? ""]).data;
    return { ...issue, changelog, epic, fields: { ...issue.fields, comment } };
  }
}

async function all<T>(
  pageAt: (startAt: number) => Promise<{ values: T[]; total: number }>,
): Promise<T[]> {
  const found: T[] = [];
  for (;;) {
    const { values, total } = await pageAt(found.length);
    found.push(...values);
    if (values.length === 0 || found.length >= total) return found;
  }
}
