import Papa from "papaparse";
import { DateTime } from "luxon";
import type { Http } from "../../src/sources/http/http";
import { jsonReply } from "./source-ports";

const status = (id: string, name: string, key: string) => ({ id, name, statusCategory: { key } });
export const statuses = {
  todo: status("1", "To Do", "new"),
  doing: status("3", "In Progress", "indeterminate"),
  resolved: status("5", "Resolved", "done"),
  done: status("6", "Done", "done"),
};
export const unresolved = { status: statuses.todo, resolution: null, resolutiondate: null };
export const ada = { accountId: "5e9711ba34f7b90c0fbc0001", displayName: "Ada Lind" };
export const ben = {
  accountId: "712020:7bf45758-0000-4e0e-aefc-a30001960002",
  displayName: "Ben Okoro",
};
export const siteZone = "Asia/Kolkata";
const epicField = "customfield_10101";

/** The routes of version 2 of Jira's API that we read, with the limits of each edition. */
export class JiraStandIn {
  readonly issues = new Map<string, any>();
  /** The header that signs in. Any other is a visitor, who finds nothing. */
  authorization: string | undefined;
  pageSize = 100;
  now = Date.now();
  /** Ids that the search's index has lost for now. */
  readonly unindexed = new Set<string>();
  private minutes = 0;

  constructor(readonly edition: "Cloud" | "Server" = "Cloud") {}

  /** Adds a finished issue of the project SHOP, or changes one. Other issues are named by number. */
  set(number: number, fields = {}) {
    const id = String(10_000 + number);
    const time = DateTime.utc(2026, 3, 1, 9, 0, 17, 250).plus({ minutes: this.minutes++ });
    const now = time.setZone(siteZone).toFormat("yyyy-MM-dd'T'HH:mm:ss.SSSZZZ");
    const was = this.issues.get(id) ?? {
      id,
      key: `SHOP-${number}`,
      summary: `Issue ${number}`,
      status: statuses.done,
      resolution: { name: "Done" },
      issuetype: { name: "Task" },
      project: { name: "Shop" },
      created: now,
      resolutiondate: now,
      blockedBy: [],
      comments: [],
      histories: [],
    };
    this.issues.set(id, { ...was, updated: now, changedAt: this.now, ...fields });
    return this;
  }

