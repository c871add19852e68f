import { describe, expect, it } from "vitest";
import { triageOf } from "../../../src/oversight/triage";
import { GithubStandIn } from "../../support/github";
import { openSource } from "../../support/source-ports";
import { World } from "../../support/world";

const open = { state: "open", state_reason: null, closed_at: null };
const pullUrl = (number: number) => `https://git.example.com/acme/shop/pull/${number}`;

function github(api: GithubStandIn, token = "t0k") {
  const opened = openSource("github", "http://127.0.0.1/acme/shop", token, api.http);
  opened.seen.now = 0;
  return opened;
}

/** A device that has just started. */
function syncWith(world: World, api: GithubStandIn, token?: string) {
  world.connection = { ...world.connection, source: github(api, token).source };
  return world.restart().sync();
}

/** Issue 1 is closed by a commit, reopened, and closed by the reviewed pull request 2. */
function reworked() {
  return new GithubStandIn()
    .set(1, { ...open, assignees: [{ login: "ann" }] })
    .commit("abc", "Round up\n\nFixes #1", null)
    .close(1, { commit_id: "abc" })
    .reopen(1)
    .wait(600)
    .review(2, "This rounds twice.\nAsk pat@example.com")
    .review(2, "Done", { user: { login: "dev" }, in_reply_to_id: 2_000_000_000 })
    .review(2, "Moved from cart.ts", { user: { login: "dev" } })
    .comment(2, "Looks good")
    .merge(2, "Fixes #1\n\nSigned-off-by: Dev <dev@example.com>")
    .close(1);
}

