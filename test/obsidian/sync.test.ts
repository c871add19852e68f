import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import type { Http } from "../../src/sources/http/http";
import { SampleApi } from "../../src/sources/sample/api";
import { openVault } from "../host/driver";
import { served } from "../support/roboco";
import { answerTo, approved, noteOf, settingsFor, statusIs, syncedVault } from "./synced-vault";

declare const host: any;

test("a preview names what would change, and writes nothing", async () => {
  const { api, vault } = await syncedVault();
  const { title } = api.completeNextRoot();
  const before = await vault.files();
  await vault.run("preview-sync");
  await vault.dialog.getByText(title).waitFor();
  await vault.screenshots("preview");
  await expect.poll(vault.files).toEqual(before);
  await answerTo(vault, () => vault.click("Sync now"));
  await expect.poll(() => noteOf(vault, title)).toBeDefined();
});

test("says why it cannot sync, loses nothing, and heals", async () => {
  const api = new SampleApi();
  const reply = (status: number, text: string) => async () => ({ status, headers: {}, text });
  let http: Http = reply(401, "{}");
  const settings = settingsFor({ where: await served((request) => http(request)) });
  const vault = await openVault({ settings, localStorage: approved, desktop: true });
  await statusIs(vault, /cannot sync roboco/);
  await expect.poll(vault.notices).toEqual([]);
  await vault.run("sync-status");
  await vault.dialog.getByText(/token/i).waitFor();
  await vault.screenshots("status-failing");
  const faults: [Http, RegExp][] = [
    [reply(500, "{}"), /500/],
    [reply(200, "<html>Sign in</html>"), /web page|HTML/i],
    [() => Promise.reject(new Error("cut")), /connection was cut/],
  ];
  for (const [fault, cause] of faults) {
    http = fault;
    expect(await answerTo(vault, "sync-now")).toMatch(cause);
  }
  http = api.http;
  await vault.page.evaluate(() => (host.app.vault.disk.writeError = "ENOSPC: no space left"));
  await answerTo(vault, "sync-now");
  await vault.dialog.getByText("The disk is full").first().waitFor();
  await vault.page.evaluate(() => (host.app.vault.disk.writeError = undefined));
  expect(await answerTo(vault, "sync-now")).toMatch(/^roboco: \d+ created\.$/);
  await statusIs(vault, /synced/);
});

test("a device that only browses asks nothing, and keeps that to itself", async () => {
  const { api, vault } = await syncedVault({ intervalSeconds: 1 });
  const settings = await vault.settings();
  await vault.openSettings();
  await vault.setting("Browse only").getByRole("checkbox").check();
  await vault.reload();
  api.requests.length = 0;
  expect(await answerTo(vault, "sync-now")).toContain("only browses");
  await statusIs(vault, /browse only/);
  expect(api.requests).toEqual([]);
  await expect.poll(vault.settings).toEqual(settings);
});

test("leaves nothing behind when it is turned off", async () => {
  const { api, vault, root } = await syncedVault({ intervalSeconds: 1 });
  await vault.open(root);
  await vault.run("write-narrative");
  await vault.dialog.waitFor();
  await vault.disablePlugin();
  await setTimeout(500);
  api.requests.length = 0;
  await setTimeout(2000);
  expect(api.requests).toEqual([]);
  await expect.poll(vault.commands).toEqual([]);
  await expect.poll(() => vault.page.locator('.modal, [class*="annals-"]').count()).toBe(0);
  await expect.poll(() => vault.page.evaluate(() => host.app.workspace.refs.size)).toBe(0);
});

test("among 40,000 other notes it reads none of them, even while the cache warms", async () => {
  const others = Array.from({ length: 40_000 }, (_, n) => [`Other/${n}.md`, `Note ${n}.`]);
  const vault = await openVault({
    files: Object.fromEntries(others),
    coldCache: true,
    settings: settingsFor({ kind: "sample" }),
    localStorage: approved,
  });
  await statusIs(vault, /syncing|reading/);
  await vault.page.evaluate(() => host.app.metadataCache.warm());
  await statusIs(vault, /synced/);
  await expect
    .poll(async () => (await vault.diskLog()).reads.filter((path) => path.startsWith("Other/")))
    .toEqual([]);
});

test.each<[string, () => void]>([
  ["missing", () => void Object.defineProperty(window, "indexedDB", { value: undefined })],
  [
    "full",
    () => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("Full", "QuotaExceededError");
      };
    },
  ],
])("syncs the same when IndexedDB is %s", async (_, beforeStart) => {
  const { vault } = await syncedVault({ beforeStart });
  await vault.reload();
  await statusIs(vault, /synced/);
  await expect.poll(async () => (await vault.diskLog()).writes).toEqual([]);
});

test("sees through a stale index, and shares nothing with another vault", async () => {
  const { vault, root } = await syncedVault();
  const files = await vault.files();
  const { [root]: text, ...withoutRoot } = files;
  await vault.start(withoutRoot);
  await statusIs(vault, /synced/);
  await expect.poll(async () => (await vault.diskLog()).writes).toEqual([root]);
  await expect.poll(() => vault.read(root)).toBe(text);

  const { vault: other } = await syncedVault({ beside: vault });
  await expect.poll(async () => (await other.notes()).sort()).toEqual((await vault.notes()).sort());
  await expect.poll(() => other.page.evaluate(() => indexedDB.databases())).toHaveLength(2);
});
