import * as z from "zod/mini";
import { inParallel } from "../../pacing/parallel";
import { compareText } from "../../values/order";
import { checked } from "../../values/schemas";
import { text } from "../fields";
import { hasStatus, unless } from "../http/failures";
import type { ReadRequest, SourceCache } from "../source";
import { pagesOf, type Get } from "./requests";
import { commentSchema, commentsSchema, type Changes, type TaskComment } from "./wire";

const tokenKey = "sync token";

/**
 * Each task's comments take a request, as its `note_count` is 0 whatever it has. So they are kept
 * across restarts, with the sync token from which Todoist tells whose comments have changed.
 */
export class Comments {
  token: string | undefined;
  private readonly byTask = new Map<string, TaskComment[]>();

  private constructor(private readonly cache: SourceCache | undefined) {}

  static async load(cache: SourceCache | undefined): Promise<Comments> {
    const comments = new Comments(cache);
    for (const [key, value] of (await cache?.load()) ?? []) {
      if (key === tokenKey) comments.token = text.safeParse(value).data;
      const kept = checked(z.array(commentSchema), value).data;
      if (kept) comments.byTask.set(key, kept);
    }
    return comments;
  }

  of(taskId: string): TaskComment[] | undefined {
    return this.byTask.get(taskId);
  }

  /** Forgets what these changes have outdated. A full sync does not say, so it outdates all. */
  async follow({ sync_token: token, full_sync: isFull, notes = [] }: Changes): Promise<void> {
    const outdated = isFull
      ? [...this.byTask.keys()]
      : notes.flatMap(({ item_id }) => item_id ?? []);
    if (token === this.token && outdated.length === 0) return;
    const changes = new Map<string, unknown>(outdated.map((id) => [id, undefined]));
    for (const id of outdated) this.byTask.delete(id);
    this.token = token;
    await this.cache?.save(changes.set(tokenKey, token));
  }

  /** In the order given, until all are read or Todoist limits the requests. */
  async download(
    get: Get,
    taskIds: string[],
    onProgress: ReadRequest["onProgress"],
  ): Promise<void> {
    const fresh = new Map<string, TaskComment[]>();
    try {
      await inParallel(taskIds, async (id) => {
        const pages = await pagesOf(get, `/comments?task_id=${id}`, commentsSchema).catch(
          unless(403, 404),
        );
        const comments = (pages ?? [])
          .flatMap(({ results }) => results.filter(({ is_deleted }) => !is_deleted))
          .sort((a, b) => compareText(a.posted_at ?? "", b.posted_at ?? ""));
        this.byTask.set(id, comments);
        fresh.set(id, comments);
        onProgress?.(fresh.size, taskIds.length);
      });
    } catch (error) {
      if (!hasStatus(error, 429)) throw error;
    } finally {
      if (fresh.size > 0) await this.cache?.save(fresh);
    }
  }
}
