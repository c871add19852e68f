import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SampleApi } from "../../src/sources/sample/api";
import { settingsPath, type TestVault } from "../host/driver";
import { databasesOf } from "../promises/in-app";
import { startAnnals } from "../support/command";
import { deviceModel } from "../support/device-model";
import { startModelEndpoint } from "../support/model-endpoint";
import { finishNow, openTab, panel, press } from "./desk/desk-vault";
import { auditAndPlan } from "../history/trace/planned";
import { frontEnds } from "./front-ends";
import { answerTo, noteOf, rootTitle, subtaskTitle } from "./synced-vault";

const titlesOf = (items: { title: string }[]) => items.map(({ title }) => title);
const titlesIn = (plugin: TestVault) => () =>
  panel(plugin).locator(".annals-desk-title").allTextContents();

test("open work without a note is triaged, swept, waived and reflected on alike", async () => {
  const api = new SampleApi();
  const nits = ["Oil the winch", "Coil the lines"].map((title) =>
    api.bounce(api.add({ title }).id, { severity: "nit" }),
  );
  const { plugin, command, mcp, disk } = await frontEnds({}, api);
  expect(disk.find("Oil the winch")).toBeUndefined();

  const { items, warnings } = await command("triage");
  expect([titlesOf(items), warnings]).toEqual([expect.arrayContaining(["Oil the winch"]), []]);
  expect(titlesOf((await mcp("triage")).items)).toEqual(titlesOf(items));
  await openTab(plugin, "Triage");
  await expect.poll(titlesIn(plugin)).toEqual(titlesOf(items));

  const { sources, report } = await command("sweep");
  const open = [...api.tasks.values()].filter(({ status }) => !/completed|cancelled/.test(status));
  expect(sources).toMatchObject([{ open: open.length, sawOpenWork: true }]);
  await answerTo(plugin, "sweep-now");
  await expect
    .poll(async () => plugin.read(await noteOf(plugin, "_Sweeps")))
    .toBe(readFileSync(join(disk.root, report.path), "utf8"));

  const { task_id } = nits[0];
  const evidence = await mcp("evidence", { task_id });
  delete evidence.total;
  expect([evidence.findings.length, await command("evidence", task_id)]).toEqual([1, evidence]);
  const { path } = await command("reflect", task_id, "--text", "It squeaks.");
  expect(await mcp("note", { task_id, text: "It squeaks." })).toMatchObject({
    path,
    created: false,
  });
  await openTab(plugin, "Triage");
  const row = panel(plugin).getByRole("listitem").filter({ hasText: "Oil the winch" });
  await row.getByRole("button", { name: "Reflect" }).click();
  await plugin.dialog.locator("textarea").fill("It squeaks.");
  await plugin.page.keyboard.press("Control+Enter");
  await expect.poll(() => noteOf(plugin, "_Reflections")).toBe(path);

  const waived = { accepted: true, recorded: "source" };
  expect(await command("waive", nits[0].id, "--note", "Fine.")).toMatchObject(waived);
  expect(await mcp("waive_finding", { finding_id: nits[1].id, note: "Fine." })).toMatchObject(
    waived,
  );
  expect(nits.map(({ status }) => status)).toEqual(["waived", "waived"]);
});

test("triage and sweeps say so when a source's open work is out of sight", async () => {
  const { plugin, command, mcp, tracker, disk } = await frontEnds();
  tracker.isDown = true;
  const gap = "Open work without a note may be missing.";
  for (const { warnings } of [await command("triage"), await mcp("triage")])
    expect(warnings).toEqual([expect.stringContaining(gap)]);
  const { report } = await command("sweep");
  expect(readFileSync(join(disk.root, report.path), "utf8")).toContain(gap);

  await plugin.reload();
  await openTab(plugin, "Triage");
  await panel(plugin).getByText(gap).waitFor();
  await plugin.screenshots("triage-unseen");
  await answerTo(plugin, "sweep-now");
  await expect.poll(async () => plugin.read(await noteOf(plugin, "_Sweeps"))).toContain(gap);
});

test("a reopened task with an open critical finding is rework to triage and to alerts", async () => {
  const tasks = (state: string, findings: object[] = []) =>
    JSON.stringify({ version: 1, tasks: [{ id: "7", title: "Mend the ramp", state, findings }] });
  const { plugin, command, mcp, disk } = await frontEnds({
    settings: { sources: [{ name: "roboco", kind: "json", where: "tasks.json" }] },
    files: { "tasks.json": tasks("completed") },
  });
  expect((await command("alerts")).alerts).toEqual([]);
  const reopened = tasks("open", [{ id: "f1", severity: "critical", status: "open" }]);
  disk.put("tasks.json", reopened);
  await plugin.write("tasks.json", reopened);

  const { alerts } = await command("alerts");
  expect(titlesOf(alerts)).toEqual(["Mend the ramp"]);
  expect((await mcp("alerts")).alerts).toEqual(alerts);
  await answerTo(plugin, "sync-now");
  await openTab(plugin, "Alerts");
  await expect.poll(titlesIn(plugin)).toEqual(titlesOf(alerts));
  await command("sync");
  expect((await command("triage")).items[0].reasons[0].kind).toBe("rework");
  expect((await mcp("evidence", { task_id: 7 })).rework).toEqual([{ task: "7", bounces: 1 }]);

  await command("alerts", "--dismiss", alerts[0].id);
  expect((await mcp("alerts")).alerts).toEqual([]);
});

