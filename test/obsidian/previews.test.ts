import type { Locator } from "playwright-core";
import { expect, test } from "vitest";
import { sample } from "../audits/sample";
import type { TestVault } from "../host/driver";
import { closedIssue } from "../support/beads";
import { path } from "./audits/shop";
import { asExport, beadsVault } from "./history/history-vault";
import { noteOf, rootTitle, syncedVault } from "./synced-vault";

async function previewOf(vault: TestVault, link: Locator) {
  await vault.page.mouse.move(0, 0);
  await vault.page.evaluate("host.app.workspace.previews.length = 0");
  await link.first().hover();
  return expect.poll(vault.previewed);
}

test("links on the desk, in a block and in a sync's report have previews", async () => {
  const files = { "List.md": "```annals\nshow: tasks\nkind: root\n```\n" };
  const { vault, root } = await syncedVault({ files });
  const link = (within: Locator) => within.getByRole("link", { name: rootTitle });
  await vault.run("sync-status");
  await (await previewOf(vault, vault.dialog.locator(".annals-report a"))).toMatch(/\.md$/);
  await vault.page.keyboard.press("Escape");
  await vault.open("List.md", "reading");
  await (await previewOf(vault, link(vault.view))).toBe(root);

  await vault.run("search-history");
  await vault.view.locator("input:focus").fill(rootTitle);
  await (await previewOf(vault, link(vault.view))).toBe(root);
  await vault.run("sweep-now");
  const rendered = vault.view.locator(".annals-prose a.internal-link");
  await (await previewOf(vault, rendered)).toBe(await rendered.first().getAttribute("data-href"));
});

test("a task that an audit names has a preview, in both modes and in the session", async () => {
  const text = sample.replace("- **Answer:**", "- **See:** shop-1 and [[Idea]]\n$&");
  const files = { [path]: text, "Idea.md": "" };
  const vault = await beadsVault(asExport([closedIssue("shop-1")]), { files });
  const note = await noteOf(vault, "Task shop-1");
  for (const mode of ["live", "reading"] as const) {
    await vault.open(path, mode);
    await (await previewOf(vault, vault.view.locator(".annals-audit-link:visible"))).toBe(note);
  }
  await vault.run("answer-audit");
  await (await previewOf(vault, vault.dialog.locator(".annals-audit-link"))).toBe(note);
  await (await previewOf(vault, vault.dialog.locator("a.internal-link"))).toBe("Idea");
});
