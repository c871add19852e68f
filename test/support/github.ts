import type { Http, HttpReply } from "../../src/sources/http/http";
import { hashOf } from "../../src/values/hash";
import { jsonReply } from "./source-ports";

const home = "acme/shop";
/** `7` is an issue of acme/shop, and `acme/lib#7` one of another repository. */
type Name = number | string;
const keyOf = (name: Name) => (typeof name === "number" ? `${home}#${name}` : name);

/** The routes of GitHub's REST API that we read, with paging, ETags and a quota. */
export class GithubStandIn {
  readonly issues = new Map<string, any>();
  comments: any[] = [];
  readonly reviews: any[] = [];
  /** Oldest first, as the commits are. */
  readonly events: any[] = [];
  readonly commits: any[] = [];
  /** Routes that the token may not read. */
  refused: RegExp | undefined;
  /** A 304 is free. */
  quota = Infinity;
  /** When it is set, every reply tells what is left of it. */
  limit: number | undefined;
  resetAt = 0;
  readonly log: string[] = [];
  private seconds = 0;

  /** Adds a closed issue, or changes one. `parent` and `blockedBy` name other issues. */
  set(name: Name, fields = {}) {
    const now = new Date(Date.UTC(2026, 2, 1, 9, 0, this.seconds++))
      .toISOString()
      .replace(".000", "");
    const [repository, number] = keyOf(name).split("#");
    const was = this.issues.get(keyOf(name)) ?? {
      repository,
      number: Number(number),
      title: `Issue ${number}`,
      body: null,
      state: "closed",
      state_reason: "completed",
      created_at: now,
      closed_at: now,
      blockedBy: [],
    };
    this.issues.set(keyOf(name), { ...was, updated_at: now, ...fields });
    return this;
  }

  comment(name: Name, body: string) {
    const { updated_at } = this.set(name).issues.get(keyOf(name));
    const user = { login: "reviewer" };
    this.comments.push({
      key: keyOf(name),
      id: this.seconds,
      user,
      body,
      created_at: updated_at,
      updated_at,
    });
    return this;
  }

  wait(seconds: number) {
    this.seconds += seconds;
    return this;
  }

  close(
    number: number,
    { commit_id = null as string | null, state_reason = "completed", repository = home } = {},
  ) {
    const { updated_at } = this.set(number).issues.get(keyOf(number));
    const closed = {
      state: "closed",
      state_reason,
      closed_at: updated_at,
      closed_by: { login: "maintainer" },
    };
    Object.assign(this.issues.get(keyOf(number)), closed);
    const commit_url =
      commit_id && `https://api.example.com/repos/${repository}/commits/${commit_id}`;
    return this.event(number, "closed", { commit_id, commit_url, state_reason });
  }

  reopen(number: number) {
    this.set(number, { state: "open", state_reason: "reopened", closed_at: null });
    return this.event(number, "reopened");
  }

  event(number: number, event: string, fields = {}) {
    const created_at = this.issues.get(keyOf(number)).updated_at;
    const id = this.events.length + 1;
    this.events.push({ id, event, created_at, commit_id: null, issue: { number }, ...fields });
    return this;
  }

  /** Merges a pull request by `dev`, as the commit `merge-NUMBER`. It closes no issue by itself. */
  merge(number: number, body: string, base = "main") {
    const html_url = `https://git.example.com/${home}/pull/${number}`;
    this.set(number, { title: `Change ${number}`, body, base, html_url, user: { login: "dev" } });
    const pull = this.issues.get(keyOf(number));
    pull.pull_request = { merged_at: pull.updated_at };
    return this.commit(`merge-${number}`, `Change ${number} (#${number})`);
  }

  commit(sha: string, message: string, author: object | null = { login: "dev" }) {
    const person = { name: "Dev Eloper", email: "dev@example.com", date: "2026-03-01T08:00:00Z" };
    this.commits.push({ sha, author, commit: { message, author: person, committer: person } });
    return this;
  }

  review(number: number, body: string, fields = {}) {
    const { updated_at } = this.set(number).issues.get(keyOf(number));
    this.reviews.push({
      id: 2_000_000_000 + this.reviews.length,
      pull_request_url: `https://api.example.com/repos/${home}/pulls/${number}`,
      user: { login: "reviewer" },
      body,
      path: "src/pay.ts",
      line: null,
      original_line: 41,
      created_at: updated_at,
      updated_at,
      ...fields,
    });
    return this;
  }

  readonly http: Http = async ({ url, headers = {} }) => {
    const address = new URL(url);
    const reply = this.route(address);
    const etag = `W/"${hashOf(reply.text)}"`;
    const isKnown = (headers["If-None-Match"] ?? headers["if-none-match"]) === etag;
    const limit = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": String(this.resetAt) };
    const answer = isKnown
      ? { status: 304, headers: {}, text: "" }
      : this.quota-- > 0
        ? { ...reply, headers: { ...reply.headers, etag } }
        : jsonReply({ message: "API rate limit exceeded" }, 403, limit);
    this.log.push(`${answer.status} ${address.pathname.replace(/.*\/repos\//, "")}`);
    if (this.limit === undefined) return answer;
    const left = {
      ...limit,
      "x-ratelimit-limit": String(this.limit),
      "x-ratelimit-remaining": String(Math.max(0, this.quota)),
    };
    return { ...answer, headers: { ...answer.headers, ...left } };
  };

