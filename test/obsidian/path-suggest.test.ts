import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openVault } from "../host/driver";
import { scratchFolder } from "../support/command";

test("the folder of the notes suggests the vault's folders, and a choice is saved", async () => {
  const files = { "Old work/a.md": "", "Work/Done/b.md": "", "Work/Work notes.md": "" };
  const vault = await openVault({ files });
  await vault.openSettings();
  const field = vault.dialog.getByLabel("Folder", { exact: true });
  await field.fill("wor");
  await expect.poll(vault.suggestions).toEqual(["Work", "Work/Done", "Old work"]);
  await vault.screenshots("folder-suggestions");
  await vault.page.getByText("Work/Done").click();
  await expect.poll(vault.settings).toMatchObject({ folder: "Work/Done" });
  await expect.poll(vault.suggestions).toEqual([]);

  await field.fill("Wor");
  await expect.poll(vault.suggestions).toContain("Work");
  await field.pressSequentially("k");
  await expect.poll(vault.suggestions).toEqual([]);
  await field.press("Enter");
  await expect.poll(vault.settings).toMatchObject({ folder: "Work" });
});

test("the repository completes a folder outside the vault", async () => {
  const home = scratchFolder();
  for (const name of ["shop", "shed", "yard"]) mkdirSync(join(home, name));
  writeFileSync(join(home, "shopping.txt"), "");
  const vault = await openVault({ desktop: { home } });
  await vault.openSettings();
  const field = vault.dialog.getByLabel("Repository");
  await field.fill("~/sh");
  await expect.poll(vault.suggestions).toEqual(["~/shed", "~/shop"]);
  await field.press("ArrowDown");
  await field.press("Enter");
  await expect
    .poll(() => vault.page.evaluate('host.app.loadLocalStorage("task-annals:repository")'))
    .toBe("~/shop");
});
