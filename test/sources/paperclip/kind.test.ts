import { describe, expect, it } from "vitest";
import type { Http } from "../../../src/sources/http/http";
import { PaperclipStandIn } from "../../support/paperclip";
import { jsonReply, openSource } from "../../support/source-ports";

const paperclip = (http: Http, where = "127.0.0.1:3100") =>
  openSource("paperclip", where, undefined, http);

describe("Paperclip", () => {
  it("gives an issue with its whole description, names, plan, pull request and comments", async () => {
    const description = "Long. ".repeat(400);
    const api = new PaperclipStandIn().set("a", {
      description,
      projectId: "p1",
      assigneeAgentId: "a1",
      createdByUserId: "u1",
      planDocument: { body: "Steps" },
      workProducts: [{ type: "pull_request", url: "https://example.com/pull/1" }],
      comments: [{ authorAgentId: "a1", body: "Done" }, { body: "" }],
    });
    api.set("b", { status: "cancelled" });
    expect((await paperclip(api.http).full()).tasks).toMatchObject([
      { facts: { state: "cancelled", completedAt: undefined, project: "Shop Inc" } },
      {
        facts: {
          state: "completed",
          externalRef: "SHO-1",
          project: "Checkout",
          assignee: "Builder",
          createdBy: "Board",
          pullRequest: "https://example.com/pull/1",
        },
        text: {
          description,
          notes: [{ label: "Plan", text: "Steps" }],
          comments: [{ author: "Builder", text: "Done" }],
        },
      },
    ]);
  });

  it.each(["127.0.0.1:3100/api/", "http://127.0.0.1:3100/api/companies/c1/issues"])(
    "finds the company of an agent's key at %s",
    async (where) => {
      const api = Object.assign(new PaperclipStandIn(), { isAgent: true });
      expect(await paperclip(api.http, where).source.check()).toBe("Found 1 company: Shop Inc.");
    },
  );

  it("misses no issue that moves between pages, and downloads only what changed", async () => {
    const api = new PaperclipStandIn();
    for (let id = 0; id < 510; id++) api.set(`i${id}`);
    const { full, poll, seen } = paperclip((request) => {
      if (request.url.endsWith("offset=500")) api.set("i0");
      return api.http(request);
    });
    expect((await full()).tasks).toHaveLength(510);
    seen.requests.length = 0;
    await poll();
    expect(seen.requests.filter(({ url }) => url.includes("/api/issues/"))).toHaveLength(2);
  });

  it("reads on behind a page from which the server took what the key may not see", async () => {
    const api = new PaperclipStandIn();
    for (let id = 0; id < 510; id++) api.set(`i${id}`, { isOutOfScope: id % 100 > 0 });
    expect((await paperclip(api.http).full()).tasks).toHaveLength(6);
  });

  it("names a terminated agent, and the agent behind a comment under a person's name", async () => {
    const api = new PaperclipStandIn().set("a", {
      assigneeAgentId: "terminated",
      createdByAgentId: "deleted",
      comments: [{ authorUserId: "u1", derivedAuthorAgentId: "a1", body: "Done" }],
    });
    expect((await paperclip(api.http).full()).tasks).toMatchObject([
      {
        facts: { assignee: "First builder", createdBy: undefined },
        text: { comments: [{ author: "Builder" }] },
      },
    ]);
  });

  it("names an issue that cannot be read, drops one just deleted, and reads the rest", async () => {
    const api = new PaperclipStandIn()
      .set("fine")
      .set("gone")
      .set("broken")
      .set("odd", { title: 5 });
    const statuses: Record<string, number> = { gone: 404, broken: 500 };
    const { full } = paperclip(async (request) => {
      const status = statuses[request.url.split("/").at(-1)!];
      return status ? jsonReply({ error: "No" }, status) : api.http(request);
    });
    expect(await full()).toMatchObject({
      tasks: [{ facts: { id: "fine" } }],
      unreadable: [{ id: "odd" }, { id: "broken" }],
    });
  });
});
