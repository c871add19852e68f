import { expect, test } from "vitest";
import { answerTo, noteOf, rootTitle, statusIs, subtaskTitle, syncedVault } from "./synced-vault";

const story = "The gate now trusts a signature, not the network.";

test("a completed root appears by itself, and its narrative survives the next change", async () => {
  const { api, vault } = await syncedVault({ intervalSeconds: 1 });
  const { id, title } = api.completeNextRoot();
  await expect.poll(() => noteOf(vault, title)).toBeDefined();
  const path = await noteOf(vault, title);
  await vault.open(path, "reading");
  await vault.run("write-narrative");
  await vault.dialog.getByLabel("Narrative").fill(story);
  await vault.page.keyboard.press("Control+Enter");
  await expect.poll(() => vault.read(path)).toContain("narrative: written");

  api.add({ title: "An afterthought", parent_task_id: id, status: "completed" });
  await expect.poll(() => vault.read(path)).toContain("narrative: stale");
  await vault.run("write-narrative");
  await vault.click("Still accurate");
  await expect.poll(() => vault.read(path)).toContain("narrative: written");
  await expect.poll(() => vault.read(path)).toContain(story);
  await expect.poll(vault.notices).toEqual([]);
});

test("keeps unsaved text over a restart, and says when the tree changed meanwhile", async () => {
  const { api, vault, root } = await syncedVault();
  await vault.open(await noteOf(vault, subtaskTitle));
  await vault.run("write-narrative");
  await vault.dialog.getByLabel("Narrative").fill(story);
  await vault.screenshots("narrative");
  await vault.reload();
  await statusIs(vault, /synced/);
  await vault.openFileMenu(root);
  await vault.page.getByRole("menuitem", { name: "Write narrative" }).click();
  await expect.poll(() => vault.dialog.getByLabel("Narrative").inputValue()).toBe(story);

  api.add({ title: "An afterthought", parent_task_id: api.task(rootTitle).id });
  await answerTo(vault, "sync-now");
  await vault.click("Save narrative");
  await vault.dialog.getByText("The tree changed").waitFor();
  await vault.dialog.getByText("An afterthought").waitFor();
  await vault.later();
  await vault.click("Save narrative");
  await expect.poll(() => vault.read(root)).toContain(story);
});

test("offers the waiting roots when no task note is open, and takes one off the queue", async () => {
  const { vault, root } = await syncedVault();
  await vault.run("write-narrative");
  await vault.dialog.getByText(rootTitle).click();
  await vault.click("Save narrative");
  await vault.dialog.getByText("The narrative is empty").waitFor();
  await vault.click("Needs no narrative");
  await expect.poll(() => vault.read(root)).toContain("narrative: not needed");
});
