import { expect, test } from "vitest";
import {
  approved,
  answerTo,
  noteOf,
  rootTitle,
  statusIs,
  subtaskTitle,
  syncedVault,
} from "./synced-vault";

test("typing during a sync keeps both changes and the caret", async () => {
  const { api, vault, root } = await syncedVault();
  await vault.write(root, `${await vault.read(root)}\n## Mine\n\nFirst\n`);
  await vault.open(root);
  await vault.placeCaret("## Mine\n\nFirst");
  api.retitle(subtaskTitle, "Sign every single ticket");
  await vault.page.keyboard.type(" second");
  await answerTo(vault, "sync-now");
  await vault.page.keyboard.type(" third");
  await expect.poll(() => vault.read(root)).toContain("First second third\n");
  await expect.poll(() => vault.read(root)).toContain("Sign every single ticket");
  await expect.poll(async () => (await vault.notices()).join()).not.toContain("externally");
});

test("letters keep their order while edits above the caret make the editor scroll", async () => {
  const { vault, root } = await syncedVault();
  await vault.write(root, `${await vault.read(root)}\n## Mine\n\nFirst\n`);
  await vault.open(root);
  await vault.placeCaret("## Mine\n\nFirst");
  for (let round = 0; round < 30; round++) {
    await vault.page.evaluate(() => {
      const editor = host.editor();
      const above = editor.offsetToPos(editor.getValue().indexOf("## Mine"));
      editor.replaceRange("More\n".repeat(10), above);
    });
    await vault.page.keyboard.type(" word");
  }
  await expect
    .poll(() => vault.page.evaluate(() => host.editor().getValue()))
    .toContain(`First${" word".repeat(30)}\n`);
});

test("a moved note is updated where it is, even from a cold cache and no index", async () => {
  const { api, vault, root } = await syncedVault();
  await vault.rename(root, "Mine/Boarding.md");
  expect(await answerTo(vault, "sync-now")).toMatch(/^roboco: \d+ unchanged\.$/);
  const notes = (await vault.notes()).sort();
  api.retitle(rootTitle, "Board offline");
  await vault.reload({ coldCache: true, localStorage: { "task-annals:database": "another" } });
  await statusIs(vault, /synced/);
  await expect.poll(async () => (await vault.notes()).sort()).toEqual(notes);
  await expect.poll(() => vault.read("Mine/Boarding.md")).toContain("title: Board offline");
  await vault.keepAllSections();
  await vault.open(await noteOf(vault, subtaskTitle), "reading");
  await expect
    .poll(() => vault.view.locator('a[data-href*="Boarding"]').count())
    .toBeGreaterThan(0);
  await expect.poll(() => vault.view.locator(".is-unresolved").count()).toBe(0);
});

test("hides markers in Live Preview until the caret reaches one, and never in source mode", async () => {
  const { vault, root } = await syncedVault();
  const editor = vault.view.locator(".cm-content");
  await vault.open(root);
  await expect.poll(() => editor.innerText()).toContain("Narrative");
  await expect.poll(() => editor.innerText()).not.toContain("annals:");
  await vault.placeCaret("## Narrative");
  await vault.screenshots("root-live");
  await vault.placeCaret("annals:end digest");
  await expect
    .poll(async () => (await editor.innerText()).match(/annals:\w+/g))
    .toEqual(["annals:end"]);
  await vault.open(root, "source");
  await expect.poll(() => editor.innerText()).toContain("annals:begin");
  await vault.open(root, "reading");
  await vault.screenshots("root-reading");
});

test("reports a damaged note and repairs it in one step", async () => {
  const { vault, root } = await syncedVault();
  const damaged = (await vault.read(root)).replace("<!-- annals:end subtasks -->", "My remark.");
  await vault.write(root, damaged);
  await answerTo(vault, "sync-now");
  await statusIs(vault, /1 problem/);
  await vault.run("sync-status");
  await vault.screenshots("status");
  await vault.dialog.getByRole("link", { name: rootTitle }).click();
  await vault.view.locator(".cm-content").waitFor();
  await answerTo(vault, "repair-note");
  await statusIs(vault, /synced/);
  await expect.poll(() => vault.read(root)).toContain("My remark.");
});

test("re-materializes a note, brings back a deleted one, and leaves out a forgotten one", async () => {
  const { api, vault, root } = await syncedVault({ files: { "Plain.md": "Mine." } });
  await vault.open("Plain.md");
  await expect.poll(vault.commands).not.toContain("forget-task");
  await vault.remove(root);
  expect(await answerTo(vault, "sync-now")).toContain("1 created");
  await vault.open(root);
  expect(await answerTo(vault, "rematerialize-note")).toBe("This note is up to date.");
  api.update(rootTitle, { description: "A new brief." });
  expect(await answerTo(vault, "rematerialize-note")).toBe("This note was updated.");
  await expect.poll(vault.editorText).toContain("A new brief.");

  await vault.run("forget-task");
  await vault.dialog.waitFor();
  await vault.screenshots("forget");
  await answerTo(vault, () => vault.click("Forget"));
  await vault.remove(root);
  await answerTo(vault, "sync-now");
  await expect.poll(vault.notes).not.toContain(root);
});

test("says where words typed in a generated part went, and who typed a narrative", async () => {
  const { vault, root } = await syncedVault({
    localStorage: { ...approved, "task-annals:author": "Auditor" },
  });
  await vault.open(root, "source");
  await vault.placeCaret("## Subtasks");
  await vault.page.keyboard.insertText("\nAsk the harbour.");
  await vault.placeCaret("## Narrative");
  await vault.page.keyboard.insertText("\nThe gates work offline.");
  await expect.poll(() => vault.read(root)).toContain("The gates work offline.");
  await vault.run("sync-now");
  await expect
    .poll(async () => (await vault.notices()).join())
    .toContain('now under "Rescued text"');
  await expect
    .poll(() => vault.read(root))
    .toMatch(/narrative: written\nnarrative_by: Auditor[^]*## Rescued text[^]*Ask the harbour\./);
});
