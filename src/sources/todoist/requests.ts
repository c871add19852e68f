import * as z from "zod/mini";
import { SourceError } from "../source";
import { resourceTypes, syncSchema, type Changes } from "./wire";

/** Reads a path under `/api/v1`, with a POST when given a body. Rejects with a `SourceError`. */
export type Get = <T>(path: string, schema: z.ZodMiniType<T>, body?: object) => Promise<T>;

/** It sends no `commands`, and so changes nothing. */
export function changesSince(get: Get, token: string): Promise<Changes> {
  return get("/sync", syncSchema, { sync_token: token, resource_types: resourceTypes });
}

/** Every page of a list. `path` has a query already. */
export async function pagesOf<Page extends { next_cursor?: string }>(
  get: Get,
  path: string,
  schema: z.ZodMiniType<Page>,
): Promise<Page[]> {
  const pages = new Map<string, Page>();
  for (let cursor: string | undefined = ""; cursor !== undefined;) {
    if (pages.has(cursor))
      throw new SourceError("Todoist gave the same page of a list twice. Try again later.");
    const page: Page = await get(
      `${path}&limit=200${cursor && `&cursor=${encodeURIComponent(cursor)}`}`,
      schema,
    );
    pages.set(cursor, page);
    cursor = page.next_cursor;
  }
  return [...pages.values()];
}
