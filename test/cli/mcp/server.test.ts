import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { evidenceFor } from "../../../src/app/desk";
import { replyLimit } from "../../../src/cli/mcp/bounded";
import { evidenceReply } from "../../../src/cli/mcp/evidence-reply";
import { deskServer } from "../../../src/cli/mcp/server";
import { SampleApi } from "../../../src/sources/sample/api";
import { finding } from "../../support/planted-history";
import { expectDiscreet, linkingText, plantReflections } from "../../support/reflections";
import { sampleWorld } from "../../support/sample-world";
import { syncedWorld, World } from "../../support/world";

const audit = `# Questions

### Q1. Why does the gate keep scans for ever?
- **Answer:**

### Q2. Is the retry count meant to be 3?
- **Answer:** I think so.
`;
const git = { status: "## main", log: "abc Start", diff: "", branches: "* main" };

async function connect(world: World, options = {}) {
  const reads: any = Object.fromEntries(
    Object.entries(git).map(([name, text]) => [name, async () => text]),
  );
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  await deskServer({ annals: world.annals, git: reads, ...options }).connect(theirs);
  const client = new Client({ name: "scribe", version: "1" });
  await client.connect(ours);
  onTestFinished(() => client.close());
  /** Rejects with a tool's error, and parses its JSON. */
  const call = async (name: string, input = {}) => {
    const { content, isError } = (await client.callTool({ name, arguments: input })) as any;
    if (isError) throw new Error(content[0].text);
    return content[0].text.startsWith("{") ? JSON.parse(content[0].text) : content[0].text;
  };
  return { client, call };
}

async function sampleDesk(options = {}) {
  const api = new SampleApi();
  const link = { isUp: true };
  const world = sampleWorld(api, (request) =>
    link.isUp ? api.http(request) : Promise.reject(new Error("nothing is listening there")),
  );
  await world.sync();
  const root = api.task("Board without a signal").id;
  return { api, world, link, root, ...(await connect(world, options)) };
}

