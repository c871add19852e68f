import { expect, test } from "vitest";
import { answerTo, statusIs, syncedVault } from "./synced-vault";

test("renames a source with its notes, and keeps a writer's unsaved text", async () => {
  const { vault, root } = await syncedVault();
  const notes = (await vault.notes()).sort();
  await vault.open(root);
  await vault.run("write-narrative");
  await vault.dialog.getByLabel("Narrative").fill("Half a story");
  await vault.click("Close");

  await vault.openSettings();
  await vault.click("Edit");
  await vault.dialog.getByLabel("Name").fill("ferry");
  await vault.screenshots("rename-source");
  await vault.click("Save");
  await expect
    .poll(async () => (await vault.settings()).sources)
    .toMatchObject([{ name: "ferry" }]);
  await vault.reload();
  await statusIs(vault, /synced/);
  expect(await answerTo(vault, "sync-now")).toMatch(/^ferry: \d+ unchanged\.$/);
  await expect.poll(async () => (await vault.notes()).sort()).toEqual(notes);
  await expect
    .poll(() => vault.read(root))
    .toMatch(/^annals_id: ferry\/.*\nannals_former_ids: \[roboco\//m);

  await vault.open(root);
  await vault.run("write-narrative");
  await expect.poll(() => vault.dialog.getByLabel("Narrative").inputValue()).toBe("Half a story");
});

test("warns before the same tracker gets notes under a second name", async () => {
  const { vault } = await syncedVault();
  const [notes, { sources }] = [await vault.notes(), await vault.settings()];
  await vault.openSettings();
  await vault.click("Add a source");
  await vault.dialog.getByLabel("Tracker").selectOption("roboco");
  await vault.dialog.getByLabel("Address").fill(sources[0].where);
  await vault.dialog.getByLabel("Name").fill("again");
  await vault.click("Add source");
  await vault.dialog.getByText(/from the source "roboco" already/).waitFor();
  await vault.screenshots("second-name");
  await expect.poll(vault.notes).toEqual(notes);
  expect(await answerTo(vault, () => vault.click("Start syncing"))).toMatch(/^again: \d+ created/);
});

test("opens Write narrative with what was typed in the digest", async () => {
  const { vault, root } = await syncedVault();
  await vault.open(root);
  await vault.placeCaret("heading to replace it._");
  await vault.page.keyboard.type(" The gate trusts a signature.");
  await vault.run("write-narrative");
  const box = vault.dialog.getByLabel("Narrative");
  await expect.poll(() => box.inputValue()).toBe("The gate trusts a signature.");
  await vault.click("Save narrative");
  await expect
    .poll(() => vault.read(root))
    .toMatch(/## Narrative\n\nThe gate trusts a signature\.\n/);
  await expect.poll(() => vault.read(root)).not.toMatch(/Digest|Earlier narratives/);
});

test("leaves alone a copy of a note whose id was deleted", async () => {
  const { vault, root } = await syncedVault();
  const copy = (await vault.read(root)).replace(/annals_id.*\n/, "");
  await vault.write("Template.md", copy);
  await vault.open("Template.md");
  expect(await answerTo(vault, "repair-note")).toContain("not a task note");
  expect(await answerTo(vault, "sync-now")).toMatch(/^roboco: \d+ unchanged\.$/);
  await expect.poll(() => vault.read("Template.md")).toBe(copy);
});
