import { mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sample } from "../../audits/sample";
import { scratchFolder } from "../../support/command";
import { answerTo } from "../synced-vault";
import { auditVault, button, path, says } from "./shop";

/** The audit's folder is a link to `target`. */
function linked(basePath: string, target: string) {
  symlinkSync(target, join(basePath, "Shop"), "junction");
  return auditVault("reading", sample, { desktop: { basePath } });
}

test("an audit in a linked folder is answered once that folder is allowed, until it is taken back", async () => {
  const outside = realpathSync(scratchFolder());
  const vault = await linked(scratchFolder(), outside);
  await button(vault, "Q1: Bug").click();
  await says(vault, outside);
  await vault.screenshots("linked-folder");
  expect(await answerTo(vault, () => vault.page.keyboard.press("Enter"))).toContain("not allowed");
  await expect.poll(() => vault.read(path)).toBe(sample);

  await vault.run("answer-audit");
  await says(vault, "Question 1 of 3");
  await vault.page.keyboard.type("rLock the row\n1");
  await vault.click("Allow");
  await expect.poll(() => vault.read(path)).toMatch(/bug.*Lock the row/);
  await expect.poll(async () => JSON.stringify(await vault.files())).not.toContain(outside);

  await vault.reload();
  await vault.open(path, "reading");
  await button(vault, "Q2: Deferred").click();
  await expect.poll(() => vault.read(path)).toContain("deferred");
  await vault.openSettings();
  await vault.setting(outside).scrollIntoViewIfNeeded();
  await vault.screenshots("linked-folder-setting");
  await vault.click("Take back");
  await vault.setting(outside).waitFor({ state: "detached" });
  await vault.page.keyboard.press("Escape");
  await button(vault, "Q3: Bug").click();
  await says(vault, "Write outside the vault?");
});

test("a link into the vault's hidden folders cannot be allowed", async () => {
  const basePath = scratchFolder();
  mkdirSync(join(basePath, ".config"));
  const vault = await linked(basePath, join(basePath, ".config"));
  expect(await answerTo(vault, () => button(vault, "Q1: Bug").click())).toContain("hidden folder");
  await expect.poll(() => vault.read(path)).toBe(sample);
});