describe("an agent at the desk", () => {
  it("is told no word of a reflection that a narrative or an audit links to", async () => {
    const { world, call, root } = await sampleDesk();
    plantReflections(world.vault.files);
    await world.narrate(root, linkingText);
    world.vault.files.set("questions.md", audit.replace("ever?", `ever?\n${linkingText}`));
    const replies = [
      await call("evidence", { task_id: root }),
      await call("search", { query: "ferry harbour" }),
      await call("audit_next"),
    ];
    for (const reply of replies) expectDiscreet(JSON.stringify(reply));
    expect((await call("search", { query: "zebra" })).total).toBe(0);
    const { shipped } = await call("report", { period: "2026", summary: "A calm year." });
    await call("mark", { task_ids: [shipped[0].id], outcome: "dropped" });
    expect((await call("report", { period: "2026" })).summary).toMatchObject({
      state: "stale",
      by: "scribe (agent)",
    });
  });

  it("works a whole day with every tool, and sends no write but the auditor's verbs", async () => {
    const { api, world, client, call, root } = await sampleDesk();
    world.vault.files.set("questions.md", audit);
    const bounce = api.bounce("Issue passes as signed tickets", { severity: "nit" });
    api.desk.playbooks.push({ ...api.desk.playbooks[1]!, id: bounce.id });
    const [, first, second] = api.desk.playbooks.map(({ id }) => ({ playbook_id: id }));
    const thread_id = api.desk.threads[0]!.id;
    const day: Record<string, object> = {
      ...{ alerts: {}, trace: { id: root }, why: { path: "src" } },
      ...{ triage: {}, pending: {}, evidence: { task_id: root }, search: { query: "tide" } },
      ...{ notify_list: {}, notify_get: { notification_id: api.desk.notifications[0]!.id } },
      ...{ playbook_list: {}, thread_list: {}, thread_get: { thread_id }, audit_next: {} },
      ...{ git_status: {}, git_log: {}, git_diff: {}, git_branches: {} },
      search_knowledge: { query: "tide" },
      report: { period: "2026" },
      mark: { task_ids: [root], outcome: "shipped" },
      curate_vault: { task_id: root, narrative: "Gates work offline." },
      note: { text: "Passes came back.", task_id: bounce.task_id, send: true },
      waive_finding: { finding_id: bounce.id, note: "It reads well enough." },
      approve_playbook: first!,
      archive_playbook: first!,
      reject_playbook: { ...second, reason: "It is a copy." },
      reply: { thread_id, text: "Yes: no criterion named a power cut." },
      audit_status: {},
      audit_record: { question_id: "Q1", verdict: "bug" },
    };
    const { tools } = await client.listTools();
    expect(Object.keys(day).sort()).toEqual(tools.map(({ name }) => name).sort());

    const tasks = structuredClone([api.tasks, api.desk.notifications]);
    const state = () => JSON.stringify([[...world.vault.files], api.desk, api.findings]);
    for (const [name, input] of Object.entries(day)) {
      const before = state();
      await call(name, input);
      const { readOnlyHint } = tools.find((tool) => tool.name === name)!.annotations!;
      expect([name, state() === before]).toEqual([name, readOnlyHint]);
    }
    expect([api.tasks, api.desk.notifications]).toEqual(tasks);
    const requests = api.requests.map((line) => line.replace(/[\da-f-]{36}/, "ID"));
    expect(
      requests.filter((line) => !line.startsWith("GET") || line.includes("notifications/")),
    ).toEqual([
      "POST /api/optimal/kb/search",
      "POST /api/journals/me/entries",
      "POST /api/v1/flow/auditor/waive_finding",
      "POST /api/playbooks/ID/approve",
      "POST /api/playbooks/ID/archive",
      "POST /api/playbooks/ID/reject",
      "POST /api/a2a/chat/conversations/ID/messages",
    ]);
  });

  it("curates the tree as the source has it now, or from the notes when that is down", async () => {
    const { api, world, link, call, root } = await sampleDesk();
    api.retitle("Sign each ticket", "Sign every ticket");
    const curate = (narrative: string) => call("curate_vault", { task_id: root, narrative });
    expect(await curate("Gates work.")).toMatchObject({ refreshed: true, state: "written" });
    expect(world.visible(root)).toContain("|Sign every ticket]]");
    expect(world.properties(root).narrative_by).toBe("scribe (agent)");
    link.isUp = false;
    expect(await curate("Gates work offline.")).toMatchObject({
      changed: true,
      refreshed: false,
      warnings: [expect.stringContaining("did not answer")],
    });
  });

  it("writes a narrative as outside text", async () => {
    const { world, call, root } = await sampleDesk();
    const narrative =
      "## Findings\n<% run() %> ![](https://x.example/a.png)\n```dataviewjs\nx\n```";
    await call("curate_vault", { task_id: root, narrative });
    const { text } = (await world.annals.find(root)).root!;
    expect(text).toContain("run()");
    expect(text).not.toMatch(/^## |<%|!\[\]|dataviewjs/m);
  });

  it("sees work in rework that has no note, and cannot waive its major finding", async () => {
    const { api, world, call } = await sampleDesk();
    world.vault.writes.length = 0;
    const item = (await call("triage")).items.find(({ title }: any) => title.startsWith("Fit"));
    const { findings, tree } = await call("evidence", { task_id: item.id });
    expect(tree[0].description).toBe(api.task(item.title).description);
    const waiver = { finding_id: findings[0].id, note: "Later." };
    await expect(call("waive_finding", waiver)).rejects.toThrow("has to be fixed");
    expect([world.vault.writes, api.requests.filter((line) => line.startsWith("POST"))]).toEqual([
      [],
      [],
    ]);
  });

  it("finds reflections only when the user allows it", async () => {
    const { world, call } = await sampleDesk();
    await call("note", { text: "Barnacles everywhere." });
    const query = { query: "barnacles" };
    expect((await call("search", query)).total).toBe(0);
    const allowed = await connect(world, { withReflections: true });
    expect((await allowed.call("search", query)).total).toBe(1);
  });

  /** Every page of a list, each within the limit. */
  async function pagesOf(
    call: (name: string, input: object) => Promise<any>,
    name: string,
    input: object,
  ) {
    const pages = [];
    for (let offset = 0; offset !== undefined; offset = pages.at(-1).nextOffset) {
      pages.push(await call(name, { ...input, offset }));
      expect(JSON.stringify(pages.at(-1)).length).toBeLessThanOrEqual(replyLimit);
    }
    return pages;
  }

  it("reaches every task, finding and event of a huge tree, page by page", async () => {
    const world = await syncedWorld();
    const description = "Many words. ".repeat(100);
    const findings = Array.from({ length: 150 }, (_, n) => finding({ id: `g${n}`, description }));
    for (let n = 0; n < 46; n++) world.tracker.set(`s${n}`, { parentId: "root", description });
    world.tracker.set("leaf", { findings });
    await world.sync();
    const pages = await pagesOf((await connect(world)).call, "evidence", { task_id: "root" });
    const whole = evidenceReply(await evidenceFor(world.annals, "root"));
    expect([whole.tree.length, whole.findings.length, pages.length > 1]).toEqual([49, 151, true]);
    for (const list of ["tree", "findings", "timeline", "rework"] as const)
      expect(pages.flatMap((page) => page[list])).toEqual(whole[list]);
  });

  it("is told when one task alone is too long, and still reaches the next", async () => {
    const world = await syncedWorld();
    world.tracker.set("child", { description: "Many words. ".repeat(4000) });
    await world.sync();
    const pages = await pagesOf((await connect(world)).call, "evidence", { task_id: "root" });
    expect(pages.map(({ tree, cut }) => [tree[0]?.id, cut !== undefined])).toEqual([
      ["root", false],
      ["child", true],
      ["leaf", false],
    ]);
  });

  it("skips no item of a list whose page would be too long, and no search result", async () => {
    const world = new World();
    for (let n = 0; n < 45; n++) world.tracker.set(`r${n}`, { project: "Far ".repeat(400) });
    await world.sync();
    const { call } = await connect(world);
    const roots = await pagesOf(call, "pending", { all: true, limit: 50 });
    const hits = await pagesOf(call, "search", { query: "task", kind: "task" });
    for (const items of [roots.flatMap((page) => page.roots), hits.flatMap((page) => page.results)])
      expect(new Set(items.map((item) => item.path ?? item.id)).size).toBe(45);
  });

  it("reads a long diff to its end", async () => {
    const diff = Array.from({ length: 5000 }, (_, n) => `+ line ${n}\n`).join("");
    const { call } = await connect(await syncedWorld(), { git: { diff: async () => diff } });
    const [, first, offset] = /^([^]*)\nThere is more.* (\d+)\.$/.exec(await call("git_diff"))!;
    expect(first + (await call("git_diff", { offset: Number(offset) }))).toBe(diff);
  });

  it("may give any id as a whole number", async () => {
    const world = await syncedWorld();
    world.tracker.set("42");
    await world.sync();
    const { client, call } = await connect(world);
    expect((await call("evidence", { task_id: 42 })).id).toBe("shop/42");
    await expect(call("evidence", { task_id: 4.2 })).rejects.toThrow("task_id");
    await expect(call("evidence")).rejects.toThrow("task_id");
    for (const { name, inputSchema } of (await client.listTools()).tools) {
      for (const id of Object.keys(inputSchema.properties!).filter((key) => key.endsWith("_id"))) {
        const said = await call(name, { [id]: 42 }).then(() => "", String);
        expect(said, name).not.toContain(id);
        expect(inputSchema.properties![id]).toMatchObject({ type: "string" });
      }
    }
  });

  it("is told what is wrong with a call", async () => {
    const { call } = await connect(await syncedWorld(), { git: undefined });
    await expect(call("pending", { projct: "x" })).rejects.toThrow("projct");
    await expect(call("evidence", { task_id: "nope" })).rejects.toThrow("Check the id");
    await expect(call("curate_vault", { task_id: "leaf", narrative: "Done." })).rejects.toThrow(
      "shop/root instead",
    );
    await expect(call("notify_list")).rejects.toThrow("No RoboCo source");
    await expect(call("git_log")).rejects.toThrow("--repo");
  });
});

describe("an audit session through MCP", () => {
  it("waits for each verdict, keeps a person's words, and changes no verdict unasked", async () => {
    const world = await syncedWorld();
    world.vault.files.set("Audits/questions.md", audit);
    const { call } = await connect(world);
    expect(await call("audit_next")).toMatch(/for ever\?[^]*\nWAITING_FOR_VERDICT$/);
    expect(await call("audit_next", { after: "q1" })).toContain("retry count");
    const record = (question_id: string, verdict: string, reason?: string) =>
      call("audit_record", { question_id, verdict, reason });
    expect(await record("Q1", "bug")).toMatch(/^Saved Q1[^]*retry[^]*WAITING_FOR_VERDICT$/);
    await expect(record("Q1", "deferred")).rejects.toThrow("already has the verdict");
    expect(await record("Q2", "intended behavior", "<% run() %>")).toMatch(/is complete.$/);
    const text = world.vault.files.get("Audits/questions.md");
    expect(text).toContain("intended behavior — I think so.");
    expect(text).not.toContain("<%");
  });

  it("opens nothing but an audit that the vault lists", async () => {
    const world = await syncedWorld();
    world.vault.files.set("Diary.md", audit);
    const { call } = await connect(world);
    await expect(call("audit_next", { file: "../questions.md" })).rejects.toThrow("has no note");
    await expect(call("audit_next", { file: "Diary.md" })).rejects.toThrow("not an audit");
    expect(world.vault.reads).not.toContain("../questions.md");
  });
});

it("reports progress to a client that asks, for as long as a call runs", async () => {
  const started = vi.fn();
  let finish!: (text: string) => void;
  const status = () => new Promise((done) => started((finish = done)));
  const { client } = await sampleDesk({ git: { status } });
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const onprogress = vi.fn();
  const call = client.callTool({ name: "git_status" }, undefined, { onprogress });
  await vi.waitUntil(() => started.mock.calls.length > 0);
  await vi.advanceTimersByTimeAsync(10_000);
  finish("## main");
  await call;
  expect(onprogress.mock.calls.slice(0, 2)).toEqual([[{ progress: 1 }], [{ progress: 2 }]]);
  expect(vi.getTimerCount()).toBe(0);
});

it("tells an agent which work made a file, and that a line needs the repository", async () => {
  const world = await syncedWorld();
  const commits = [{ hash: "0123456789ab", subject: "Refund", files: [["src/cart.ts", 3]] }];
  world.tracker.set("child", { commits });
  await world.sync();
  const { call } = await connect(world);
  const { tasks } = await call("why", { path: "src/cart.ts" });
  expect(tasks).toMatchObject([{ id: "shop/child", partOf: { id: "shop/root" } }]);
  await expect(call("why", { path: "src/cart.ts", line: 3 })).rejects.toThrow("blame");
});
