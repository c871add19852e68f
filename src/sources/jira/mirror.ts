import * as z from "zod/mini";
import type { Clock } from "../../pacing/clock";
import { inParallel } from "../../pacing/parallel";
import { quickHashOf } from "../../values/hash";
import { checked } from "../../values/schemas";
import { clip } from "../../wording/phrases";
import { wrongField } from "../fields";
import { unless } from "../http/failures";
import type { Reading, ReadRequest } from "../source";
import type { StatusMap } from "../statuses";
import type { Scope } from "./address";
import { toTasks } from "./convert";
import { Site, type Get } from "./site";
import { issueSchema, statusSchema, type Found, type Issue } from "./wire";

const issuesAtOnce = 50;
/** Jira's search can show a change some minutes late. */
const overlapMinutes = 5;

/** The issues of one project or filter. A list shows which have changed, and only those are downloaded. */
export class Mirror {
  /** All by the issue's id, which stays when its key changes. */
  private readonly issues = new Map<string, Issue>();
  private readonly unreadable = new Map<string, { id: string; message: string }>();
  private readonly stamps = new Map<string, string>();
  private missed = new Set<string>();
  private statuses: Issue["fields"]["status"][] = [];
  private listedAt = 0;
  private isChanged = false;
  private warnings: string[] = [];

  constructor(
    private readonly scope: Scope,
    private readonly site: Site,
    private readonly clock: Clock,
    private readonly map: StatusMap = {},
  ) {}

  async read(get: Get, { depth, onProgress }: ReadRequest): Promise<Reading | undefined> {
    const startedAt = this.clock.now();
    // Jira reads a date in the account's time zone, and a span needs none.
    const minutes = Math.ceil(Math.abs(startedAt - this.listedAt) / 60_000) + overlapMinutes;
    const { listed, cuts } = await this.list(
      get,
      depth === "poll" ? ` AND updated >= -${minutes}m` : "",
    );
    if (depth === "full") {
      this.statuses =
        (await get("/status", z.array(statusSchema)).catch(unless(200, 401, 403, 404))) ?? [];
      this.forgetAllBut(listed);
      this.warnings = cuts.map((cut) => `Jira says of ${this.scope.name}: ${clip(cut, 200)}`);
      this.isChanged = true;
    }
    const due = [...listed.keys()].filter((id) => listed.get(id) !== this.stamps.get(id));
    const batches = Array.from({ length: Math.ceil(due.length / issuesAtOnce) }, (_none, at) =>
      due.slice(at * issuesAtOnce, (at + 1) * issuesAtOnce),
    );
    let done = 0;
    await inParallel(batches, async (ids) => {
      for (const record of await this.site.records(get, ids)) await this.keep(get, record);
      done += ids.length;
      onProgress?.(done, due.length);
    });
    this.listedAt = startedAt;
    if (!this.isChanged) return undefined;
    this.isChanged = false;
    return {
      tasks: toTasks(this.issues, this.unreadable, this.statuses, this.map),
      unreadable: [...this.unreadable.values()],
      isExcerpt: this.scope.isFilter || this.warnings.length > 0,
      warnings: this.stamps.size > 0 ? this.warnings : [noIssuesIn(this.scope)],
    };
  }

  private async list(
    get: Get,
    bound: string,
  ): Promise<{ listed: Map<string, string>; cuts: string[] }> {
    const listed = new Map<string, string>();
    const cuts = new Set<string>();
    // In this order, an issue that changes meanwhile stays on its page.
    const jql = `${this.scope.jql}${bound} ORDER BY created, key`;
    const search = { jql, fields: "updated,status,fixVersions", maxResults: 1000 };
    for await (const { issues, warnings = [] } of this.site.pages(get, search)) {
      for (const record of issues) listed.set(record.id, stampOf(record));
      for (const { message } of warnings) if (message) cuts.add(message);
    }
    return { listed, cuts: [...cuts] };
  }

  /** An issue can drop out of the search for a moment, so it must be missed twice. */
  private forgetAllBut(listed: ReadonlyMap<string, string>): void {
    const missing = [...this.stamps.keys()].filter((id) => !listed.has(id));
    for (const id of missing.filter((one) => this.missed.has(one)))
      for (const kept of [this.issues, this.unreadable, this.stamps]) kept.delete(id);
    this.missed = new Set(missing);
  }

  private async keep(get: Get, record: Found): Promise<void> {
    const { id, key } = record;
    const { data, error } = checked(issueSchema, record);
    // A 404 means that it was deleted after it was listed.
    const issue = data && (await this.site.whole(get, record, data).catch(unless(404)));
    if (issue) {
      this.issues.set(id, issue);
      this.unreadable.delete(id);
    } else if (error) {
      this.issues.delete(id);
      this.unreadable.set(id, {
        id: key,
        message: `Issue ${key}: ${wrongField(error)}. Update Task Annals.`,
      });
    } else return;
    this.stamps.set(id, stampOf(record));
    this.isChanged = true;
  }
}

export function noIssuesIn({ name }: Scope): string {
  return `Jira shows no issue in ${name}. Check the address, and that the token's account may browse it.`;
}

/** Renaming a status or a version moves no issue's time. */
function stampOf({ key, fields: { updated, status, fixVersions } }: Found): string {
  return quickHashOf(JSON.stringify([key, updated, status, fixVersions]));
}
