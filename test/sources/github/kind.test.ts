import { describe, expect, it } from "vitest";
import { repositoryUrl } from "../../../src/sources/github/address";
import { GithubStandIn } from "../../support/github";
import { jsonReply, openSource } from "../../support/source-ports";
import { World } from "../../support/world";

const where = "http://127.0.0.1/acme/shop";
const github = (api: GithubStandIn, token = "t0k") => openSource("github", where, token, api.http);

function withIssues(amount: number) {
  const api = new GithubStandIn();
  for (let number = 1; number <= amount; number++) api.set(number);
  return api;
}

describe("a GitHub address", () => {
  it.each([
    [" acme/shop.js ", "https://api.github.com/repos/acme/shop.js"],
    ["github.com/acme/shop.git", "https://api.github.com/repos/acme/shop"],
    ["https://www.github.com/acme/shop/issues?q=a", "https://api.github.com/repos/acme/shop"],
    ["https://acme.ghe.com/acme/shop", "https://api.acme.ghe.com/repos/acme/shop"],
    ["git.example.com/acme/shop/", "https://git.example.com/api/v3/repos/acme/shop"],
    ["http://127.0.0.1:9/repos/acme/shop", "http://127.0.0.1:9/repos/acme/shop"],
  ])("%j is at %s", (typed, url) => {
    expect(repositoryUrl(typed)).toBe(url);
  });

  it.each(["shop", "acme/..", "github.com/acme", "a/b/c"])("%j is refused", (typed) => {
    expect(() => repositoryUrl(typed)).toThrow("OWNER/REPO");
  });
});

