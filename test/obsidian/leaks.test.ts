import { expect, test } from "vitest";
import { SampleApi } from "../../src/sources/sample/api";
import { openVault } from "../host/driver";
import { pollSeconds, resourcesOf, runPolls, watchTimers } from "../host/resources";
import { served } from "../support/roboco";
import { approved, settingsFor } from "./synced-vault";

declare const host: any;

test("polls add no listener, timer or node, and unloading leaves none", async () => {
  const api = new SampleApi();
  const settings = settingsFor({ where: await served(api.http) }, pollSeconds);
  const options = { settings, localStorage: approved, beforeStart: watchTimers, disabled: true };
  const vault = await openVault(options);
  const { page } = vault;
  const counts = async () => (await resourcesOf(page)).counts;
  // A locator would add listeners of its own.
  const inPage = <T>(look: () => T) => expect.poll(() => page.evaluate(look));
  const attached = () => document.querySelectorAll("*").length;
  const elementsWithout = await page.evaluate(attached);
  const without = await counts();

  await vault.enablePlugin();
  await inPage(() => document.querySelector(".status-bar").textContent).toMatch(/synced/);
  await vault.run("open-history");
  await vault.run("open-desk");
  await inPage(() => document.querySelector(".annals-desk-panel > *") !== null).toBe(true);
  const atRest = async () => {
    const [nextPoll, unattendedWork] = [pollSeconds * 1000, 600_000];
    await expect.poll(async () => (await counts()).timers).toEqual([nextPoll, unattendedWork]);
  };
  await atRest();
  await runPolls(page, 25);
  await atRest();
  const before = await counts();
  api.requests.length = 0;
  await runPolls(page, 200);
  expect(api.requests.length).toBeGreaterThanOrEqual(200);
  await expect.poll(counts).toEqual(before);

  await page.evaluate(() => {
    const { leaves } = host.app.workspace;
    const views = leaves.flatMap(({ view }) => [view, view.containerEl]);
    const held = [host.plugin, host.plugin.constructor, ...views];
    host.unloaded = held.map((one) => new WeakRef(one));
    for (const leaf of [...leaves]) leaf.detach();
    host.disablePlugin();
  });
  // The browser keeps a few detached nodes for itself.
  await expect.poll(counts).toEqual({ ...without, nodes: expect.any(Number) });
  await expect.poll(() => page.evaluate(attached)).toBe(elementsWithout);
  await expect
    .poll(() => page.evaluate(() => host.unloaded.filter((one) => one.deref()).length))
    .toBe(0);
});