describe("what closed a GitHub issue", () => {
  it("gives the pull request, commits, reopenings, threads and discussion", async () => {
    const { tasks, warnings } = await github(reworked()).full();
    expect([tasks.length, warnings]).toEqual([1, []]);
    expect(tasks[0]?.facts).toMatchObject({
      pullRequest: pullUrl(2),
      assignee: "ann",
      authors: ["ann", "dev"],
      bounces: 1,
      commits: [
        { hash: "abc", subject: "Round up", author: "Dev Eloper", at: "2026-03-01T08:00:00.000Z" },
        { hash: "merge-2", subject: "Change 2 (#2)", author: "dev" },
      ],
    });
    expect(tasks[0]?.facts.findings).toEqual([
      {
        id: expect.any(String),
        severity: "unrated",
        status: "raised",
        origin: "review thread",
        author: "reviewer",
        file: "src/pay.ts",
        line: 41,
        title: "This rounds twice. Ask (e-mail address)",
      },
    ]);
    expect(tasks[0]?.text).toMatchObject({
      notes: [
        { label: "Pull request #2", text: expect.stringMatching(/^Change 2\n\nFixes #1/) },
        { label: "Closed by", text: "maintainer" },
      ],
      comments: [
        { author: "reviewer on #2 at src/pay.ts" },
        { author: "dev on #2 at src/pay.ts", text: "Done" },
        { text: "Moved from cart.ts" },
        { author: "reviewer on #2", text: "Looks good" },
      ],
    });
    expect(JSON.stringify(tasks)).not.toContain("@");
  });

  it.each<[string, (api: GithubStandIn) => unknown]>([
    [
      "an unmerged pull request",
      (api) =>
        api
          .merge(2, "Fixes #1")
          .set(2, { pull_request: { merged_at: null } })
          .close(1),
    ],
    ["a mention", (api) => api.merge(2, "See #1").close(1)],
    ["another base branch", (api) => api.merge(2, "Fixes #1", "develop").close(1)],
    ["a merge long before the close", (api) => api.merge(2, "Fixes #1").wait(60).close(1)],
    ["a merge after the close", (api) => api.close(1).wait(5).merge(2, "Fixes #1")],
    ["an issue that stays open", (api) => api.merge(2, "Fixes #1")],
    ["a dropped issue", (api) => api.merge(2, "Fixes #1").close(1, { state_reason: "duplicate" })],
    [
      "another repository's commit",
      (api) => api.commit("abc", "Fix").close(1, { commit_id: "abc", repository: "acme/lib" }),
    ],
    [
      "a commit that only names it",
      (api) => api.commit("abc", "See #1").event(1, "referenced", { commit_id: "abc" }).close(1),
    ],
    ["a commit that is gone", (api) => api.close(1, { commit_id: "abc" })],
  ])("makes no tie of %s", async (_name, play) => {
    const api = new GithubStandIn().set(1, open);
    play(api);
    const { tasks, warnings } = await github(api).full();
    expect(warnings).toEqual([]);
    expect(tasks[0]?.facts).toMatchObject({
      pullRequest: undefined,
      commits: undefined,
      authors: [],
    });
  });

  it("finds a pull request by its merge commit, and one from before a renamed branch", async () => {
    const api = new GithubStandIn().set(1, open).set(2, open);
    api.merge(3, "No keyword").close(1, { commit_id: "merge-3" });
    api.merge(4, "Fixes #2", "master").close(2);
    expect(await github(api).facts()).toMatchObject({
      1: { pullRequest: pullUrl(3), commits: [{ hash: "merge-3" }] },
      2: { pullRequest: pullUrl(4), commits: [{ hash: "merge-4" }] },
    });
  });

  it("counts a thread once when its pull request closes two issues", async () => {
    const api = new GithubStandIn().set(1, open).set(2, open).review(3, "Why?");
    api.merge(3, "Fixes #2, fixes #1").close(1).close(2);
    expect(await github(api).facts()).toMatchObject({
      1: { pullRequest: pullUrl(3), findings: undefined },
      2: { pullRequest: pullUrl(3), findings: [{ title: "Why?" }] },
    });
  });

  it("takes no reopening of dropped work for rework", async () => {
    const api = new GithubStandIn().set(1, open).close(1, { state_reason: "not_planned" });
    api.reopen(1).close(1).reopen(1).close(1).reopen(1);
    expect((await github(api).facts())[1]).toMatchObject({ bounces: 2, reopened: true });
  });

  it("reads the milestone, and a bug label where there is no type", async () => {
    const api = new GithubStandIn()
      .set(1, { labels: [{ name: "Bug" }], milestone: { title: "1.0" } })
      .set(2, { labels: ["type: bug"] })
      .set(3, { labels: ["not a bug", "debug"] })
      .set(4, { labels: ["bug"], type: { name: "Task" } });
    const facts = Object.values(await github(api).facts());
    expect(facts.map(({ type }) => type)).toEqual(["bug", "bug", undefined, "Task"]);
    expect(facts[0]?.milestone).toBe("1.0");
  });

  it("makes no narrative stale, and raises nothing to triage", async () => {
    const [api, world] = [reworked(), new World()];
    const pull = api.issues.get("acme/shop#2");
    api.issues.delete("acme/shop#2");
    await syncWith(world, api);
    await world.narrate("1", "We round once.");
    api.issues.set("acme/shop#2", pull);
    await syncWith(world, api);
    expect(world.visible("1")).toContain("This rounds twice.");
    expect(world.properties("1")).toMatchObject({ narrative: "written", pull_request: pullUrl(2) });
    expect(triageOf(await world.annals.model(), 0)).toEqual([]);
    expect(await world.writesOfFreshSync()).toEqual([]);
  });
});

describe("the requests for what closed GitHub's issues", () => {
  it("are made by the hundred, and an idle poll makes none", async () => {
    const api = new GithubStandIn();
    for (let number = 1; number < 500; number += 2)
      api
        .set(number, open)
        .merge(number + 1, `Fixes #${number}`)
        .close(number)
        .wait(600);
    const { full, poll } = github(api);
    const first = await full();
    expect(first.tasks.filter(({ facts }) => facts.commits?.length === 1)).toHaveLength(250);
    const asked = (route: RegExp) => api.log.filter((line) => route.test(line)).length;
    const routes = [/issues$/, /events$/, /comments$/, /pulls(?:\/\d+)?$/, /commits$/, /./];
    expect(routes.map(asked)).toEqual([5, 3, 2, 6, 3, 19]);
    await poll();
    api.log.length = 0;
    expect(await poll()).toBe(first);
    expect(api.log).toEqual(["304 acme/shop/issues"]);
  });

  it("bring a poll to what a fresh read gives", async () => {
    const api = reworked();
    const { full, poll } = github(api);
    await full();
    api.reopen(1).wait(600).review(3, "Still twice").merge(3, "Closes #1").close(1);
    for (let n = 0; n < 150; n++) api.set(1).event(1, "labeled");
    const polled = await poll();
    expect(polled.tasks[0]?.facts).toMatchObject({ bounces: 2, pullRequest: pullUrl(3) });
    expect(polled).toEqual(await github(api).full());
  });

  it("ask one by one for issues older than the list of events, 200 in a pass", async () => {
    const api = reworked();
    for (let number = 3; number < 203; number++) api.set(number);
    api.set(203, open);
    for (let n = 0; n < 30_000; n++) api.event(203, "labeled");
    const { full, facts } = github(api);
    expect((await full()).warnings).toEqual([expect.stringMatching(/for 1 issue,.*older than/)]);
    expect((await facts())[1]?.bounces).toBe(1);
  });

  it("leave a reserve, and the pull request is found without them", async () => {
    const api = Object.assign(reworked(), { limit: 60, quota: 22, resetAt: 1800 });
    api.set(3, open).merge(4, "Fixes #3", "develop").wait(20).close(3);
    const { full, facts, seen } = github(api, "");
    const { tasks, warnings } = await full();
    expect(api.log).toEqual(["200 acme/shop/issues", "200 acme/shop/issues/comments"]);
    expect(warnings).toEqual([expect.stringMatching(/not read for 2 issues.*GITHUB_TOKEN/)]);
    expect(tasks.map(({ facts }) => facts)).toMatchObject([
      { pullRequest: pullUrl(2), authors: ["ann", "dev"], bounces: undefined },
      { pullRequest: undefined },
    ]);
    seen.now = 1_801_000;
    Object.assign(api, { quota: 60, resetAt: 5400 });
    expect((await facts())[1]?.bounces).toBe(1);
  });

  it("keep what a listener knows of an unchanged issue when they fail", async () => {
    const api = reworked();
    const { full } = github(api);
    const first = await full();
    api.refused = /events/;
    expect(await full()).toBe(first);
  });

  it("stay away after a limit that came with no notice", async () => {
    const api = Object.assign(reworked(), { quota: 2, resetAt: 1800 });
    const { full } = github(api);
    expect((await full()).warnings).toEqual([expect.stringContaining("30 minutes")]);
    await expect(full()).rejects.toThrow("limiting requests");
    expect(api.log).toHaveLength(3);
  });

  it.each([
    ["a nearly spent limit", { limit: 5000, quota: 503, resetAt: 1800 }],
    ["a token that may not read pull requests", { refused: /^pulls/ }],
    ["a token that may not read commits", { refused: /^commits/ }],
  ])("strip nothing from another device's notes under %s", async (_name, hindrance) => {
    const [api, world] = [reworked(), new World()];
    await syncWith(world, api);
    const whole = world.note("1");
    api.comment(1, "Thanks").wait(600).set(3, open).close(3);
    Object.assign(api, hindrance);
    expect((await syncWith(world, api)).warnings[0]).toContain("were not read");
    expect(world.note("1")).toBe(whole);
    expect(world.properties("3").status).toBe("closed");

    Object.assign(api.comment(3, "Later"), hindrance);
    await syncWith(world, api);
    expect(world.note("3")).toContain("Later");

    Object.assign(api, { quota: 5000, refused: undefined });
    expect(await syncWith(world, api)).toMatchObject({ warnings: [], counts: { newer: 0 } });
    expect(world.visible("1")).toMatch(/^(?=[^]*Thanks)(?=[^]*Round up)[^]*sent back once/);
  });
});
