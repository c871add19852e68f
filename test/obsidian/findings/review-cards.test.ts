import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readReview } from "../../../src/reviews/read/read-review";
import { openVault } from "../../host/driver";
import { reviewedRepository } from "../../support/reviewed-repository";
import { hasShared, sharedPath } from "../../support/shared";
import {
  cardOf,
  modes,
  pastedLine,
  review,
  showAll,
  shownText,
  visible,
  withRepository,
} from "./notes";

const shapes = `Verdict: PASS

## Findings

| ID | Severity | Issue |
| - | - | - |
| T1 | minor | A row |

D1. First of a paragraph — Severity: minor
D2. Second of a paragraph — Severity: nit

### Low

- An item
- Another item
`;

describe.each(modes)("in the %s view", (mode) => {
  test("an unread line leaves the verdict undecided until a person says what it is", async () => {
    const text =
      "Verdict: PASS\n\n## Findings\n\n### A1. LOW - A typo\n\n### A2. The gate opens for any key\n\nTry it.\n";
    const vault = await openVault({ files: { "Review.md": text } });
    await showAll(vault, "Review.md", mode);
    await shownText(vault).toMatch(/Checked verdict\s+UNDECIDED[^]*could block: line 7/);
    await vault.screenshots(`unread-${mode}`);
    await vault.view.getByRole("combobox", { name: "What line 7 is" }).selectOption("high");
    await shownText(vault).toMatch(/Checked verdict\s+FAIL/);
    await expect
      .poll(() => vault.read("Review.md"))
      .toBe(text.replace("any key", "any key <!-- annals:is high -->"));
  });

  test("a review shows its checked verdict and evidence, and takes a false positive", async () => {
    const files = { "Review.md": review };
    const vault = await openVault({ files, ...withRepository(reviewedRepository().root) });
    await showAll(vault, "Review.md", mode);
    await shownText(vault).toMatch(
      /Stated verdict\s+FAIL\s+Checked verdict\s+FAIL\s+2 findings: 1 critical and 1 medium/,
    );
    await shownText(vault).toMatch(/src\/login.ts:2 holds\s+2\s+const id = row.legacy_id/);
    await shownText(vault).toContain("from CRITICAL to MEDIUM, because src/login.ts:4 does not");
    await vault.screenshots(`review-${mode}`);
    await expect.poll(() => vault.read("Review.md")).toBe(review);

    await vault.view.getByRole("button", { name: "Mark as false positive…" }).first().click();
    await vault.click("Mark");
    await vault.dialog.getByText("needs a reason").waitFor();
    await vault.dialog.getByLabel("Why it is wrong").fill("Step 1 moves it.");
    await vault.click("Mark");
    await shownText(vault).toMatch(/Stated verdict\s+FAIL\s+Checked verdict\s+PASS/);
    const marked = await vault.read("Review.md");
    expect(marked.replace("\n- **False positive:** Step 1 moves it.", "")).toBe(review);
    await shownText(vault).toMatch(/CRITICAL\s+false positive/);
  });

  test("rows, paragraphs and items each get a card, which goes when the plugin does", async () => {
    const vault = await openVault({ files: { "Shapes.md": shapes } });
    await showAll(vault, "Shapes.md", mode);
    await expect.poll(() => visible(vault, ".annals-finding-head").count()).toBe(5);
    await shownText(vault).toContain("checked only in the desktop app");
    await vault.screenshots(`shapes-${mode}`);
    await vault.write("Shapes.md", `${shapes}\n<!-- jkz:verdict-json {"verdict": -->\n`);
    await shownText(vault).toMatch(/cannot be read.*not valid JSON/);
    await vault.write("Shapes.md", shapes);
    await expect.poll(() => visible(vault, ".annals-finding-head").count()).toBe(5);
    await vault.disablePlugin();
    await expect.poll(() => visible(vault, ".annals-piece, .annals-frame").count()).toBe(0);
    await shownText(vault).toContain("Second of a paragraph");
  });

  test("a pasted line is a card in a paragraph, a list and a callout, but not in code", async () => {
    const plain = pastedLine.replace(/<\/?b>/g, "");
    const text = `Before\n${pastedLine}\nAfter\n\n- Mine\n- ${plain}\n\n> [!note]\n> ${plain}\n\n\`\`\`text\n${plain}\n\`\`\`\n`;
    const vault = await openVault({ files: { "Day.md": text } });
    await showAll(vault, "Day.md", mode);
    await expect.poll(() => cardOf(vault, "reuse the key").count()).toBe(3);
    await shownText(vault).toMatch(/Before\s+MAJOR[^]*two <b>charges<\/b>[^]*After[^]*Mine/);
    await vault.screenshots(`pasted-${mode}`);
  });

  test.skipIf(!hasShared)("real reviews get a card for each finding", async () => {
    const folder = sharedPath("corpus", "reviews");
    const read = (name: string) => [name, readFileSync(`${folder}/${name}`, "utf8")];
    const files: Record<string, string> = Object.fromEntries(readdirSync(folder).map(read));
    const vault = await openVault({ files });
    if (mode === "live") await vault.page.setViewportSize({ width: 800, height: 16_000 });
    else await vault.keepAllSections();
    for (const [name, text] of Object.entries(files)) {
      await vault.open(name, mode);
      await shownText(vault).toMatch(/Checked verdict\s+(PASS|FAIL|UNDECIDED)/);
      const cards = expect.poll(() => visible(vault, ".annals-finding-head").count(), {
        message: name,
      });
      await cards.toBe(readReview(text).findings.length);
    }
  });
});

test("the caret enters a card, typing beside one keeps its place, and undo takes back only typing", async () => {
  const text = `Above\n${pastedLine}\nBelow\n\n${review}`;
  const vault = await openVault({ files: { "Day.md": text } });
  const { keyboard } = vault.page;
  const card = cardOf(vault, "reuse the key");
  await showAll(vault, "Day.md", "live");
  await card.waitFor();
  await vault.placeCaret("Above");
  await keyboard.type(" all");
  await keyboard.press("ArrowDown");
  await shownText(vault).toContain("(major) — one charge");
  await keyboard.type("- ");
  await vault.placeCaret("Below");
  await card.waitFor();
  await keyboard.press("ArrowUp");
  await keyboard.type(" now");
  await vault.placeCaret("Sessions leak");
  await keyboard.type(" memory");
  await cardOf(vault, "reuse the key now").waitFor();
  await keyboard.press("ArrowDown");
  await keyboard.press("End");
  await keyboard.type("!");
  const typed = text.replace("Above\n", "Above all\n- ").replace("the key", "the key now");
  await expect.poll(vault.editorText).toBe(typed.replace(/leak\n(.*)/, "leak memory\n$1!"));
  for (let step = 0; step < 30; step++) await keyboard.press("Control+z");
  await expect.poll(vault.editorText).toBe(text);

  await card.getByText("one charge").click();
  await shownText(vault).toContain("(major) — one charge");
  await vault.open("Day.md", "source");
  await expect.poll(() => visible(vault, ".annals-piece, .annals-frame").count()).toBe(0);
});
