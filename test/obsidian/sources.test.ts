import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { SampleApi } from "../../src/sources/sample/api";
import { openVault, settingsPath } from "../host/driver";
import { beadsProject, closedIssue, standInBd } from "../support/beads";
import { scratchFolder } from "../support/command";
import { served } from "../support/roboco";
import { answerTo, noteOf, rootTitle, settingsFor, statusIs, syncedVault } from "./synced-vault";

test("takes a newcomer from turning the plugin on to an open note in two clicks", async () => {
  const vault = await openVault({ disabled: true });
  await vault.enablePlugin();
  await vault.dialog.waitFor();
  await vault.screenshots("welcome");
  await vault.click("Try sample data");
  const forecast = await vault.dialog.getByText(/notes will be created/).innerText();
  await expect.poll(vault.notes).toEqual([]);
  await vault.screenshots("first-sync");
  const answer = await answerTo(vault, () => vault.click("Start syncing"));
  expect(answer).toBe(`sample: ${parseInt(forecast)} created.`);
  await expect.poll(vault.editorText).toContain("## Narrative");

  await vault.openSettings();
  await vault.click("What to sync");
  expect(await answerTo(vault, () => vault.click("Start syncing"))).toContain("unchanged");
});

test("syncs a source with its token and filter, and sends the token nowhere else", async () => {
  const api = new SampleApi();
  api.auth = { mode: "token", token: "s3cret" };
  const where = await served(api.http);
  const vault = await openVault({ secrets: { tracker: "s3cret" } });
  await vault.openSettings();
  await vault.click("Add a source");
  await vault.dialog.getByLabel("Tracker").selectOption("roboco");
  await vault.dialog.getByLabel("Address").fill(where);
  await vault.page.keyboard.press("Escape");
  await vault.click("Add a source");
  await expect.poll(() => vault.dialog.getByLabel("Address").inputValue()).toBe(where);
  await vault.click("Test connection");
  await vault.dialog.locator('[data-tone="problem"]', { hasText: /token/i }).waitFor();
  await vault.screenshots("source");
  await vault.setting("Token").locator("select").selectOption("tracker");
  await vault.click("Test connection");
  await vault.dialog.locator('[data-tone="good"]').waitFor();
  await vault.click("Add source");
  await vault.dialog.getByText(/notes will be created/).waitFor();
  await vault.dialog.getByLabel("Project").selectOption({ index: 1 });
  await vault.dialog.getByLabel("Start date").fill("2099-01-01");
  await vault.dialog.getByText("No new notes for now").waitFor();
  await vault.dialog.getByLabel("Start date").fill("");
  await answerTo(vault, () => vault.click("Start syncing"));
  await vault.screenshots("settings");
  const { sources } = await vault.settings();
  expect(sources).toMatchObject([{ where, secretId: "tracker", project: expect.any(String) }]);
  await expect.poll(async () => JSON.stringify(await vault.files())).not.toContain("s3cret");

  const other = new SampleApi();
  const moved = settingsFor({ ...sources[0], where: await served(other.http) });
  await vault.write(settingsPath, JSON.stringify(moved));
  await statusIs(vault, /cannot sync roboco/);
  await vault.click("Test connection");
  await vault.dialog.getByText("This device has no token").waitFor();
  expect(other.requests).toEqual([]);

  await vault.click("Remove");
  await vault.click("Remove");
  await statusIs(vault, /set up/);
  await expect.poll(vault.notes).not.toEqual([]);
});

test("writes nothing for a source from shared settings until the user has seen the count", async () => {
  const vault = await openVault({ settings: settingsFor({ kind: "sample" }) });
  await statusIs(vault, /ready for first sync/);
  await expect.poll(vault.notes).toEqual([]);
  await vault.statusBar.getByRole("button").press("Enter");
  await answerTo(vault, () => vault.click("Start syncing"));
  await expect.poll(() => noteOf(vault, rootTitle)).toBeDefined();
});

