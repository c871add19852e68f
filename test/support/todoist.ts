import type { Http } from "../../src/sources/http/http";
import { jsonReply } from "./source-ports";

const day = 86_400_000;
export const unchecked = { checked: false, completed_at: null };

/** The routes of Todoist's API v1 that we read, for one account. */
export class TodoistStandIn {
  readonly items = new Map<string, any>();
  readonly notes: any[] = [];
  pageSize = 200;
  /** How many more requests for comments the rate limit allows. */
  allowance = Infinity;
  /** The plan shows no completed tasks from before this. */
  shownSince = 0;
  readonly now = Date.now();
  private revision = 0;
  private readonly user = { id: "7", full_name: "Ada Lind", joined_at: this.daysAgo(400) };

  daysAgo(days: number) {
    return new Date(this.now - days * day).toISOString().replace("Z", "000Z");
  }

  /** Adds a completed task, or changes one. */
  set(id: string, fields = {}) {
    const now = this.daysAgo(1 - ++this.revision / 100_000);
    const was = this.items.get(id) ?? {
      id,
      content: `Task ${id}`,
      description: "",
      checked: true,
      is_deleted: false,
      parent_id: null,
      project_id: "home",
      section_id: null,
      priority: 1,
      labels: [],
      added_by_uid: "7",
      completed_by_uid: "7",
      added_at: this.daysAgo(390 - this.revision / 1000),
      completed_at: now,
      note_count: 0,
    };
    this.items.set(id, { ...was, updated_at: now, revision: this.revision, ...fields });
    return this;
  }

  comment(item_id: string, content: string, more = {}) {
    const revision = ++this.revision;
    const posted_at = this.daysAgo(1 - revision / 100_000);
    this.notes.push({
      id: `n${revision}`,
      item_id,
      content,
      posted_uid: "7",
      posted_at,
      revision,
      ...more,
    });
    return this;
  }

  readonly http: Http = async ({ url, method, body }) => {
    const { pathname, searchParams: query } = new URL(url);
    const path = pathname.replace("/api/v1", "");
    // Todoist names a wait in every refusal.
    const refusal = (code: number, error: string, retry_after = 3) =>
      jsonReply({ error, error_extra: { retry_after }, http_code: code }, code);
    const page = (name: string, all: unknown[]) => {
      const from = Number(query.get("cursor")?.slice(2) ?? 0);
      const to = from + Math.min(this.pageSize, Number(query.get("limit") ?? 50));
      return jsonReply({
        [name]: all.slice(from, to),
        next_cursor: to < all.length ? `c+${to}` : undefined,
      });
    };
    if (path === "/user") return jsonReply(this.user);
    if (path === "/projects/attic")
      return jsonReply({ id: "attic", name: "Attic", is_archived: true });
    if (path === "/sync" && method === "POST")
      return jsonReply(this.sync(JSON.parse(body!).sync_token));
    if (path === "/comments") {
      if (this.allowance-- <= 0) return refusal(429, "Too many requests", 900);
      return page(
        "results",
        this.notes.filter(({ item_id }) => item_id === query.get("task_id")),
      );
    }
    if (path !== "/tasks/completed/by_completion_date") return refusal(404, "Not found");
    const [since, until] = ["since", "until"].map((name) => Date.parse(query.get(name)!));
    if (!(until - since <= 92 * day)) return refusal(400, "The range must not exceed 3 months");
    if (since < this.shownSince) return refusal(403, "Premium only feature");
    const isWithin = (time: number) => time >= since && time < until;
    return page(
      "items",
      [...this.items.values()].filter(
        (item) => item.checked && !item.is_deleted && isWithin(Date.parse(item.completed_at)),
      ),
    );
  };

  private sync(token: string) {
    const since = /^after-(\d+)$/.exec(token)?.[1];
    const isNew = ({ revision }: any) => revision > Number(since);
    const items = [...this.items.values()];
    const sync_token = `after-${this.revision}`;
    if (since)
      return {
        sync_token,
        full_sync: false,
        items: items.filter(isNew),
        notes: this.notes.filter(isNew),
      };
    return {
      sync_token,
      full_sync: true,
      items: items.filter(({ checked, is_deleted }) => !checked && !is_deleted),
      notes: [],
      projects: [{ id: "home", name: "Home" }],
      sections: [{ id: "kitchen", name: "Kitchen" }],
      collaborators: [{ id: "8", full_name: "Ben Okoro" }],
      user: this.user,
    };
  }
}
