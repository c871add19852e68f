import type * as z from "zod/mini";
import { latest } from "../../tasks/time";
import { mostPages, pageSize, type PageAsking, type Pages } from "./pages";
import type { Remark } from "./wire";

/** In order of creation, a change leaves every other page and its ETag as they were. */
export const order = "sort=created&direction=asc";

/** It stays the same while nothing happens, so an idle poll is answered from its ETag. */
export function since(times: (string | undefined)[]): string {
  const time = latest(times);
  return time ? `&since=${encodeURIComponent(time)}` : "";
}

/** By id, the known comments of a repository's list, and those written or edited since. */
export async function commentsSince<T extends Remark>(
  known: ReadonlyMap<number, T>,
  pages: Pages,
  url: string,
  schema: z.ZodMiniType<T>,
  asking: PageAsking,
): Promise<Map<number, T>> {
  const comments = new Map(known);
  let from = since([...known.values()].map(({ updated_at }) => updated_at));
  for (;;) {
    const listed = await pages.all(
      `${url}?${order}${from}`,
      schema,
      asking,
      (_, read) => read >= mostPages,
    );
    for (const one of listed) comments.set(one.id, one);
    // Past the end of one list, the next begins at the time of its last comment.
    const next = since([listed.at(-1)?.created_at]);
    if (listed.length < mostPages * pageSize || next <= from) return comments;
    from = next;
  }
}