test("a trace has the same steps everywhere", async () => {
  const { id } = new SampleApi().task(rootTitle);
  const files = {
    "questions.md": "### Q7. Why do gates stop offline?\n\n**Answer:** bug\n",
    "plan.md": `## WP01: Offline gates\n\nAnswers [[questions#Q7]], in ${id}.\n`,
  };
  const { plugin, command, mcp } = await frontEnds({ files });
  const traced = await command("trace", id);
  expect(traced.before.map((step) => step.id)).toEqual(["questions.md#Q7", "plan.md#WP01"]);
  expect(await mcp("trace", { id })).toMatchObject(traced);
  for (const reference of ["q7", "questions.md#Q7"])
    expect(titlesOf((await command("trace", reference)).after)).toContain(rootTitle);

  await plugin.open(await noteOf(plugin, rootTitle), "reading");
  await plugin.run("trace");
  await expect
    .poll(() => plugin.page.locator(".annals-trace-step > a").allTextContents())
    .toEqual(titlesOf([...traced.before, traced.step, ...traced.after]));
});

test("a watching command tells of alerts, sweeps on schedule and drafts, as the plugin does", async () => {
  const { requests, env } = await startModelEndpoint(["The work was done."]);
  const { api, disk } = await frontEnds({ settings: { sweepHours: 6 } });
  const { output } = startAnnals(["sync", "--watch", "--interval", "0.2", "--drafts"], {
    cwd: disk.root,
    env: { ...disk.env, ...env },
  });
  await expect.poll(() => output.stdout).toMatch(/Alert: .*Fit bookings/);
  expect(requests).toEqual([]);
  finishNow(api, "Dredge the berth");
  await expect.poll(() => output.stdout).toMatch(/Draft saved: .*Dredge the berth/);
  await expect.poll(() => output.stdout).toMatch(/Swept: .*_Sweeps/);
  expect(readFileSync(join(disk.root, disk.find("/Dredge the berth")), "utf8")).toContain(
    "narrative: draft",
  );
  expect(requests).toHaveLength(1);
});

test("a month holds the same roots in History and in exports, in UTC until the vault has a zone", async () => {
  const api = new SampleApi();
  for (const title of ["Dredge the berth", "Mend the ramp"])
    api.add({ title, status: "completed", completed_at: "2025-11-01T03:00:00Z" });
  api.add({ title: "Ring the bell", status: "completed", completed_at: "2025-10-15T12:00:00Z" });
  const timeZone = "America/Los_Angeles";
  const { plugin, command, disk } = await frontEnds({ timeZone }, api);
  const expectInOctober = async (roots: number) => {
    const filter = '{ from: "2025-10-01", to: "2025-10-31" }';
    await expect
      .poll(() => plugin.page.evaluate(`host.plugin.api.completedRoots(${filter})`))
      .toHaveLength(roots);
    await plugin.run("export-period");
    await plugin.dialog.getByLabel("Period").fill("2025-10");
    expect(await answerTo(plugin, () => plugin.click("Export"))).toContain(
      `Exported ${roots} tree`,
    );
    expect((await command("export", "--period", "2025-10", "--force")).trees).toBe(roots);
  };
  await expectInOctober(1);

  await plugin.run("open-history");
  const offer = plugin.view.getByRole("button", { name: `Use ${timeZone} for this vault` });
  await offer.waitFor();
  await plugin.screenshots("history-zone");
  await offer.click();
  await offer.waitFor({ state: "detached" });
  await expect.poll(async () => (await plugin.settings()).timeZone).toBe(timeZone);
  disk.put(settingsPath, await plugin.settings());
  await expectInOctober(3);
  await plugin.view.getByLabel("Search").fill("Dredge");
  await plugin.view.getByText("Fri 31 Oct").first().waitFor();
  await command("pages");
  expect(readFileSync(join(disk.root, disk.find("2025-W44")), "utf8")).toContain(timeZone);
});

test("History names the people of a root's subtasks, as its project's page does", async () => {
  const api = new SampleApi();
  const done = { status: "completed", completed_at: "2026-11-01T03:00:00Z" };
  const { id } = api.add({ title: "Dredge the berth", ...done });
  const { id: assigned_to } = api.agents.find(({ name }) => name === "Product Owner");
  api.add({ title: "Hire a barge", parent_task_id: id, assigned_to, ...done });
  const { plugin, command, disk } = await frontEnds({}, api);
  await command("pages");
  expect(readFileSync(join(disk.root, disk.find("_Projects/roboco")), "utf8")).toContain(
    "Product Owner",
  );
  await plugin.run("open-history");
  await plugin.view.getByRole("button", { name: "Details of Dredge the berth" }).click();
  await plugin.view.locator(".annals-details").getByText("Product Owner").waitFor();
});