  readonly http: Http = async ({ url, headers }) => {
    const { pathname, searchParams: query } = new URL(url);
    const path = pathname.replace(/^.*\/rest\/api\/2/, "");
    const isCloud = this.edition === "Cloud";
    const isIn =
      !this.authorization ||
      (headers?.authorization ?? headers?.Authorization) === this.authorization;
    const refusal = (code: number, said: string) =>
      jsonReply({ errorMessages: [said], errors: {} }, code);
    if (path === "/serverInfo")
      return jsonReply({ deploymentType: this.edition, version: "9.12.0" });
    if (path === "/myself")
      return isIn ? jsonReply(ada) : refusal(401, "You are not authenticated.");
    if (path === "/status") return jsonReply(Object.values(statuses));
    if (path === "/field")
      return jsonReply([
        { id: "summary" },
        { id: epicField, schema: { custom: "com.pyxis.greenhopper.jira:gh-epic-link" } },
      ]);
    if (path === "/search" && isCloud) return refusal(410, "The requested API has been removed.");
    if (path === (isCloud ? "/search/jql" : "/search")) {
      if (/order by.*(?:\)| AND )/i.test(query.get("jql")!))
        return refusal(400, "Error in the JQL Query.");
      return jsonReply(this.search(query, isIn));
    }
    const [, id = "", part] = /^\/issue\/(\d+)\/(comment|changelog)$/.exec(path) ?? [];
    const issue = this.issues.get(id);
    if (!issue || (part === "changelog" && !isCloud)) return refusal(404, "Not found.");
    const [name, all] =
      part === "comment" ? ["comments", issue.comments] : ["values", issue.histories];
    const from = Number(query.get("startAt"));
    return jsonReply({ [name]: all.slice(from, from + 30), total: all.length });
  };

  private search(query: URLSearchParams, isIn: boolean) {
    const jql = query.get("jql")!;
    const ids = /^id in \((.*)\)/.exec(jql)?.[1]!.split(",");
    const project = /project = "(\w+)"/.exec(jql)?.[1];
    const minutes = Number(/updated >= -(\d+)m/.exec(jql)?.[1] ?? Infinity);
    const all = [...this.issues.values()].filter(
      ({ id, key, changedAt }) =>
        isIn &&
        !this.unindexed.has(id) &&
        (ids?.includes(id) ?? true) &&
        key.startsWith(project ?? "") &&
        changedAt >= this.now - minutes * 60_000,
    );
    const isCloud = this.edition === "Cloud";
    const from = Number(
      isCloud ? (query.get("nextPageToken")?.slice(3) ?? 0) : query.get("startAt"),
    );
    const to = from + Math.min(this.pageSize, Number(query.get("maxResults") ?? 50));
    const issues = all.slice(from, to).map((issue) => this.record(issue, query));
    if (!isCloud) return { issues, startAt: from, total: all.length };
    return to < all.length
      ? { issues, nextPageToken: `a+=${to}`, isLast: false }
      : { issues, isLast: true };
  }

  private record(issue: any, query: URLSearchParams) {
    const isCloud = this.edition === "Cloud";
    const { id, key, comments, histories } = issue;
    const brief = (other: any) =>
      other && { id: other.id, key: other.key, fields: { summary: other.summary } };
    const parent = this.numbered(issue.parent);
    const isEpicLink = !isCloud && parent?.issuetype.name === "Epic";
    const type = { name: "Blocks" };
    const all = {
      ...issue,
      parent: isEpicLink ? undefined : brief(parent),
      [epicField]: isEpicLink ? parent.key : null,
      issuelinks: [
        ...this.blockersOf(issue).map((other) => ({ type, inwardIssue: brief(other) })),
        ...this.blockedBy(issue).map((other) => ({ type, outwardIssue: brief(other) })),
      ],
      comment: { comments: comments.slice(0, 20), total: comments.length },
    };
    const names = query.get("fields")?.split(",") ?? [];
    const shown = isCloud ? histories.toReversed().slice(0, 40) : histories;
    return {
      id,
      key,
      fields: Object.fromEntries(names.map((name) => [name, all[name] ?? null])),
      changelog:
        query.get("expand") === "changelog"
          ? { histories: shown, total: histories.length }
          : undefined,
    };
  }

  private numbered = (number: number) => this.issues.get(String(10_000 + number));
  private blockersOf = (issue: any): any[] => issue.blockedBy.map(this.numbered);
  private blockedBy = (issue: any) =>
    [...this.issues.values()].filter((other) => this.blockersOf(other).includes(issue));

  /** As "Export CSV (all fields)" writes the issues: a column for each value of a list. */
  csv(numbers?: number[]) {
    const time = (iso?: string) =>
      iso &&
      DateTime.fromISO(iso, { zone: siteZone, locale: "en-US" }).toFormat("dd/MMM/yy h:mm a");
    const categories = { new: "To Do", indeterminate: "In Progress", done: "Done" };
    const records = (numbers?.map(this.numbered) ?? [...this.issues.values()]).map((issue) => ({
      Summary: [issue.summary],
      "Issue key": [issue.key],
      "Issue id": [issue.id],
      "Issue Type": [issue.issuetype.name],
      Status: [issue.status.name],
      "Project name": [issue.project.name],
      Priority: [issue.priority?.name],
      Resolution: [issue.resolution?.name],
      Assignee: [issue.assignee?.displayName],
      "Assignee Id": [issue.assignee?.accountId],
      Reporter: [issue.reporter?.displayName],
      "Reporter Id": [issue.reporter?.accountId],
      Created: [time(issue.created)],
      Updated: [time(issue.updated)],
      Resolved: [time(issue.resolutiondate)],
      "Fix versions": issue.fixVersions?.map(({ name }) => name) ?? [],
      Labels: issue.labels ?? [],
      Description: [issue.description],
      "Inward issue link (Blocks)": this.blockersOf(issue).map(({ key }) => key),
      "Outward issue link (Blocks)": this.blockedBy(issue).map(({ key }) => key),
      Comment: issue.comments.map(
        (said) => `${time(said.created)};${said.author.accountId};${said.body}`,
      ),
      Parent: [this.numbered(issue.parent)?.id],
      "Status Category": [categories[issue.status.statusCategory.key]],
    }));
    const columns = Object.keys(records[0]!).flatMap((name) =>
      Array.from({ length: Math.max(...records.map((one) => one[name].length)) }, (_none, at) => ({
        name,
        at,
      })),
    );
    return Papa.unparse([
      columns.map(({ name }) => name),
      ...records.map((one) => columns.map(({ name, at }) => one[name][at])),
    ]);
  }
}
