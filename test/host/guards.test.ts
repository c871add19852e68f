import { readdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { vaultLock } from "../../src/node/lock";
import { SampleApi } from "../../src/sources/sample/api";
import { answerTo, approved, settingsFor, statusIs, syncedVault } from "../obsidian/synced-vault";
import { scratchFolder } from "../support/command";
import { served } from "../support/roboco";
import { openVault, type VaultOptions } from "./driver";

declare const host: any;

async function startSyncing(options: VaultOptions) {
  const settings = { ...settingsFor({ where: await served(new SampleApi().http) }), folder: "Out" };
  return openVault({ settings, localStorage: approved, ...options });
}

test("an ordinary test's sync takes locks, and gives them back", async () => {
  const { vault } = await syncedVault();
  await expect
    .poll(() => vault.page.evaluate(() => host.home.log.writes))
    .toContainEqual(expect.stringContaining("task-annals/locks/"));
  await expect.poll(() => vault.page.evaluate(() => host.home.texts())).toEqual({});
});

test("a sync waits while another process holds the vault", async () => {
  const [home, basePath] = [scratchFolder(), realpathSync(scratchFolder())];
  for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const vault = await vaultLock(basePath)(async () => {
    const vault = await startSyncing({ desktop: { home, basePath } });
    // The plugin takes its claim back each time that it finds the lock held.
    for (let tries = 0; tries < 3; tries++) {
      await vault.page.waitForRequest((request) => request.postData()?.includes('"unlink"'));
    }
    await expect.poll(vault.notes).toEqual([]);
    return vault;
  });
  await statusIs(vault, /synced/);
  await expect.poll(vault.notes).not.toEqual([]);
  await expect.poll(() => readdirSync(join(home, ".local/state/task-annals/locks"))).toEqual([]);
});

test("no note is written through a link that leaves the vault", async () => {
  const basePath = scratchFolder();
  symlinkSync(scratchFolder(), join(basePath, "Out"), "junction");
  const vault = await startSyncing({ desktop: { basePath } });
  expect(await answerTo(vault, "sync-now")).toContain("failed");
  await vault.run("sync-status");
  await expect.poll(() => vault.dialog.innerText()).toContain("leads outside the vault");
  await expect.poll(vault.notes).toEqual([]);
});

test("a desktop without node:fs reports it, and writes nothing unguarded", async () => {
  const vault = await startSyncing({ desktop: { without: "node:fs" } });
  expect(await answerTo(vault, "sync-now")).toContain("node:fs");
  await expect.poll(vault.notes).toEqual([]);
});

test("a vault that Node cannot see still syncs", async () => {
  const vault = await startSyncing({ desktop: { basePath: join(scratchFolder(), "unseen") } });
  await statusIs(vault, /synced/);
  await expect.poll(vault.notes).not.toEqual([]);
});

test("a phone, which has no Node, reports a failed write in the app's words", async () => {
  const vault = await startSyncing({ disabled: true });
  await vault.page.evaluate(() => (host.app.vault.disk.writeError = "ENOSPC: no space left"));
  await vault.enablePlugin();
  await answerTo(vault, "sync-now");
  await vault.run("sync-status");
  await expect.poll(() => vault.dialog.innerText()).toContain("no space left");
});

test("a desktop that emulates a phone asks for no Node, and syncs", async () => {
  const vault = await startSyncing({ emulateMobile: true });
  await statusIs(vault, /synced/);
  await expect.poll(vault.notes).not.toEqual([]);
  await expect.poll(vault.commands).not.toContain("review-codebase");
  await vault.openSettings();
  await vault.dialog.getByText("Your name").waitFor();
  await expect.poll(() => vault.dialog.getByLabel("Repository").isVisible()).toBe(false);
});
