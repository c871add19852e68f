import { describe, expect, it } from "vitest";
import { withoutEchoes } from "../../../src/sources/http/secrets";
import { scopeOf } from "../../../src/sources/jira/address";
import { connect } from "../../../src/sync/connection";
import { endingAtTracker } from "../../../src/tasks/outcome";
import { gitProject } from "../../support/git-project";
import { ada, ben, JiraStandIn, siteZone, statuses, unresolved } from "../../support/jira";
import { served } from "../../support/roboco";
import { folderWith, jsonReply, openSource, watchedPorts } from "../../support/source-ports";
import { World } from "../../support/world";

const where = "http://127.0.0.1/browse/SHOP";
const opened = (api: JiraStandIn, token?: string, address = where) =>
  openSource("jira", address, token, api.http);
const said = (body: string, author = ada) => ({
  author,
  body,
  created: "2026-03-02T10:15:42.000+0530",
});
const moves = (...path: (keyof typeof statuses)[]) =>
  path.slice(1).map((to, at) => ({
    created: new Date(Date.UTC(2026, 2, 1, 9, at)).toISOString(),
    items: [{ field: "status", from: statuses[path[at]!].id, to: statuses[to].id }],
  }));

it.each([
  ["acme.atlassian.net/browse/shop-12", "https://acme.atlassian.net", 'project = "SHOP"'],
  [
    "https://acme.atlassian.net/jira/software/c/projects/SHOP/boards/1",
    "https://acme.atlassian.net",
    'project = "SHOP"',
  ],
  [
    "https://example.com/jira/projects/SHOP/summary",
    "https://example.com/jira",
    'project = "SHOP"',
  ],
  ["https://example.com/jira/", "https://example.com/jira", 'updated >= "1970-01-01"'],
  ["https://example.com/issues/?filter=10042", "https://example.com", "filter = 10042"],
  [
    'https://example.com/issues/?filter=-1&jql=a ~ "order by" OR b = 1 ORDER BY rank',
    "https://example.com",
    '(a ~ "order by" OR b = 1)',
  ],
  [
    "https://api.atlassian.com/ex/jira/1-2/browse/SHOP",
    "https://api.atlassian.com/ex/jira/1-2",
    'project = "SHOP"',
  ],
])("finds the site and the search in %s", (address, base, jql) => {
  expect(scopeOf(address)).toMatchObject({ base, jql });
});

it.each(["/issues/?filter=-1", "/secure/RapidBoard.jspa?rapidView=4"])(
  "does not take %s for the whole site",
  (page) => {
    expect(() => scopeOf(`https://example.com${page}`)).toThrow("names no project or search");
  },
);

describe.each(["Cloud", "Server"] as const)("Jira %s", (edition) => {
  it("reads every page, every comment and every change", async () => {
    const api = new JiraStandIn(edition);
    api.pageSize = 7;
    for (let number = 1; number <= 120; number++) api.set(number);
    const waiting = Array.from({ length: 50 }, () => "doing" as const);
    api.set(1, {
      comments: Array.from({ length: 65 }, (_none, at) => said(`Word ${at}`)),
      histories: moves("todo", "done", "todo", ...waiting, "resolved", "done"),
    });
    const { tasks } = await opened(api).full();
    const first = tasks.find(({ facts }) => facts.id === "SHOP-1")!;
    expect([tasks.length, first.text.comments.length, first.facts.bounces]).toEqual([120, 65, 1]);
  });

  it("gives the same notes as its CSV export, so either leaves the other's as they are", async () => {
    const api = new JiraStandIn(edition)
      .set(1, {
        issuetype: { name: "Epic" },
        assignee: ada,
        reporter: ben,
        priority: { name: "High" },
      })
      .set(2, {
        parent: 1,
        blockedBy: [4],
        labels: ["tax", "cart"],
        fixVersions: [{ name: "1.10" }, { name: "1.9" }],
        description: `h2. Why\n* Ask [~accountid:${ben.accountId}], "now"; or *later*`,
        comments: [said("One; two\nthree"), said("{code}x{code}", ben)],
      })
      .set(3, { parent: 2, resolution: { name: "Won't Do" } })
      .set(4, unresolved)
      .set(5, { resolution: { name: "Workaround" } });
    const file = `${folderWith({ "Jira.csv": api.csv() })}/Jira.csv`;
    const { ports } = watchedPorts();
    const fromFile = connect(
      { name: "shop", kind: "csv", where: file, folder: "", table: { zone: siteZone } },
      ports,
    );
    const [one, other] = [new World(), new World()];
    one.connection.source = fromFile.source;
    other.connection.source = opened(api).source;
    expect((await one.sync()).counts.created).toBe(5);
    await other.sync();
    expect(other.vault.files).toEqual(one.vault.files);
    expect(one.properties("SHOP-2")).toMatchObject({
      milestone: "1.9",
      created_at: "2026-03-01T09:01:00Z",
    });
    expect(one.visible("SHOP-2")).toMatch(
      /Ask @Ben Okoro[^]*Depends on.*Issue 4[^]*Ada Lind, 2026-03-02 04:45 UTC/,
    );
    one.connection.source = opened(api).source;
    expect(await one.writesOfFreshSync()).toEqual([]);
  });
});

