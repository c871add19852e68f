import { expect, test } from "vitest";
import { openVault } from "./driver";

declare const host: any;

const plugin = (onload = "") => `
  const obsidian = require("obsidian");
  exports.default = class extends obsidian.Plugin { onload() { ${onload} } };`;

const note = `---
status: done
---

## Heading

<!-- hidden -->

See [[Work/Other|the other]] and [[Nowhere]].

> [!warning] Careful
> With **this**.

\`\`\`annals
open
\`\`\`
`;
const files = { "Note.md": note, "Work/Other.md": "Other." };

test("has no Node, refuses a name in another case, and keeps files over a reload", async () => {
  const vault = await openVault({ main: plugin(), files });
  const globals = () => [typeof process, typeof Buffer, typeof require];
  await expect
    .poll(() => vault.page.evaluate(`(${globals})()`))
    .toEqual(Array(3).fill("undefined"));
  const create = (path) =>
    vault.page.evaluate((p) => host.app.vault.create(p, "").then(() => p), path);
  await expect(create("NOTE.md")).rejects.toThrow("already exists");
  await expect(create("Missing/New.md")).rejects.toThrow("ENOENT");
  await create("New.md");
  await vault.reload();
  await expect
    .poll(async () => (await vault.notes()).sort())
    .toEqual(["New.md", "Note.md", "Work/Other.md"]);
});

test("rewrites links when a note is renamed", async () => {
  const vault = await openVault({ main: plugin(), files });
  await vault.rename("Work/Other.md", "Kept/Moved.md");
  await expect.poll(() => vault.read("Note.md")).toContain("[[Moved|the other]]");
});

test("saves the editor late, and announces a write that came meanwhile", async () => {
  const vault = await openVault({ main: plugin(), files });
  await vault.open("Note.md");
  const onDisk = await vault.page.evaluate(
    async (changed) => {
      host.placeCaret("[[Nowhere]].");
      host.editor().replaceSelection(" Typed.");
      const before = host.app.vault.disk.textOf("Note.md");
      await host.writeFromOutside("Note.md", changed);
      return before;
    },
    note.replace("done", "open"),
  );
  expect(onDisk).toBe(note);
  await expect.poll(vault.notices).toEqual([expect.stringContaining("modified externally")]);
  await expect.poll(() => vault.read("Note.md")).toMatch(/status: open[^]*Typed/);
  await vault.screenshots("host-live");
});

test("draws Reading view by section, without comments, through the processors", async () => {
  const main = plugin(`
    this.registerMarkdownCodeBlockProcessor("annals", (source, el, context) =>
      el.setText(source + " at " + context.getSectionInfo(el)?.lineStart));`);
  const vault = await openVault({ main, files });
  await vault.open("Note.md", "reading");
  const page = vault.view.locator(".markdown-preview-view");
  await expect.poll(() => page.innerHTML()).not.toContain("hidden");
  await expect.poll(() => page.locator(".is-unresolved").allInnerTexts()).toEqual(["Nowhere"]);
  await expect.poll(() => page.locator(".callout-title").innerText()).toBe("Careful");
  await expect.poll(() => page.locator(".block-language-annals").innerText()).toBe("open at 13");
  await vault.screenshots("host-reading");
});

test("takes a section out of the page while it is out of sight, and keeps it loaded", async () => {
  const main = plugin(`
    this.registerMarkdownPostProcessor((el, context) => {
      el.dataset.drawn = window.drawn = (window.drawn ?? 0) + 1;
      const child = new obsidian.MarkdownRenderChild(el);
      child.register(() => el.setText("Unloaded"));
      context.addChild(child);
    });`);
  const long = Array.from({ length: 200 }, (_, n) => `Line ${n + 1}.`).join("\n\n");
  const vault = await openVault({ main, files: { "Long.md": long } });
  await vault.open("Long.md", "reading");
  const page = vault.view.locator(".markdown-preview-view");
  const ends = () => page.locator('[data-drawn="1"], [data-drawn="200"]').allInnerTexts();
  await expect.poll(ends).toEqual(["Line 1."]);
  await page.evaluate((el) => el.scrollTo(0, el.scrollHeight));
  await expect.poll(ends).toEqual(["Line 200."]);
  await page.evaluate((el) => el.scrollTo(0, 0));
  await expect.poll(ends).toEqual(["Line 1."]);
});

test("draws a diagram in both views", async () => {
  const diagram = "Above.\n\n```mermaid\nflowchart LR\n  One --> Two\n```\n";
  const vault = await openVault({ main: plugin(), files: { "Note.md": diagram } });
  for (const mode of ["live", "reading"] as const) {
    await vault.open("Note.md", mode);
    const nodes = vault.view.locator(".mermaid g.node:visible");
    await expect.poll(() => nodes.allTextContents()).toEqual(["One", "Two"]);
  }
});

test("uses a row of settings again, and empties only its controls", async () => {
  const main = plugin(`
    const tab = new obsidian.PluginSettingTab(this.app, this);
    const render = (row) => {
      row.infoEl.append("Note.");
      row.addButton((button) => button.setButtonText("Again").onClick(() => tab.update()));
    };
    tab.getSettingDefinitions = () => [{ name: "Row", render }];
    this.addSettingTab(tab);`);
  const vault = await openVault({ main });
  await vault.openSettings();
  await vault.click("Again");
  await expect.poll(() => vault.setting("Row").textContent()).toBe("RowNote.Note.Again");
});

test("serves Node's modules on desktop alone", async () => {
  const main = plugin(`require("node:fs/promises");`);
  await expect(openVault({ main })).rejects.toThrow("Cannot find module");
  await openVault({ main, desktop: true });
});