  private route(address: URL): HttpReply {
    const [, repository, rest = ""] = /\/repos\/([^/]+\/[^/]+)\/?(.*)/.exec(address.pathname) ?? [];
    const all = [...this.issues.values()];
    const own = all.filter((issue) => issue.repository === repository);
    const [, number, route] = /^issues\/(\d+)\/(.+)/.exec(rest) ?? [];
    const key = `${repository}#${number}`;
    const base = `${address.origin}/api/v3/repos`;
    const urlOf = (name: Name) => `${base}/${keyOf(name).replace("#", "/issues/")}`;
    const childrenOf = (of: string) => all.filter(({ parent }) => parent && keyOf(parent) === of);
    const blockedByIt = (it: string) =>
      all.filter(({ blockedBy }) => blockedBy.map(keyOf).includes(it));
    const wire = ({ repository, parent, blockedBy, ...fields }: any) => {
      const itself = `${repository}#${fields.number}`;
      return {
        repository_url: `${base}/${repository}`,
        parent_issue_url: parent ? urlOf(parent) : null,
        comments: this.comments.filter((comment) => comment.key === itself).length,
        sub_issues_summary: { total: childrenOf(itself).length },
        issue_dependencies_summary: {
          total_blocked_by: blockedBy.length,
          total_blocking: blockedByIt(itself).length,
        },
        ...fields,
        // The list of issues does not tell a pull request's base.
        base: undefined,
      };
    };
    const commentsAt = (isWanted: (key: string) => boolean) =>
      paged(
        address,
        this.comments.filter((one) => isWanted(one.key)),
        (one) => ({ ...one, issue_url: urlOf(one.key) }),
      );
    const named = (name: Name) => this.issues.get(keyOf(name));

    if (repository !== home && own.length === 0) return jsonReply({ message: "Not Found" }, 404);
    if (rest === "") return jsonReply({ full_name: repository, has_issues: true });
    if (this.refused?.test(rest))
      return jsonReply({ message: "Resource not accessible by personal access token" }, 403);
    if (/^(?:pulls|commits)|events$/.test(rest)) return this.closingRoute(address, rest);
    if (rest === "issues/comments") return commentsAt((of) => of.startsWith(`${repository}#`));
    if (route === "comments") return commentsAt((of) => of === key);
    if (route === "parent") return jsonReply(wire(named(named(key).parent)));
    if (route === "sub_issues") return paged(address, childrenOf(key), wire);
    if (route === "dependencies/blocked_by")
      return paged(address, named(key).blockedBy.map(named), wire);
    if (route === "dependencies/blocking") return paged(address, blockedByIt(key), wire);
    const isAll = address.searchParams.get("state") === "all";
    return paged(
      address,
      own.filter(({ state }) => isAll || state === "open"),
      wire,
    );
  }

  private closingRoute(address: URL, rest: string): HttpReply {
    const number = Number(/\d+/.exec(rest)?.[0]);
    if (rest === "pulls/comments") return paged(address, this.reviews);
    if (rest === "issues/events") return paged(address, [...this.events].reverse());
    if (rest.endsWith("/events")) {
      const own = this.events.filter(({ issue }) => issue.number === number);
      return paged(address, own, (event) => ({ ...event, issue: undefined }));
    }
    if (rest === "commits") {
      const end = this.commits.findIndex(({ sha }) => sha === address.searchParams.get("sha"));
      if (end < 0) return jsonReply({ message: "Not Found" }, 404);
      return paged(address, this.commits.slice(0, end + 1).reverse());
    }
    const wire = ({ number, base, pull_request }: any) => ({
      number,
      merged_at: pull_request.merged_at,
      merge_commit_sha: `merge-${number}`,
      base: { ref: base ?? "main", repo: { default_branch: "main" } },
    });
    if (number) return jsonReply(wire(this.issues.get(keyOf(number))));
    return paged(
      address,
      [...this.issues.values()].filter((one) => one.pull_request),
      wire,
    );
  }
}

function paged(address: URL, all: any[], wire = (item: any): object => item) {
  const query = address.searchParams;
  const items = all.filter(({ updated_at = "" }) => updated_at >= (query.get("since") ?? ""));
  const [size, page] = [Number(query.get("per_page") ?? 30), Number(query.get("page") ?? 1)];
  if (size * page > 30_000) return jsonReply({ message: "Pagination is limited" }, 422);
  const next = new URL(address);
  next.searchParams.set("page", String(page + 1));
  const link = `<${address.href}>; rel="first", <${next.href}>; rel="next"`;
  return jsonReply(
    items.slice((page - 1) * size, page * size).map(wire),
    200,
    page * size < items.length ? { link } : {},
  );
}
