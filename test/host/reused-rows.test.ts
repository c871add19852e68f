import { expect, test } from "vitest";
import { syncedVault } from "../obsidian/synced-vault";

declare const host: any;

test("a redraw leaves no old result or error in the rows of the settings", async () => {
  const { vault } = await syncedVault();
  await vault.openSettings();
  const drawn = () => vault.dialog.evaluate((el) => [el.textContent, el.findAll("*").length]);
  const atFirst = await drawn();
  await vault.click("Test connection");
  await vault.dialog.locator('[data-tone="good"]').waitFor();
  await vault.click("Test model");
  await vault.dialog.locator('[data-tone="problem"]').waitFor();
  await vault.dialog.getByLabel("Folder", { exact: true }).fill("../Outside");
  await vault.setting("Folder").locator(".setting-item-error").waitFor();

  await vault.page.evaluate(() => host.app.setting.tab.update());
  await expect.poll(() => drawn()).toEqual(atFirst);
});
