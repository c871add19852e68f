import type { Http } from "../../src/sources/http/http";
import { jsonReply } from "./source-ports";

/** The routes of Paperclip's API that we read, for one company. */
export class PaperclipStandIn {
  readonly issues = new Map<string, any>();
  /** Answers as the server does to an agent's key. */
  isAgent = false;
  private seconds = 0;

  /** Adds a finished issue, or changes one. */
  set(id: string, fields = {}) {
    const now = new Date(Date.UTC(2026, 2, 1, 9, 0, this.seconds++)).toISOString();
    const was = this.issues.get(id) ?? {
      id,
      identifier: `SHO-${this.issues.size + 1}`,
      title: `Issue ${id}`,
      description: null,
      status: "done",
      createdAt: now,
      completedAt: now,
      blockedBy: [],
      comments: [],
    };
    this.issues.set(id, { ...was, updatedAt: now, lastActivityAt: now, ...fields });
    return this;
  }

  readonly http: Http = async ({ url }) => {
    const { pathname, searchParams: query } = new URL(url);
    const company = { id: "c1", name: "Shop Inc" };
    const [, id = "", comments] = /^\/api\/issues\/([^/]+)(\/comments)?$/.exec(pathname) ?? [];
    const issue = this.issues.get(id);
    if (issue) return jsonReply(comments ? issue.comments : issue);
    if (pathname === "/api/companies")
      return this.isAgent
        ? jsonReply({ error: "Board access required" }, 403)
        : jsonReply([company]);
    const body = {
      "/api/agents/me": () => ({ companyId: "c1" }),
      "/api/agents/terminated": () => ({ id: "terminated", name: "First builder" }),
      "/api/companies/c1": () => company,
      "/api/companies/c1/projects": () => [{ id: "p1", name: "Checkout" }],
      "/api/companies/c1/agents": () => [{ id: "a1", name: "Builder" }],
      "/api/companies/c1/user-directory": () => ({
        users: [{ principalId: "u1", user: { name: "Board" } }],
      }),
      "/api/companies/c1/issues": () => this.list(query),
    }[pathname]?.();
    return body ? jsonReply(body) : jsonReply({ error: "Not found" }, 404);
  };

  private list(query: URLSearchParams) {
    const from = Number(query.get("offset"));
    return [...this.issues.values()]
      .sort((a, b) => Date.parse(b.lastActivityAt) - Date.parse(a.lastActivityAt))
      .slice(from, from + Number(query.get("limit")))
      .filter((issue) => !issue.isOutOfScope)
      .map((issue) => ({
        ...issue,
        comments: undefined,
        description: issue.description?.slice(0, 1200),
        blockedBy: query.has("includeBlockedBy") ? issue.blockedBy : undefined,
      }));
  }
}
