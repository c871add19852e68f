import { expect, test } from "vitest";
import type { TestVault } from "../host/driver";
import { closedIssue } from "../support/beads";
import { asExport, beadsVault, sampleNotes } from "./history/history-vault";
import { noteOf, rootTitle, subtaskTitle } from "./synced-vault";

const base = (filter?: string, view = {}) =>
  JSON.stringify({
    filters: filter && { and: [filter] },
    views: [{ type: "task-annals-history", name: "Finished", ...view }],
  });
const titles = (vault: TestVault) =>
  expect.poll(() => vault.view.locator(".annals-entry-title").allTextContents());
const tally = (vault: TestVault) =>
  expect.poll(() => vault.view.locator(".annals-history-tally span").textContent());

test("a Base shows the history of the files that its filters let through, and follows them", async () => {
  const vault = await sampleNotes({
    timeZone: "UTC",
    files: {
      "All.base": base(),
      "Picked.base": base('file.inFolder("Picked")'),
      "Trees.base": base('file.inFolder("Picked")', { subtasks: true }),
      "Picked/Idea.md": "",
    },
  });
  await vault.openBase("All.base");
  await tally(vault).toMatch(/^\d finished roots · left out: \d+ other files$/);
  await titles(vault).toContain(rootTitle);
  await vault.screenshots("base");
  await vault.view.getByRole("button", { name: `Details of ${rootTitle}` }).click();
  await vault.view.getByText("Where the time went").waitFor();
  await vault.screenshots("base-details");
  await vault.view.getByRole("button", { name: "Trends" }).click();
  await tally(vault).toMatch(/^4 shipped roots/);
  await vault.screenshots("base-trends");

  await vault.rename(await noteOf(vault, subtaskTitle), "Picked/Subtask.md");
  await vault.openBase("Trees.base");
  await titles(vault).toEqual([rootTitle]);
  await vault.openBase("Picked.base");
  await vault.view.getByText("No finished work in this Base").waitFor();
  await vault.screenshots("base-empty");
  await vault.rename(await noteOf(vault, rootTitle), "Picked/Root.md");
  await titles(vault).toEqual([rootTitle]);
  await tally(vault).toBe("1 finished root · left out: 2 other files");
  await vault.view.getByRole("link", { name: rootTitle }).hover();
  await expect.poll(vault.previewed).toBe("Picked/Root.md");
});

test("a Base with many rows draws only those in sight, even where it is given no height", async () => {
  const issues = Array.from({ length: 200 }, (_, n) => closedIssue(`shop-${n}`));
  const vault = await beadsVault(asExport(issues), { files: { "All.base": base() } });
  await vault.page.addStyleTag({ content: ".bases-tab.view-content { display: block }" });
  await vault.openBase("All.base");
  await tally(vault).toMatch(/^200 finished roots/);
  await titles(vault).not.toEqual([]);
  await expect.poll(() => vault.view.locator(".annals-entry").count()).toBeLessThan(30);
});

test("a Base that is restored before the plugin has started fills in", async () => {
  const vault = await sampleNotes({ files: { "All.base": base() } });
  const files = await vault.files();
  await vault.visit();
  await vault.boot(files, { layout: false });
  await vault.openBase("All.base");
  await vault.finishLayout();
  await titles(vault).toContain(rootTitle);
});