it("judges an issue by its status's category, and its outcome by the resolution", async () => {
  const api = new JiraStandIn()
    .set(1, { status: statuses.doing })
    .set(2, { resolution: { name: "Duplicate" } })
    .set(3, { resolution: { name: "Won’t Do" } })
    .set(4, {
      resolution: null,
      resolutiondate: null,
      statuscategorychangedate: "2026-03-05T01:00:09.000+0200",
    })
    .set(5, { resolution: { name: "Parked" } });
  const facts = await opened(api).facts();
  expect(
    Object.values(facts).map((one) => [one.state, endingAtTracker(one)?.outcome, one.completedAt]),
  ).toEqual([
    ["open", undefined, undefined],
    ["cancelled", "duplicate", undefined],
    ["cancelled", "dropped", undefined],
    ["completed", undefined, "2026-03-04T23:00:00.000Z"],
    ["completed", undefined, "2026-03-01T09:04:00.000Z"],
  ]);
  expect(facts["SHOP-5"].summary).toBe("Resolved as “Parked”.");
  const settings = {
    name: "shop",
    kind: "jira",
    where,
    folder: "",
    statuses: { Parked: "cancelled" },
  } as const;
  const { tasks } = await connect(settings, watchedPorts(api.http).ports).source.read({
    depth: "full",
  });
  expect(tasks[4].facts).toMatchObject({ status: "Parked", state: "cancelled" });
});

it("counts reopenings as rework, but not a new workflow or the taking up of what was declined", async () => {
  const declined = moves("todo", "done", "todo", "done", "todo", "done");
  declined[3].items.push({ field: "Workflow" } as any);
  declined[0].items.push({ field: "resolution", toString: "Won't Do" } as any);
  const api = new JiraStandIn()
    .set(1, { ...unresolved, histories: moves("todo", "done", "doing", "done", "todo") })
    .set(2, { histories: declined });
  const facts = await opened(api).facts();
  expect([facts["SHOP-1"].bounces, facts["SHOP-1"].reopened, facts["SHOP-2"].bounces]).toEqual([
    2,
    true,
    undefined,
  ]);
});

it("names a parent or a blocker in another project without calling it missing", async () => {
  const api = new JiraStandIn()
    .set(9, { key: "OPS-1", summary: "Rent a server" })
    .set(1, { parent: 9, blockedBy: [9] });
  const { tasks } = await opened(api).full();
  expect(tasks).toMatchObject([{ facts: { parentId: undefined, links: [] } }]);
  expect(tasks[0].text.notes[0].text).toBe(
    "- Part of OPS-1: Rent a server\n- Depends on OPS-1: Rent a server",
  );
});

it("keeps the note and narrative of an issue whose key changes", async () => {
  const api = new JiraStandIn().set(1).set(2, { parent: 1 });
  const world = new World();
  world.connection.source = opened(api, undefined, "http://127.0.0.1").source;
  await world.sync();
  await world.narrate("SHOP-1", "It took a week.");
  api.set(1, { key: "OPS-7" });
  expect((await world.sync()).counts.created).toBe(0);
  expect(world.note("OPS-7")).toContain("It took a week.");
  expect(world.properties("SHOP-2").parent).toContain("Issue 1");
});

