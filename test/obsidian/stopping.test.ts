import { expect, test } from "vitest";
import { SampleApi } from "../../src/sources/sample/api";
import { openVault } from "../host/driver";
import { largeHistory } from "../support/large-history";
import { served } from "../support/roboco";
import { answerTo, approved, settingsFor, statusIs } from "./synced-vault";

declare const host: any;

test("a first sync that is stopped while it writes stays stopped, and resumes where it was", async () => {
  const api = new SampleApi(largeHistory(150));
  const settings = settingsFor({ where: await served(api.http), all: true });
  const vault = await openVault({ settings, localStorage: approved, disabled: true });
  await vault.page.evaluate(() => {
    const { vault } = host.app;
    const create = vault.create.bind(vault);
    const slowDisk = new Promise((release) => (host.releaseDisk = release));
    vault.create = async (path: string, text: string) => {
      if (vault.getMarkdownFiles().length >= 30) await slowDisk;
      return create(path, text);
    };
  });
  await vault.enablePlugin();
  await expect.poll(async () => (await vault.notes()).length).toBeGreaterThanOrEqual(30);
  await vault.run("sync-status");
  await vault.screenshots("status-syncing");
  await vault.click("Stop");
  await vault.page.evaluate(() => host.releaseDisk());
  await statusIs(vault, /stopped/);
  await vault.screenshots("status-stopped");
  await expect.poll(vault.commands).not.toContain("stop-sync");
  // A preview takes its turn after the sync that is ending.
  await vault.run("preview-sync");
  await vault.dialog.getByText("After a sync").waitFor();
  const partial = await vault.notes();
  expect(partial.length).toBeLessThan(100);

  api.requests.length = 0;
  await vault.reload({ disabled: false });
  await statusIs(vault, /stopped/);
  expect(api.requests).toEqual([]);
  await vault.run("sync-status");
  await answerTo(vault, () => vault.click("Resume"));
  await statusIs(vault, /synced/);
  await expect
    .poll(async () => (await vault.diskLog()).writes.filter((path) => partial.includes(path)))
    .toEqual([]);

  const unbroken = await openVault({ settings, localStorage: approved });
  await statusIs(unbroken, /synced/);
  await expect.poll(vault.files).toEqual(await unbroken.files());
});

test("a sync that is stopped while it waits for the tracker is no failure", async () => {
  const api = new SampleApi();
  let answer: () => void;
  const slow = new Promise<void>((release) => (answer = release));
  const where = await served((request) => slow.then(() => api.http(request)));
  const vault = await openVault({ settings: settingsFor({ where }), localStorage: approved });
  await statusIs(vault, /syncing/);
  await vault.run("stop-sync");
  await statusIs(vault, /stopped/);
  answer();
  await expect.poll(vault.notes).toEqual([]);
  expect(await answerTo(vault, "sync-now")).toMatch(/^roboco: \d+ created\.$/);
});
