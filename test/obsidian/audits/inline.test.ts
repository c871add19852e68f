import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readAudit } from "../../../src/audits/read/read";
import { answered, sample } from "../../audits/sample";
import { openVault, type TestVault } from "../../host/driver";
import { hasShared, sharedPath } from "../../support/shared";
import { syncedVault } from "../synced-vault";
import { auditVault, button, focusedLabel, header, path, says, withCode } from "./shop";

declare const host: any;

const shownText = (vault: TestVault) => vault.view.innerText();
const bars = (vault: TestVault) => vault.view.locator(".annals-audit-bar:visible");
const caret = (vault: TestVault) => vault.page.evaluate(() => host.editor().getCursor());

describe.each(["live", "reading"] as const)("in the %s view", (mode) => {
  test("answers from the keyboard, keeps the focus, and hides nothing that was just answered", async () => {
    const vault = await auditVault(mode);
    await vault.screenshots(`audit-${mode}`);
    await button(vault, "Unanswered 2").click();
    await expect.poll(() => shownText(vault)).not.toContain("Refunds");
    await expect.poll(() => bars(vault).count()).toBe(2);
    await expect.poll(() => focusedLabel(vault)).toBe("Unanswered 2");
    await button(vault, "Q3: Bug").focus();
    await vault.page.keyboard.press("ArrowRight");
    await vault.page.keyboard.press("ArrowRight");
    await vault.page.keyboard.press("Enter");
    await header(vault).getByText("1 of 3 with a verdict").waitFor();
    await expect.poll(() => vault.read(path)).toBe(answered(sample, "Q3", { verdict: "deferred" }));
    await expect.poll(() => focusedLabel(vault)).toBe("Q3: Deferred");
    await expect
      .poll(() => button(vault, "Q3: Deferred").getAttribute("aria-pressed"))
      .toBe("true");

    await button(vault, "Show all").click();
    await expect.poll(() => bars(vault).count()).toBe(3);
    await header(vault).getByLabel("Theme").selectOption("Mail (1 of 1)");
    await expect.poll(() => bars(vault).count()).toBe(1);
    await expect.poll(() => shownText(vault)).not.toMatch(/^Orders$|Stock/m);
    await vault.screenshots(`audit-${mode}-filtered`);
    await vault.disablePlugin();
    await expect.poll(() => vault.view.locator("[class*=annals-audit]").count()).toBe(0);
  });

  test("keeps every card when a question without an id gets its verdict", async () => {
    const text = "# Open questions\n\n## The gate\n\nIt rusts.\n\n## The shed\n\nIt leans.\n";
    const vault = await auditVault(mode, `---\nquestion_count: 2\n---\n${text}`);
    await button(vault, "Q1: Bug").click();
    await header(vault).getByText("1 of 2 with a verdict").waitFor();
    await expect.poll(() => vault.read(path)).toContain("bug <!-- added -->");
    await expect.poll(() => bars(vault).count()).toBe(2);
    await vault.screenshots(`audit-${mode}-no-ids`);
  });

  test("underlines problems and applies their fixes", async () => {
    const broken = sample.replace("Q3.", "Q2.").replace("question_count: 3", "question_count: 9");
    const vault = await auditVault(mode, broken);
    const underlined = vault.view.locator(".annals-audit-underline:visible");
    await expect.poll(() => underlined.allInnerTexts()).toEqual(["Yes, good idea", "Q2"]);
    await vault.screenshots(`audit-${mode}-problems`);
    await button(vault, "Renumber the second Q2 as Q3").click();
    await button(vault, "Set question_count to 3").click();
    await expect.poll(() => vault.read(path)).toBe(sample);
    await expect.poll(() => button(vault, /^Set|^Renumber/).count()).toBe(0);
  });

  test("opens the cited lines, and the note of a task or a finding", async () => {
    const code = withCode({ "task-annals:approved:roboco": "yes" });
    const { vault } = await syncedVault(code);
    const [note, text] = Object.entries(await vault.files()).find(
      ([, text]) => /`F-\w{8}`/.test(text) && !/ · in \[\[/.test(text),
    );
    const [finding] = /F-\w{8}/.exec(text);
    const task = /annals_id: "?roboco\/(\w{8})/.exec(text)[1];
    await vault.write(
      path,
      sample.replace("Totals drift.", `See ${finding}, ${task}, F-00000000.`),
    );
    await vault.open(path, mode);
    const links = vault.view.locator(".annals-audit-link:visible");
    await expect.poll(() => links.allInnerTexts()).toEqual(["src/stock.ts:2", finding, task]);
    await links.first().click();
    await says(vault, "stock -= 1");
    await vault.page.keyboard.press("Escape");
    await links.nth(1).click();
    await expect.poll(vault.activePath).toBe(note);
  });
});

test("leaves the caret and undo alone beside its widgets", async () => {
  const vault = await auditVault("live");
  const { keyboard } = vault.page;
  await vault.placeCaret("## Orders");
  const start = (await caret(vault)).line;
  const lines = [];
  for (const key of [...Array(12).fill("ArrowDown"), ...Array(12).fill("ArrowUp")]) {
    await keyboard.press(key);
    lines.push((await caret(vault)).line - start);
  }
  expect(lines).toEqual(lines.map((_, at) => (at < 12 ? at + 1 : 23 - at)));

  await vault.placeCaret("for the count?\n- **Answer:**");
  await keyboard.type(" bug — é\n");
  const onNewLine = await caret(vault);
  await header(vault).getByText("1 of 3 with a verdict").waitFor();
  await expect.poll(() => caret(vault)).toEqual(onNewLine);
  const caretLineTop = await vault.page.evaluate(
    () => (getSelection().anchorNode as HTMLElement).getBoundingClientRect().top,
  );
  await expect
    .poll(async () => (await bars(vault).first().boundingBox()).y)
    .toBeGreaterThan(caretLineTop);
  await keyboard.type("  More.");
  const typed = sample.replace("- **Answer:**\n", "- **Answer:** bug — é\n  More.\n");
  await expect.poll(vault.editorText).toBe(typed);

  await button(vault, "Q3: Intended behavior").click();
  await header(vault).getByText("2 of 3 with a verdict").waitFor();
  await vault.placeCaret("More.");
  await keyboard.press("Control+z");
  await expect.poll(vault.editorText).toBe(typed);
  for (let step = 0; step < 20; step++) await keyboard.press("Control+z");
  await expect.poll(vault.editorText).toBe(sample);
});

test("answers the right question when a button is pressed before the note is read again", async () => {
  const twins = "### Q1. Same\n- **Answer:**\n\n### Q1. Same\n- **Answer:**\n";
  const vault = await auditVault("live", twins);
  await vault.page.evaluate(() => {
    host.editor().replaceRange("\n\n\n", { line: 0, ch: 0 });
    host.editor().replaceRange(" Yes", { line: 7, ch: 13 });
    document.querySelectorAll<HTMLElement>('[aria-label="Q1: Bug"]')[1].click();
  });
  await expect.poll(() => vault.read(path)).toBe(`\n\n\n${twins.trimEnd()} bug — Yes\n`);
});

test("shows filtered words as soon as a selection reaches them", async () => {
  const vault = await auditVault("live");
  await vault.run("filter-audit");
  await vault.dialog.getByText("Theme: Mail").click();
  await expect.poll(() => shownText(vault)).not.toContain("Refunds");
  await vault.placeCaret("Receipts");
  await vault.page.keyboard.press("Control+a");
  await expect.poll(() => shownText(vault)).toMatch(/Stock[^]*Refunds/);
});

test("knows an audit by its properties, and leaves other notes and source mode plain", async () => {
  const files = { "Named.md": sample, "Other.md": sample.replace(/^---[^]*?---\n/, "") };
  const vault = await openVault({ files });
  await vault.open("Named.md", "live");
  await header(vault).waitFor();
  await vault.open("Named.md", "source");
  await header(vault).waitFor({ state: "detached" });
  await vault.open("Other.md", "reading");
  await expect.poll(() => vault.view.locator("[class*=annals-audit]").count()).toBe(0);
  await expect.poll(vault.commands).not.toContain("answer-audit");
});

test("gives each list item and table row its own buttons in Reading view", async () => {
  const list = "## A\n\n1. Is it one?\n   - detail\n2. Is it two?\n3. Is it three?\n";
  const table = "| # | Question | Answer |\n|---|---|---|\n| Q1 | One? | |\n| Q2 | Two? | bug |\n";
  const vault = await auditVault("reading", list);
  const second = vault.view.getByRole("listitem").filter({ hasText: "Is it two?" });
  await second.getByRole("button", { name: /Bug$/ }).click();
  await expect.poll(() => vault.read(path)).toBe(answered(list, "2", { verdict: "bug" }));
  await vault.write(path, table);
  await button(vault, "Unanswered 1").click();
  await expect.poll(() => shownText(vault)).not.toContain("Two?");
  await button(vault, "Q1: Deferred").click();
  await expect.poll(() => vault.read(path)).toBe(answered(table, "Q1", { verdict: "deferred" }));
});

describe.skipIf(!hasShared)("real audits", () => {
  test("each question has one bar in Reading view, and both views agree on the total", async () => {
    const folder = sharedPath("corpus", "audits");
    const vault = await openVault(withCode());
    await vault.keepAllSections();
    for (const name of readdirSync(folder)) {
      const text = readFileSync(`${folder}/${name}`, "utf8");
      const { questions } = readAudit(text);
      const note = `${name.slice(0, -3)}/QUESTIONS.md`;
      await vault.write(note, text);
      for (const mode of ["live", "reading"] as const) {
        await vault.open(note, mode);
        await header(vault).getByText(`of ${questions.length} with a verdict`).waitFor();
      }
      const ids = await bars(vault).locator(".annals-audit-id").allTextContents();
      expect.soft(ids, name).toEqual(questions.map(({ id }) => `${id} · `));
    }
  });
});
