import { expect, it } from "vitest";
import { answerTo, syncedVault } from "./synced-vault";

it("writes pages on request, and after each sync once the setting is on", async () => {
  const { vault, api } = await syncedVault();
  const pages = async () => (await vault.notes()).filter((path) => path.includes("/_Projects/"));
  await expect.poll(pages).toEqual([]);
  expect(await answerTo(vault, "update-pages")).toMatch(/^Pages: \d+ created\.$/);
  await expect.poll(() => vault.read("Task Annals/_Bases/Roots.base")).toContain("views:");

  await vault.rename("Task Annals/_Projects/Ticket Gates.md", "Gates.md");
  await vault.openSettings();
  const toggle = vault.setting("Update pages after each sync").locator(".checkbox-container");
  expect(await answerTo(vault, () => toggle.click())).toMatch(/^Pages: \d+ unchanged\.$/);
  await vault.page.keyboard.press("Escape");

  const root = [...api.tasks.values()].find(({ title }) => title === "Board without a signal")!;
  Object.assign(root, { title: "Board offline", updated_at: "2027-01-01T00:00:00.000000Z" });
  await vault.run("sync-now");
  await expect.poll(() => vault.read("Gates.md")).toContain("|Board offline]]");
});

it("exports a tree and a period, and never over an earlier export", async () => {
  const { vault, root } = await syncedVault();
  await vault.open(root, "reading");
  expect(await answerTo(vault, "export-tree")).toMatch(/5 tasks to ".*_Exports\/Board.*\)\.html"/);
  expect(await answerTo(vault, "export-tree")).toContain(") 2.html");

  await vault.run("export-period");
  await vault.dialog.getByLabel("Period").fill("March");
  await vault.click("Export");
  await expect.poll(() => vault.dialog.textContent()).toContain('"March" is not a period');
  await vault.screenshots("export-period");
  await vault.dialog.getByLabel("Period").fill("2026-09");
  expect(await answerTo(vault, () => vault.click("Export"))).toContain("2 trees");
  const page = await vault.read("Task Annals/_Exports/Work completed in 2026-09.html");
  expect(page).toContain("Plan sailings around the tide");
});