test("reads an export inside the vault anywhere, and one outside it on desktop alone", async () => {
  const issue = (title: string) => JSON.stringify({ id: "b-1", title, status: "closed" });
  const home = scratchFolder();
  mkdirSync(join(home, "shop/.beads"), { recursive: true });
  writeFileSync(join(home, "shop/.beads/issues.jsonl"), issue("Outside"));
  const sources = [
    { name: "in", kind: "beads", where: "." },
    { name: "out", kind: "beads", where: "~/shop" },
  ];
  const vault = await openVault({
    files: { ".beads/issues.jsonl": issue("Inside") },
    settings: { sources },
    localStorage: { "task-annals:approved:in": "yes", "task-annals:approved:out": "yes" },
  });
  await statusIs(vault, /cannot sync out/);
  await expect.poll(() => noteOf(vault, "Inside")).toBeDefined();
  await vault.reload({ desktop: { home } });
  await expect.poll(() => noteOf(vault, "Outside")).toBeDefined();
});

test.each([
  ['{"sources": [', "not valid JSON"],
  ['{"version": 2}', "A newer Task Annals"],
])("leaves the settings %s alone until told to start afresh", async (settings, reason) => {
  const vault = await openVault({ settings });
  await statusIs(vault, /settings unreadable/);
  expect(await answerTo(vault, "sync-now")).toContain(reason);
  await vault.openSettings();
  await expect.poll(() => vault.read(settingsPath)).toBe(settings);
  await answerTo(vault, () => vault.click("Start afresh"));
  await expect.poll(async () => Object.values(await vault.files())).toContain(settings);
  await expect.poll(vault.settings).toMatchObject({ version: 1, sources: [] });
});

test("saves a folder once it is typed out, and keeps settings that it does not know", async () => {
  const vault = await openVault({ settings: { later: true } });
  await statusIs(vault, /set up/);
  await vault.openSettings();
  await vault.dialog.getByLabel("Folder").fill(".hidden");
  await vault.dialog.getByText("cannot be a folder").waitFor();
  await vault.dialog.getByLabel("Folder").fill("Work/History");
  await expect.poll(vault.settings).toEqual({ later: true });
  await vault.page.keyboard.press("Escape");
  await expect.poll(vault.settings).toMatchObject({ folder: "Work/History", later: true });
});

test("lets a mistyped path be corrected from the first sync's dialog, by keyboard", async () => {
  const home = scratchFolder();
  mkdirSync(join(home, "shop/.beads"), { recursive: true });
  const issue = { id: "shop-1", title: "Refunds", status: "closed" };
  writeFileSync(join(home, "shop/.beads/issues.jsonl"), JSON.stringify(issue));
  const vault = await openVault({ desktop: { home }, disabled: true });
  const enter = async (path: string) => {
    await vault.dialog.getByLabel("Path").fill(path);
    await vault.page.keyboard.press("Enter");
  };
  await vault.enablePlugin();
  await vault.click("Add a source");
  await vault.dialog.getByLabel("Tracker").selectOption("beads");
  await enter("~/shp");
  await vault.dialog.getByText("There is no Beads export").waitFor();
  await vault.page.keyboard.press("Enter");
  await enter("~/shop");
  await vault.dialog.getByText("1 note will be created").waitFor();
  await expect
    .poll(() => vault.dialog.getByRole("button", { name: "Edit source" }).count())
    .toBe(0);
});

test("raises no alarm on a teammate's device, which has the notes and never had the tracker", async () => {
  const { vault: synced } = await syncedVault();
  const settings = settingsFor({ kind: "beads", where: "~/elsewhere" });
  const vault = await openVault({ files: await synced.files(), settings });
  await statusIs(vault, /browsing/);
  await vault.run("sync-status");
  await vault.dialog.getByText("needs no tracker to browse").waitFor();
  await expect
    .poll(() => vault.dialog.locator(".mod-cta").innerText())
    .toBe("Browse only on this device");
  await expect.poll(() => vault.dialog.locator(".annals-problem").count()).toBe(0);
});

