import { parseJson } from "../../values/json";
import type { Http, HttpReply, HttpRequest } from "../http/http";
import { answerAuditor } from "./auditor-routes";
import type { SampleData } from "./data";
import { invalid, Refusal, refused } from "./refusals";
import { answer } from "./routes";
import { sampleStory } from "./story";
import { SampleTracker } from "./tracker";

const longestLog = 50_000;

/** RoboCo's HTTP API in memory, with its caps, order and errors. */
export class SampleApi extends SampleTracker {
  /** `open` trusts the headers, and the others demand the token. A wrong token always fails. */
  auth: { mode: "open" | "token" | "cloud"; token?: string } = { mode: "open" };
  /** The latest requests, each as `GET /api/tasks?limit=5`. */
  readonly requests: string[] = [];

  constructor(data: SampleData = sampleStory()) {
    super(data);
  }

  readonly http: Http = (request) => Promise.resolve().then(() => this.reply(request));

  private reply(request: HttpRequest): HttpReply {
    const url = new URL(request.url);
    const { method = "GET" } = request;
    if (this.requests.push(`${method} ${url.pathname}${url.search}`) > longestLog)
      this.requests.splice(0, longestLog / 2);
    if (/^\/api\/.*\/$/.test(url.pathname)) {
      const location = url.origin + url.pathname.replace(/\/+$/, "") + url.search;
      return { status: 307, headers: { location }, text: "" };
    }
    try {
      const caller = this.admit(request, url.pathname);
      const verb = answerAuditor(this, {
        method,
        url,
        caller,
        body: parseJson(request.body ?? ""),
      });
      if (verb) return json(...verb);
      if (method !== "GET") throw new Refusal(405, { detail: "Method Not Allowed" });
      return json(200, answer(this, url));
    } catch (error) {
      if (error instanceof Refusal) return json(error.status, error.body);
      throw error;
    }
  }

  /** Gives the caller as the server names it. Only `cloud` turns a UUID into its slug. */
  private admit({ headers = {} }: HttpRequest, path: string): string {
    const header = (name: string): string | undefined =>
      Object.entries(headers).find(([key]) => key.toLowerCase() === `x-agent-${name}`)?.[1];
    const [id, token] = [header("id"), header("token")];
    if (!id) throw refused(401, "Missing X-Agent-ID header");
    if (!header("role")) throw refused(401, "Missing X-Agent-Role header");
    if (!token && this.auth.mode !== "open")
      throw refused(401, "Missing X-Agent-Token header (auth required)");
    // The token is signed with no team, and the dashboard takes only the CEO's.
    if (token && (token !== this.auth.token || header("team") || path.includes("/dashboard/")))
      throw refused(401, "Invalid X-Agent-Token");
    const agent = this.agents.find((one) => one.id === id || one.metadata.slug === id);
    if (!agent) throw refused(400, `Agent not found: ${id}`);
    if (token && id !== agent.id) throw refused(401, "Invalid X-Agent-Token");
    if (path.startsWith("/api/v1/") && id !== agent.id)
      throw invalid("uuid_parsing", ["header", "X-Agent-ID"], id);
    return this.auth.mode === "cloud" ? agent.metadata.slug : id;
  }
}

function json(status: number, body: unknown): HttpReply {
  return { status, headers: { "content-type": "application/json" }, text: JSON.stringify(body) };
}