describe("GitHub Issues", () => {
  it("copies in no hidden comment, and takes out one that is hidden later", async () => {
    const api = new GithubStandIn().comment(1, "Buy pills").comment(1, "Rude").comment(1, "Fixed");
    const [spam, rude, good] = api.comments;
    spam.minimized = { reason: "spam" };
    good.minimized = null;
    const world = new World();
    world.connection.source = github(api).source;
    await world.sync();
    expect(world.note("1")).toMatch(/^(?![^]*pills)[^]*Rude[^]*Fixed/);
    rude.minimized = { reason: null };
    await world.sync();
    expect(world.note("1")).toMatch(/^(?![^]*(?:pills|Rude))[^]*Fixed/);
  });

  it("tells completed from cancelled and reopened, and leaves out pull requests", async () => {
    const api = new GithubStandIn()
      .set(1, {
        state_reason: null,
        labels: ["a", { name: "b" }],
        assignees: [{ login: "ann" }],
        type: { name: "Bug" },
      })
      .set(2, { state_reason: "not_planned" })
      .set(3, { state_reason: "duplicate" })
      .set(4, { state: "open", state_reason: "reopened" })
      .set(5, { pull_request: {} })
      .set(6, { title: null });
    const { tasks, unreadable } = await github(api).full();
    expect(tasks.map(({ facts }) => facts)).toMatchObject([
      {
        id: "1",
        state: "completed",
        completedAt: "2026-03-01T09:00:00.000Z",
        project: "shop",
        labels: ["a", "b"],
        assignee: "ann",
        type: "Bug",
      },
      { state: "cancelled", status: "not_planned", completedAt: undefined },
      { state: "cancelled" },
      { state: "open", reopened: true, completedAt: undefined },
    ]);
    expect(unreadable).toEqual([{ id: "6", message: expect.stringContaining('"title"') }]);
  });

  it("builds trees and dependencies with no request that the counts can spare", async () => {
    const api = withIssues(4)
      .set(2, { parent: 1 })
      .set(3, { parent: 2, blockedBy: [4] });
    const facts = await github(api).facts();
    expect(facts).toMatchObject({
      2: { parentId: "1" },
      3: { parentId: "2", links: [{ kind: "waits-for", id: "4" }] },
    });
    expect(api.log).toEqual([
      "200 acme/shop/issues",
      "200 acme/shop/issues/comments",
      "200 acme/shop/issues/3/dependencies/blocked_by",
      "200 acme/shop/issues/events",
      "200 acme/shop/pulls/comments",
    ]);
  });

  it("follows sub-issues and links into other repositories, but not their trees above", async () => {
    const api = withIssues(2)
      .set("acme/lib#1", { parent: 1 })
      .set("acme/lib#2", { parent: "acme/lib#1" })
      .comment("acme/lib#2", "Done here")
      .set("acme/lib#3", { blockedBy: [1] })
      .set("acme/lib#4")
      .set("acme/lib#5", { parent: "acme/lib#4" })
      .set(2, { parent: "acme/lib#4" });
    const { tasks } = await github(api).full();
    expect(tasks).toMatchObject([
      { facts: { id: "1", links: [{ kind: "blocks", id: "acme/lib#3" }] } },
      { facts: { id: "2", parentId: undefined, links: [{ kind: "related", id: "acme/lib#4" }] } },
      { facts: { id: "acme/lib#1", parentId: "1", project: "lib" } },
      {
        facts: { id: "acme/lib#2", parentId: "acme/lib#1" },
        text: { comments: [{ text: "Done here" }] },
      },
      { facts: { id: "acme/lib#4" } },
      { facts: { id: "acme/lib#3" } },
    ]);
  });

  it("reads every page, and spends no quota on what has not changed", async () => {
    const api = withIssues(250).comment(250, "Thanks");
    const { full, poll } = github(api);
    const first = await full();
    expect(first.tasks).toHaveLength(250);
    expect(first.tasks[249]?.text?.comments).toMatchObject([
      { author: "reviewer", text: "Thanks" },
    ]);
    api.quota = 0;
    expect(await full()).toBe(first);
    api.quota = 1;
    await poll();
    api.log.length = 0;
    expect(await poll()).toBe(first);
    expect(api.log).toEqual(["304 acme/shop/issues"]);
  });

  it("reads on past the 30,000 comments at which one list ends", async () => {
    const api = withIssues(1);
    for (let n = 0; n < 30_150; n++) api.comment(1, `Comment ${n}`);
    const [task] = (await github(api).full()).tasks;
    expect(task?.text?.comments).toHaveLength(30_150);
    expect(task?.text?.comments?.at(-1)?.text).toBe("Comment 30149");
  });

  it("finds a page that has begun behind a full one", async () => {
    const api = withIssues(100);
    const { full } = github(api);
    await full();
    api.set(101);
    expect((await full()).tasks).toHaveLength(101);
  });

  it("sees a new comment in a poll, and a deletion or a silent link in a full pass", async () => {
    const api = withIssues(4)
      .set(3, { blockedBy: [4] })
      .comment(1, "First");
    const { full, poll } = github(api);
    await full();
    api.comment(1, "Second").log.length = 0;
    expect((await poll()).tasks[0]?.text?.comments).toHaveLength(2);
    expect(api.log.map((line) => line.slice(0, 3))).toEqual(["200", "200", "304", "304"]);
    api.issues.delete("acme/shop#2");
    api.issues.get("acme/shop#3").blockedBy = [1];
    api.comments = [];
    expect((await full()).tasks).toMatchObject([
      { text: { comments: [] } },
      { facts: { id: "3", links: [{ id: "1" }] } },
      {},
    ]);
  });

  it("stays away until a used-up quota is reset, and then goes on where it stopped", async () => {
    const api = withIssues(250);
    const { full, seen } = github(api, "");
    seen.now = 0;
    Object.assign(api, { quota: 2, resetAt: 1800 });
    await expect(full()).rejects.toMatchObject({
      retryAfterMs: 1_801_000,
      message: expect.stringMatching(/30 minutes.*GITHUB_TOKEN/),
    });
    await expect(full()).rejects.toThrow("limiting requests");
    expect(seen.requests).toHaveLength(3);
    seen.now = 1_801_000;
    api.quota = 60;
    expect((await full()).tasks).toHaveLength(250);
    expect(seen.requests).toHaveLength(7);
  });

  it("waits out a short limit, and takes a plain 403 for a refusal", async () => {
    const api = withIssues(1);
    const replies = [
      jsonReply({}, 403, { "retry-after": "3" }),
      jsonReply({ message: "secondary rate limit" }, 403),
    ];
    const { full, seen } = openSource(
      "github",
      where,
      "t0k",
      async (request) => replies.shift() ?? api.http(request),
    );
    expect((await full()).tasks).toHaveLength(1);
    expect(seen.sleeps).toEqual([3000, 60_000]);
    replies.push(jsonReply({ message: "Resource not accessible" }, 403));
    await expect(full()).rejects.toMatchObject({
      retryAfterMs: undefined,
      message: expect.stringContaining("not accessible"),
    });
  });

  it("polls only every five minutes without a token", async () => {
    const api = withIssues(1);
    const { full, poll, seen } = github(api, "");
    await full();
    api.set(2);
    expect((await poll()).tasks).toHaveLength(1);
    seen.now += 5 * 60_000;
    expect((await poll()).tasks).toHaveLength(2);
  });

  it.each([
    ["http://127.0.0.1:81/next", "outside http://127.0.0.1,", 1],
    ["http://127.0.0.1/again", "circle", 2],
  ])("stops at a next page of %s", async (next, cause, requests) => {
    const { full, seen } = openSource("github", where, "t0k", async () =>
      jsonReply([], 200, { link: `<${next}>; rel="next"` }),
    );
    await expect(full()).rejects.toThrow(cause);
    expect(seen.requests).toHaveLength(requests);
  });
});