test("search takes a phrase as one and an id first, and Ask sends who and when", async () => {
  const { endpoint, requests, env } = await startModelEndpoint(["They did [1]."]);
  const { api, plugin, command, mcp, disk } = await frontEnds({
    localStorage: deviceModel(endpoint),
  });
  const root = api.task(rootTitle);
  await plugin.run("search-history");
  for (const [query, first] of [
    ['"without a signal"', rootTitle],
    ["“signal without”", undefined],
    [`ROBOCO/${root.id.toUpperCase()}`, rootTitle],
    [root.id.slice(0, 8).toUpperCase(), rootTitle],
  ]) {
    const titles = titlesOf((await command("search", query)).results);
    expect(titles[0], query).toBe(first);
    expect(titlesOf((await mcp("search", { query })).results)).toEqual(titles);
    await panel(plugin).getByLabel("Search").fill(query);
    await expect.poll(titlesIn(plugin)).toEqual(titles);
  }

  const question = `Who did ${root.id.slice(0, 8)}, and when?`;
  Object.assign(disk.env, env);
  await command("search", question, "--ask");
  await panel(plugin).getByLabel("Search").fill(question);
  await press(plugin, "Ask");
  await expect.poll(() => requests.length).toBe(2);
  expect(requests[1].messages).toEqual(requests[0].messages);
  expect(JSON.parse(requests[0].messages[1].content.split("\n")[1])).toMatchObject({
    title: rootTitle,
    task: {
      completed: expect.stringContaining(root.completed_at.slice(0, 10)),
      peopleOnSubtasks: expect.stringContaining("Developer"),
    },
  });
});

test("the desk searches after a restart without reading the notes again, and still sees an edit", async () => {
  const { plugin } = await frontEnds();
  const find = async (query: string, title: string) => {
    await plugin.run("search-history");
    await panel(plugin).getByLabel("Search").fill(query);
    await expect.poll(titlesIn(plugin)).toContain(title);
  };
  const stored = async () =>
    (await databasesOf(plugin))[0].stores.find(({ name }) => name === "search").rows.length;
  // From its first restart on, the host keeps the files' times.
  await plugin.reload();
  await find("signal", rootTitle);
  await expect.poll(stored).toBe((await plugin.notes()).length);
  await plugin.reload();
  await answerTo(plugin, "sync-now");
  const before = (await plugin.diskLog()).reads.length;
  const path = await noteOf(plugin, subtaskTitle);
  await plugin.write(path, `${await plugin.read(path)}\nA quince fell.\n`);
  await find("quince", subtaskTitle);
  const read = (await plugin.diskLog()).reads.slice(before);
  expect(new Set(read.filter((one) => one.endsWith(".md")))).toEqual(new Set([path]));
});

test("the queue, a ruling and a report come out alike", async () => {
  const { plugin, command, mcp, disk } = await frontEnds();
  const { roots } = await command("pending");
  expect(titlesOf((await mcp("pending")).roots)).toEqual(titlesOf(roots));
  await plugin.run("open-desk");
  await expect
    .poll(() => plugin.view.locator(".annals-queue-title").allTextContents())
    .toEqual(titlesOf(roots));

  const { id } = roots.find(({ title }) => title === rootTitle);
  await mcp("mark", { task_ids: [id], outcome: "dropped" });
  const { shipped, notShipped, path } = await command("report", "--period", "2026-09");
  expect(titlesOf(notShipped)).toEqual([rootTitle]);
  expect(await mcp("report", { period: "2026-09" })).toMatchObject({ shipped, notShipped, path });

  await command("mark", id, "--outcome", "duplicate");
  await plugin.open(await noteOf(plugin, rootTitle));
  await plugin.run("mark-outcome");
  await answerTo(plugin, () => plugin.dialog.getByRole("button", { name: "Duplicate" }).click());
  await plugin.run("write-report");
  await plugin.dialog.getByLabel("Which").fill("2026-09");
  await plugin.dialog.getByRole("button", { name: "Open the note" }).click();
  await expect.poll(() => plugin.read(path)).toBe(readFileSync(join(disk.root, path), "utf8"));
});

test("the work on an audit comes out alike, with a link that a person added", async () => {
  const { id } = [...new SampleApi().tasks.values()].find(({ title }) => title === rootTitle)!;
  const links = `---\nannals_trace: true\n---\n- [[Audit/plan]] WP01 → roboco/${id}\n`;
  const files = { ...auditAndPlan("Audit"), "Links.md": links };
  const { plugin, command, mcp } = await frontEnds({ files });
  const status = await command("audit", "status", "Audit/questions.md");
  expect(status.questions.map(({ work }) => work)).toEqual(["done", "none", "planned"]);
  expect(await mcp("audit_status")).toMatchObject(status);
  await plugin.open("Audit/questions.md", "reading");
  await expect
    .poll(() => plugin.view.locator(".annals-audit-fixed:visible").innerText())
    .toBe("1 of 2 fixed");
});
