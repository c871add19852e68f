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
  /** A 304 is free. */
  quota = Infinity;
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
    return answer;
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
}

function paged(address: URL, all: any[], wire: (item: any) => object) {
  const query = address.searchParams;
  const items = all.filter(({ updated_at }) => updated_at >= (query.get("since") ?? ""));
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
