import { expect, test } from "vitest";
import { auditVault, button, header, path } from "../obsidian/audits/shop";

const question = (n: number) =>
  `### Q${n}. Is number ${n} right?\n\n- **Answer:** ${n % 2 ? "" : "bug"}\n`;
const long = Array.from({ length: 60 }, (_, n) => question(n + 1)).join("\n");

test("a filter and a verdict reach the sections of an audit that are out of sight", async () => {
  const vault = await auditVault("reading", long);
  const page = vault.view.locator(".markdown-preview-view");
  const scrolledTo = (top: number) =>
    expect.poll(() =>
      page.evaluate((el: HTMLElement, top) => (el.scrollTo(0, top), el.innerText), top),
    );
  await button(vault, "Unanswered 30").click();
  await expect.poll(() => page.innerText()).not.toContain("number 2 ");

  await scrolledTo(1e6).toContain("number 59 ");
  await expect.poll(() => page.innerText()).not.toMatch(/number \d*[02468] /);
  await expect.poll(() => header(vault).count()).toBe(0);
  await button(vault, "Q59: Bug").click();
  await expect.poll(() => vault.read(path)).toMatch(/number 59 right\?\s+- \*\*Answer:\*\* bug/);

  await scrolledTo(0).toContain("31 of 60 with a verdict");
  await expect.poll(() => page.innerText()).not.toMatch(/number \d*[02468] /);
});
