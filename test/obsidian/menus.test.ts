import { expect, test } from "vitest";
import { openVault, type TestVault } from "../host/driver";
import { closedIssue } from "../support/beads";
import { asExport, beadsVault } from "./history/history-vault";
import { answerTo, noteOf } from "./synced-vault";

declare const host: any;

const items = (vault: TestVault) => vault.page.getByRole("menuitem").allTextContents();
const choose = (vault: TestVault, name: string) =>
  vault.page.getByRole("menuitem", { name }).click();

async function shop() {
  const ids = ["shop-1", "shop-2", "shop-3"];
  const issues = ids.map((id) => closedIssue(id, { close_reason: `Did ${id}.` }));
  const vault = await beadsVault(asExport(issues), { files: { "Idea.md": "An idea.\n" } });
  return { vault, notes: await Promise.all(ids.map((id) => noteOf(vault, `Task ${id}`))) };
}

test("a task note's editor has the verbs of its file, and another note's has none", async () => {
  const { vault, notes } = await shop();
  await vault.open("Idea.md");
  await vault.openEditorMenu();
  await vault.open(notes[0]);
  await vault.openEditorMenu();
  await expect.poll(() => items(vault)).toContain("Write narrative");
  const verbs = await items(vault);
  expect(new Set(verbs).size).toBe(verbs.length);
  await vault.screenshots("editor-menu");
  await choose(vault, "Write narrative");
  await vault.click("Close");
  await vault.openFileMenu(notes[0]);
  await expect.poll(() => items(vault)).toEqual(verbs);
});

test("several selected notes are marked, repaired and forgotten at once, and others left alone", async () => {
  const { vault, notes } = await shop();
  const onBoth = async (name: string) => {
    await vault.openFileMenu(notes[0], "Idea.md", notes[1]);
    await choose(vault, name);
  };
  await onBoth("Mark 2 tasks as shipped, dropped or duplicate");
  await vault.dialog.getByText("What came of 2 tasks?").waitFor();
  await vault.screenshots("mark-several");
  expect(await answerTo(vault, () => vault.click("Dropped"))).toContain("2 tasks now count");
  const shipped = () => vault.page.evaluate(() => host.plugin.api.completedRoots());
  await expect.poll(shipped).toMatchObject([{ id: "b/shop-3" }]);

  const whole = await vault.read(notes[1]);
  await vault.write(notes[1], whole.replace(/^<!--.*\n/m, ""));
  expect(await answerTo(vault, () => onBoth("Repair the notes of 2 tasks"))).toMatch(
    /^“Task shop-1”: This note needs no repair\.\n“Task shop-2”: The note is repaired/,
  );
  expect(await answerTo(vault, () => onBoth("Re-materialize the notes of 2 tasks"))).toContain(
    "“Task shop-1”",
  );
  await vault.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await answerTo(vault, () => onBoth("Copy the addresses of 2 tasks"));
  await expect
    .poll(() => vault.page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/^obsidian:\S+shop-1\r?\nobsidian:\S+shop-2$/);

  await onBoth("Forget 2 tasks");
  await vault.screenshots("forget-several");
  await answerTo(vault, () => vault.click("Forget"));
  for (const note of notes) await vault.remove(note);
  await answerTo(vault, "sync-now");
  await expect
    .poll(async () => (await vault.notes()).filter((path) => notes.includes(path)))
    .toEqual([notes[2]]);
});

test("the ribbon has its icons before the layout is ready, and an early click is not lost", async () => {
  const vault = await openVault();
  await vault.visit();
  await vault.boot({}, { layout: false });
  await vault.page.getByLabel("Open history").click();
  await vault.finishLayout();
  await vault.view.getByText("No completed work yet").waitFor();
  await expect
    .poll(() => vault.page.evaluate(() => host.app.workspace.keptRibbon))
    .toEqual(["Open the auditor's desk", "Open history"]);
  await vault.page.getByLabel("Open the auditor's desk").click();
  await vault.page.getByRole("tab", { name: "Queue" }).waitFor();
});
