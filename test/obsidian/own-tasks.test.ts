import { expect, test } from "vitest";
import { openVault } from "../host/driver";
import { answerTo, statusIs } from "./synced-vault";

const files = {
  "Projects/Kitchen.md":
    "## Walls\n\n- [x] Paint the kitchen ✅ 2026-03-04\n\t- [x] Buy paint\n\t- [x] Tape the edges\n- [ ] Tile the floor\n\t- [x] Buy tiles\n",
  "Shopping.md": "- [x] Milk\n- [x] Eggs #recipe\n",
  "Tasks/File the taxes.md": "---\ntags: [task]\nstatus: done\ncompletedDate: 2026-03-05\n---\n",
  "Essay.md": "No task is here.\n",
};

test.each([false, true])(
  "offers the vault's own tasks, and makes a note when the last box is ticked (on a phone: %s)",
  async (phone) => {
    const vault = await openVault({ disabled: true, files, phone });
    const ours = async () =>
      (await vault.notes()).filter((path) => path.startsWith("Task Annals/"));
    await expect
      .poll(() => vault.page.evaluate('!!host.app.metadataCache.getCache("Essay.md")'))
      .toBe(true);
    await vault.enablePlugin();
    await vault.dialog.getByText("Found 1 finished task from TaskNotes in this vault").waitFor();
    if (!phone) await vault.screenshots("welcome-own-tasks");
    await vault
      .setting("Found 1 finished task with subtasks in this vault")
      .getByRole("button")
      .click();
    await vault.dialog
      .getByText(/3 notes will be created.*2 ticked boxes have no subtasks/)
      .waitFor();
    await vault.setting("Boxes with no subtasks too").locator(".checkbox-container").click();
    await vault.dialog.getByText(/5 notes will be created/).waitFor();
    await vault.dialog.getByLabel("Only those with a tag or in a folder").fill("#recipe");
    await vault.dialog.getByText(/4 notes will be created/).waitFor();
    if (!phone) await vault.screenshots("first-sync-own-tasks");
    expect(await answerTo(vault, () => vault.click("Start syncing"))).toBe(
      "checkboxes: 4 created.",
    );
    await expect.poll(vault.editorText).toContain("[[Projects/Kitchen#Walls|Kitchen › Walls]]");
    if (!phone) await vault.screenshots("own-task-note");

    // The interval of 30 seconds is longer than a poll of this test waits.
    await vault.open("Projects/Kitchen.md", "source");
    await vault.placeCaret("edges\n- [");
    await vault.page.keyboard.press("Delete");
    await vault.page.keyboard.type("x");
    await expect
      .poll(ours, { timeout: 25_000 })
      .toContainEqual(expect.stringContaining("Tile the floor"));
    await statusIs(vault, /synced/);
    await expect
      .poll(() => vault.read("Projects/Kitchen.md"))
      .toBe(files["Projects/Kitchen.md"].replace("[ ]", "[x]"));
    await expect.poll(async () => (await vault.diskLog()).reads).not.toContain("Essay.md");

    const [root] = (await ours()).filter((path) => path.includes("Tile the floor"));
    await vault.rename("Projects/Kitchen.md", "Projects/Home.md");
    await expect.poll(() => vault.read(root), { timeout: 25_000 }).toContain("|Home › Walls]]");
    await expect.poll(() => vault.read(root)).not.toContain("Rescued");
  },
);

test("names a TaskNotes task whose properties the app cannot read", async () => {
  const vault = await openVault({
    files: { "Tax.md": "---\ntitle: Tax: 2025\ntags: [task]\ndateCreated: 2026-03-01\n---\n" },
    settings: { sources: [{ name: "own", kind: "tasknotes", where: "." }] },
    localStorage: { "task-annals:approved:own": "yes" },
  });
  await statusIs(vault, /1 problem/);
});
