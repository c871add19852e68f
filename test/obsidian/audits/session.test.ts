import { expect, test } from "vitest";
import { checkAudit } from "../../../src/audits/check";
import { checkPlan } from "../../../src/audits/plan/check";
import { readAudit } from "../../../src/audits/read/read";
import { answered, sample } from "../../audits/sample";
import type { TestVault } from "../../host/driver";
import { deviceModel } from "../../support/device-model";
import { startModelEndpoint } from "../../support/model-endpoint";
import { answerTo } from "../synced-vault";
import { auditVault, path, says, withCode } from "./shop";

async function press(vault: TestVault, key: string, thenShown: string) {
  await vault.page.keyboard.press(key);
  await says(vault, thenShown);
}

async function start(vault: TestVault, shown = "Question 1 of 3") {
  await vault.run("answer-audit");
  await says(vault, shown);
}

test("answers an audit by keyboard, survives a reload half way, and ends with a valid plan", async () => {
  const vault = await auditVault("live");
  const { keyboard } = vault.page;
  await start(vault);
  await keyboard.type("rLock 1 row, or pause\n");
  await press(vault, "1", "Question 2 of 3");
  const first = answered(sample, "Q1", { verdict: "bug", text: "Lock 1 row, or pause" });
  await expect.poll(() => vault.read(path)).toBe(first);
  await keyboard.type("rBefore March");
  await vault.screenshots("audit-session");

  await vault.reload();
  await vault.open(path, "reading");
  await start(vault, "Question 2 of 3");
  await expect.poll(() => vault.dialog.getByRole("textbox").inputValue()).toBe("Before March");
  await press(vault, "y", "Question 3 of 3");
  await press(vault, "s", "1 question still needs a verdict");
  await press(vault, "s", "Question 3 of 3");
  await keyboard.type("rAsk sales");
  await press(vault, "Control+3", "The audit is complete");
  await vault.screenshots("audit-session-end");
  expect(await answerTo(vault, () => keyboard.press("w"))).toContain("2 work packages");

  const audit = readAudit(await vault.read(path));
  expect(audit.questions.map((q) => [q.verdict, q.reason])).toEqual([
    ["bug", "Lock 1 row, or pause"],
    ["approved improvement", "Yes, good idea — Before March"],
    ["deferred", "Ask sales"],
  ]);
  expect(checkAudit(audit).filter((p) => p.severity === "error")).toEqual([]);
  const plan = await vault.read("Shop/plan.md");
  expect(checkPlan(plan).filter((p) => p.severity === "error")).toEqual([]);
  expect(plan).toMatch(/WP01: Stock can go negative[^]*Open Questions[^]*Receipts are sent twice/);
});

test("one gesture gives one verdict: a second press, a held key or a double click gives none", async () => {
  const questions = [1, 2, 3, 4].map((n) => `### Q${n}. Why?\n\n- **Answer:**\n`);
  const vault = await auditVault("reading", questions.join("\n"));
  const { keyboard } = vault.page;
  await start(vault, "Question 1 of 4");
  await vault.stopClock();
  await press(vault, "1", "Question 2 of 4");
  for (const key of ["1", "Control+1"]) await keyboard.press(key);

  await vault.click("Deferred");
  await says(vault, "Question 3 of 4");
  await vault.clickAgain();

  await keyboard.down("4");
  await says(vault, "Question 4 of 4");
  await vault.later();
  await keyboard.down("4");
  await keyboard.up("4");
  await press(vault, "s", "1 question still needs a verdict");
  await expect
    .poll(async () => readAudit(await vault.read(path)).questions.map(({ verdict }) => verdict))
    .toEqual(["bug", "deferred", "intended behavior", null]);
});

test("goes back, changes a verdict, replaces words on request, and undoes it all", async () => {
  const vault = await auditVault("live");
  await start(vault);
  await press(vault, "1", "Question 2 of 3");
  await press(vault, "p", "Question 1 of 3");
  await press(vault, "4", "Saved Q1: intended behavior.");
  await vault.page.keyboard.type("rNo after all");
  await vault.dialog.getByLabel("Replace the words").check();
  await press(vault, "5", "Saved Q2");
  await expect
    .poll(() => vault.read(path))
    .toContain("- **Answer:** out-of-scope — No after all\n");
  await press(vault, "u", "Undid the last change to Q2");
  await press(vault, "u", "Undid the last change to Q1");
  await vault.page.keyboard.press("u");
  await expect.poll(() => vault.read(path)).toBe(sample);
  await vault.page.keyboard.type("greceipts\n");
  await says(vault, "Question 3 of 3");
});

test("follows a question that moved, and refuses one that was reworded, keeping the reason", async () => {
  const vault = await auditVault("reading");
  await start(vault);
  const moved = sample.replace("### Q1. Stock", "### Q1. A new one\n\n### Q4. Stock");
  await vault.write(path, moved);
  await press(vault, "1", "Saved Q4: bug.");
  await vault.page.keyboard.type("rMy long reason\n");
  const reworded = (await vault.read(path)).replace("skip the ledger", "are late");
  await vault.write(path, reworded);
  await press(vault, "2", "Q2 was reworded or removed meanwhile");
  await expect.poll(() => vault.read(path)).toBe(reworded);
  await expect.poll(() => vault.dialog.getByRole("textbox").inputValue()).toBe("My long reason");
});

test("returns from each detour to the same question, and keeps a model's reply as text", async () => {
  const reply = "It is **not** locked. ![x](https://example.com/x.png)\n```dataviewjs\nrun()\n```";
  const { endpoint, requests } = await startModelEndpoint([reply]);
  const files = { "Stock count.md": "See src/stock.ts for the count." };
  const vault = await auditVault("live", sample, { ...withCode(deviceModel(endpoint)), files });
  await start(vault);
  await vault.page.keyboard.type("rHalf a thought\n");
  await press(vault, "c", "stock -= 1");
  await vault.screenshots("audit-research");
  await press(vault, "n", "Stock count.md");
  await press(vault, "a", `go to stand-in at ${endpoint}`);
  expect(requests).toEqual([]);
  await vault.page.keyboard.type("Is 1 sale safe?\n");
  await says(vault, "locked");
  expect(requests[0].messages[1].content).toMatch(/stock -= 1[^]*Is 1 sale safe\?/);
  await expect.poll(() => vault.dialog.locator("img, .language-dataviewjs").count()).toBe(0);
  await press(vault, "k", "Kept under Q1.");
  await says(vault, "Question 1 of 3");
  await expect.poll(() => vault.dialog.getByRole("textbox").inputValue()).toBe("Half a thought");
  await expect
    .poll(() => vault.read(path))
    .toMatch(/Research:[^]*It is \*\*not\*\* locked[^]*```text/);
});

test("says what a detour lacks", async () => {
  const vault = await auditVault("live");
  await start(vault);
  await press(vault, "c", "only in the desktop app");
  await press(vault, "a", "No model is set");
});
