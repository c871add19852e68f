import * as z from "zod/mini";
import { inParallel } from "../../pacing/parallel";
import type { JournalEntry } from "../../tasks/task";
import { toInstant } from "../../tasks/time";
import { groupBy } from "../../values/groups";
import { compareText } from "../../values/order";
import { lenient } from "../../values/schemas";
import { unless } from "../http/failures";
import type { Get } from "./client";
import { ceoKeys, type Names } from "./names";
import { isUuid } from "./requests";

const pageSize = 100;

const entrySchema = z.object({
  id: z.string(),
  task_id: z.nullish(z.string()),
  title: z.string(),
  content: z.string(),
  timestamp: z.nullish(z.string()),
  is_private: z.boolean(),
});
const pageSchema = z.array(lenient(entrySchema));

type Entry = z.infer<typeof entrySchema> & { slug: string };

/** What the agents wrote about each task. The server also sends private entries, which go no further. */
export class Journals {
  private entries = new Map<string, Entry>();

  /** Entries come newest first, so a poll stops at the first page that has nothing new. */
  async read(get: Get, names: Names, isFull: boolean): Promise<Map<string, JournalEntry[]>> {
    const entries = new Map(isFull ? [] : this.entries);
    // The auditor's journal holds the user's own reflections.
    const slugs = [...names.agents.keys()].filter(
      (key) =>
        /^[\w-]{1,64}$/.test(key) && !isUuid(key) && ![...ceoKeys, "auditor", "me"].includes(key),
    );
    await inParallel(slugs, async (slug) => {
      for (let offset = 0; ; offset += pageSize) {
        // An agent that has never written has no journal.
        const page =
          (await get(
            `/journals/${slug}/entries?limit=${pageSize}&offset=${offset}`,
            pageSchema,
          ).catch(unless(404))) ?? [];
        const hasNews = page.some((entry) => entry && !entries.has(entry.id));
        for (const entry of page) if (entry) entries.set(entry.id, { ...entry, slug });
        if (!hasNews || page.length < pageSize) break;
      }
    });
    this.entries = entries;

    const shared = [...entries.values()]
      .filter((entry) => !entry.is_private)
      .sort((a, b) => compareText(a.timestamp ?? "", b.timestamp ?? "") || compareText(a.id, b.id));
    const toEntry = ({ title, content, slug, timestamp }: Entry): JournalEntry => ({
      title,
      author: names.agents.get(slug),
      at: toInstant(timestamp),
      text: content,
    });
    return new Map(
      [...groupBy(shared, (entry) => entry.task_id ?? "")].map(([id, own]) => [
        id,
        own.map(toEntry),
      ]),
    );
  }
}