it("downloads only what has changed, however long ago the last poll was", async () => {
  const api = new JiraStandIn().set(1).set(2);
  const { full, poll, seen } = opened(api, "a-token");
  await full();
  api.now = seen.now += 60_000;
  api.set(2, { summary: "Later" });
  api.now = seen.now += 3 * 3_600_000;
  seen.requests.length = 0;
  expect((await poll()).tasks[1].facts.title).toBe("Later");
  await full();
  const downloads = seen.requests.flatMap(
    ({ url }) => /id in \(.*\)/.exec(decodeURIComponent(url)) ?? [],
  );
  expect(downloads).toEqual(["id in (10002)"]);
});

it("lets an issue go only when two full passes have missed it", async () => {
  const api = new JiraStandIn().set(1).set(2);
  const { full } = opened(api);
  await full();
  api.unindexed.add("10002");
  expect([(await full()).tasks.length, (await full()).tasks.length]).toEqual([2, 1]);
});

it("reads the other issues when one has another shape", async () => {
  const { tasks, unreadable } = await opened(
    new JiraStandIn().set(1, { summary: null }).set(2, { parent: 1 }),
  ).full();
  expect(tasks.map(({ facts }) => facts.parentId)).toEqual(["SHOP-1"]);
  expect(unreadable).toEqual([
    { id: "SHOP-1", message: expect.stringContaining("fields.summary") },
  ]);
});

it("waits out a short rate limit", async () => {
  const api = new JiraStandIn().set(1);
  let refusals = 1;
  const { full, seen } = openSource("jira", where, undefined, async (request) =>
    request.url.includes("search") && refusals-- > 0
      ? jsonReply({}, 429, { "retry-after": "7" })
      : api.http(request),
  );
  expect([(await full()).tasks.length, seen.sleeps]).toEqual([1, [7000]]);
});

describe("Jira's token", () => {
  const token = "me@example.com:a-secret-of-the-test";

  it.each([
    [token, `Basic ${btoa(token)}`],
    ["a-personal-token", "Bearer a-personal-token"],
  ])(
    "%s signs in, and once it expires an empty list is no empty tracker",
    async (given, authorization) => {
      const api = Object.assign(new JiraStandIn().set(1), { authorization });
      const { source, full, poll } = opened(api, given);
      expect(await source.check()).toBe(
        "Found issues in the project SHOP on Jira Cloud, as Ada Lind.",
      );
      expect((await full()).tasks).toHaveLength(1);
      api.authorization = "another";
      for (const read of [poll, full])
        await expect(read()).rejects.toThrow(/refused the token.*expired/);
      await expect(opened(api).full()).rejects.toThrow("no issues without a token");
    },
  );

  it("is refused for Cloud when it lacks the e-mail address", () => {
    expect(() => openSource("jira", "acme.atlassian.net", "a-secret")).toThrow(
      "e-mail address before",
    );
  });

  it("comes back in no note, whole, in part or encoded", async () => {
    const api = new JiraStandIn().set(1, {
      description: `${token} a-secret-of-the-test ${btoa(token)}`,
    });
    const { tasks } = await openSource(
      "jira",
      where,
      token,
      withoutEchoes(api.http, token, where),
    ).full();
    expect(tasks[0].text.description).toBe("[token] [token] [token]");
  });
});

it.each(["jira", "csv"])(
  "ties a commit that names SHOP-12 to its note from %s, given the repository",
  async (kind) => {
    const api = new JiraStandIn().set(12).set(1);
    const project = gitProject(kind);
    const hash = project.commit(1, "SHOP-12 Refund one line", { "cart.js": "refund();\n" });
    project.commit(1, "Tidy up, see SHOP-1", { "cart.js": "refund(1);\n" });
    const address =
      kind === "jira"
        ? `${await served(api.http)}/browse/SHOP`
        : `${folderWith({ "a.csv": api.csv() })}/a.csv`;
    await project.syncFrom(address, "--repo", project.folder);
    expect([project.ties("SHOP-12"), project.ties("SHOP-1")]).toEqual([[[hash, "named"]], []]);
  },
);
