import { expect, test } from "vitest";
import { openVault, type TestVault } from "../../host/driver";
import { deviceModel } from "../../support/device-model";
import { startModelEndpoint, type StandInReply } from "../../support/model-endpoint";
import { answerTo, approved, noteOf, settingsFor, statusIs, syncedVault } from "../synced-vault";
import { finishNow, openTab, panel, press, tab } from "./desk-vault";

const hour = 3_600_000;
const toggle = (vault: TestVault) =>
  vault.page
    .locator(".setting-item", { hasText: "Draft narratives automatically" })
    .locator("input");
const drafted = async (vault: TestVault) =>
  Object.values(await vault.files()).filter((text) => text.includes("narrative: draft")).length;
const reports = async (vault: TestVault) =>
  (await vault.notes()).filter((path) => path.includes("_Sweeps"));
const lastSweep = (vault: TestVault) =>
  vault.page.evaluate('Number(host.app.loadLocalStorage("task-annals:sweep:began"))');

async function withModel(replies: StandInReply[] = ["The work was done."]) {
  const { endpoint, requests } = await startModelEndpoint(replies);
  const synced = await syncedVault({ localStorage: { ...approved, ...deviceModel(endpoint) } });
  await synced.vault.openSettings();
  await toggle(synced.vault).click();
  await synced.vault.dialog.getByText(/already wait/).waitFor();
  return { ...synced, requests };
}

test("automatic drafts ask first, leave old work alone, and pay once over a restart", async () => {
  const { api, vault, requests } = await withModel();
  await vault.screenshots("desk-backlog");
  await vault.click("Cancel");
  await expect.poll(() => toggle(vault).isChecked()).toBe(false);
  await toggle(vault).click();
  await vault.click("Only new work");
  await toggle(vault).scrollIntoViewIfNeeded();
  await vault.screenshots("desk-settings");

  finishNow(api, "Paint the ramp");
  await answerTo(vault, "sync-now");
  await expect.poll(() => drafted(vault)).toBe(1);
  finishNow(api, "Oil the winch");
  await vault.reload();
  await expect.poll(() => drafted(vault)).toBe(2);
  await expect
    .poll(async () => vault.read(await noteOf(vault, "Oil the winch")))
    .toContain("The work was done.");
  expect(requests).toHaveLength(2);
});

test("drafts of earlier work go on after a restart, without the one cut off or any not asked about", async () => {
  const { api, vault, requests } = await withModel([{ hang: true }, "The work was done."]);
  const all = vault.dialog.getByRole("button", { name: /Draft all/ });
  const waiting = Number(/\d+/.exec(await all.textContent()));
  await all.click();
  await expect.poll(() => requests.length).toBe(1);
  finishNow(api, "Unearthed work", 900);
  await vault.reload();
  await expect.poll(() => drafted(vault)).toBe(waiting - 1);
  await expect
    .poll(async () => vault.read(await noteOf(vault, "Unearthed work")))
    .toContain("narrative: pending");
  expect(requests).toHaveLength(waiting);
});

test("the switch springs back without a model", async () => {
  const { vault } = await syncedVault();
  await vault.openSettings();
  expect(await answerTo(vault, () => toggle(vault).click())).toContain("No model is set");
  await expect.poll(() => toggle(vault).isChecked()).toBe(false);
});

test("a sweep runs on its schedule after activity, and an alert brings it forward", async () => {
  const { api, where, vault } = await syncedVault();
  const { clock } = vault.page;
  await clock.install({ time: api.tick() });
  await vault.reload();
  await statusIs(vault, /synced/);
  await expect.poll(() => reports(vault)).toEqual([]);
  await vault.openSettings();
  await vault.setting("Sweep").locator("select").selectOption("Every 6 hours");
  await expect.poll(vault.settings).toMatchObject({ ...settingsFor({ where }), sweepHours: 6 });
  await clock.fastForward(hour / 4);
  await expect.poll(() => reports(vault)).toHaveLength(1);
  const first = (await lastSweep(vault)) as number;

  api.completeNextRoot();
  await answerTo(vault, "sync-now");
  await clock.fastForward(5 * hour);
  await answerTo(vault, "sync-now");
  await expect.poll(() => lastSweep(vault)).toBe(first);
  await clock.fastForward(hour);
  await expect.poll(() => lastSweep(vault)).toBeGreaterThanOrEqual(first + 6 * hour);
  const second = (await lastSweep(vault)) as number;

  await clock.fastForward(hour);
  api.bounce("Sign each ticket");
  await vault.run("sync-now");
  await expect.poll(() => lastSweep(vault)).toBeGreaterThan(second);
});

test("a device that only browses stays quiet, whatever it was told before", async () => {
  const { api, where, vault: synced } = await syncedVault();
  const { endpoint, requests } = await startModelEndpoint(["Unasked."]);
  const files = await synced.files();
  await synced.disablePlugin();
  const vault = await openVault({
    files,
    settings: { ...settingsFor({ where }, 1), sweepHours: 1 },
    localStorage: {
      ...approved,
      ...deviceModel(endpoint),
      "task-annals:browse-only": "yes",
      "task-annals:automatic-drafts": JSON.stringify({ since: "", also: [] }),
    },
  });
  await vault.page.clock.install({ time: api.tick() });
  await vault.reload();
  api.requests.length = 0;
  await statusIs(vault, /browse only/);
  await vault.page.clock.fastForward(2 * hour);

  await openTab(vault, "Queue");
  await panel(vault).getByLabel("Narrative").waitFor();
  await expect.poll(() => panel(vault).getByRole("button", { name: "Draft" }).count()).toBe(0);
  await tab(vault, "Search").click();
  await panel(vault).getByLabel("Search").fill("gate");
  await panel(vault)
    .getByText(/results in this vault/)
    .waitFor();
  await expect.poll(() => panel(vault).getByRole("button").count()).toBe(0);
  await expect
    .poll(async () => [api.requests, requests, await vault.notices(), await reports(vault)])
    .toEqual([[], [], [], []]);

  await tab(vault, "Sweeps").click();
  await press(vault, "Sweep now");
  await expect.poll(() => reports(vault)).toHaveLength(1);
});