test("writes nothing for a source that is added again, on any device, before Start syncing", async () => {
  const old = closedIssue("old", { closed_at: "2020-01-01T00:00:00Z" });
  const exported = [old, closedIssue("new")].map((issue) => JSON.stringify(issue)).join("\n");
  const localStorage = { "task-annals:approved:beads": "yes" };
  const vault = await openVault({
    files: { ".beads/issues.jsonl": exported },
    settings: settingsFor({ name: "beads", kind: "beads", where: ".", since: "2026-01-01" }),
    localStorage,
  });
  await statusIs(vault, /synced/);
  const notes = await vault.notes();
  await vault.openSettings();
  await vault.click("Remove");
  await vault.click("Remove");
  await vault.click("Add a source");
  await vault.dialog.getByLabel("Tracker").selectOption("beads");
  await vault.dialog.getByLabel("Path").fill(".");
  await vault.click("Add source");
  await vault.dialog.getByText("1 note will be created").waitFor();
  await vault.click("Not now");
  await statusIs(vault, /ready for first sync/);

  await vault.reload();
  await statusIs(vault, /ready for first sync/);
  await vault.open(notes[0]!);
  expect(await answerTo(vault, "rematerialize-note")).toContain("has not been started");
  const teammate = await openVault({ files: await vault.files(), localStorage });
  await statusIs(teammate, /ready for first sync/);
  await expect
    .poll(async () => [await vault.notes(), await teammate.notes()])
    .toEqual([notes, notes]);

  await vault.run("sync-now");
  expect(await answerTo(vault, () => vault.click("Start syncing"))).toContain("1 created");
  await teammate.write(settingsPath, (await vault.read(settingsPath))!);
  await expect.poll(() => noteOf(teammate, "Task old")).toBeDefined();
});

test("forgets an abandoned edit of a source, and a cancelled new one", async () => {
  const { vault, where } = await syncedVault();
  const address = () => vault.dialog.getByLabel(/^(?:Address|Path)$/);
  await vault.openSettings();
  await vault.click("Edit");
  for (const leave of [() => vault.click("Cancel"), () => vault.page.keyboard.press("Escape")]) {
    await address().fill("http://127.0.0.1:1");
    await leave();
    await vault.click("Edit");
    await expect.poll(() => address().inputValue()).toBe(where);
  }
  await vault.click("Cancel");
  await vault.click("Add a source");
  await address().fill("http://127.0.0.1:1");
  await vault.click("Cancel");
  await vault.click("Add a source");
  await expect.poll(() => address().inputValue()).toBe("");
  await expect.poll(async () => (await vault.settings()).sources).toMatchObject([{ where }]);
});

test("maps a tracker's statuses in the source's dialog", async () => {
  const vault = await openVault({
    files: { ".beads/issues.jsonl": JSON.stringify(closedIssue("a", { status: "shipped" })) },
    settings: settingsFor({ name: "beads", kind: "beads", where: "." }),
    localStorage: { "task-annals:approved:beads": "yes" },
  });
  await statusIs(vault, /synced/);
  await vault.openSettings();
  await vault.click("Edit");
  const field = vault.dialog.getByLabel("Statuses");
  await expect.poll(() => vault.dialog.getByText("Run bd").count()).toBe(0);
  await field.fill("Shipped = yes");
  await vault.click("Save");
  await vault.dialog.getByText("does not say what a status means").waitFor();
  await field.fill("Shipped = completed\n\nParked=open");
  await vault.click("Test connection");
  await vault.dialog.getByText("1 of them completed").waitFor();
  await vault.screenshots("source-statuses");
  await vault.click("Save");
  await expect.poll(() => noteOf(vault, "Task a")).toBeDefined();
  await vault.click("Edit");
  await expect.poll(() => field.inputValue()).toBe("Shipped = completed\nParked = open");
});

test.skipIf(process.platform === "win32")(
  "runs bd only where this device has allowed it",
  async () => {
    const { project } = beadsProject([closedIssue("a")]);
    const bd = standInBd([closedIssue("a"), closedIssue("epic")]);
    vi.stubEnv("PATH", bd.PATH);
    onTestFinished(() => void vi.unstubAllEnvs());
    const source = { name: "beads", kind: "beads", where: project, run: true, runs: true };
    const device = { desktop: true, localStorage: { "task-annals:approved:beads": "yes" } };
    const vault = await openVault({ ...device, settings: settingsFor(source) });
    await statusIs(vault, /synced/);
    expect(bd.calls()).toEqual([]);

    await vault.openSettings();
    await vault.click("Edit");
    const toggle = vault.setting("Run bd for fresh data").locator(".checkbox-container");
    await toggle.click();
    await vault.screenshots("source-bd");
    await vault.click("Save");
    await expect.poll(() => noteOf(vault, "Task epic")).toBeDefined();
    await vault.click("Edit");
    await expect.poll(() => toggle.locator("input").isChecked()).toBe(true);
    await vault.dialog.getByLabel("Path").fill("~/other");
    await expect.poll(() => toggle.locator("input").isChecked()).toBe(false);

    const teammate = await openVault({ ...device, files: await vault.files() });
    await statusIs(teammate, /synced/);
    expect(bd.calls()).toHaveLength(1);
  },
);
