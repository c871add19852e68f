import { expect, test } from "vitest";
import type { TestVault } from "../../host/driver";
import { closedIssue } from "../../support/beads";
import { asExport, beadsVault, exportPath } from "../history/history-vault";

const block = (unit: string) =>
  `## Finished\n\n\`\`\`annals\nshow: tasks\nfinished: ${unit} of this note\n\`\`\`\n`;
const closed = (id: string, at: string, more = {}) =>
  closedIssue(id, { created_at: "2026-03-01T10:00:00Z", closed_at: at, updated_at: at, ...more });
const shop = asExport([
  closed("monday", "2026-03-09T12:00:00Z", { labels: ["tills, old"] }),
  // Just after midnight in Berlin.
  closed("saturday", "2026-03-13T23:30:00Z", { labels: ["tickets"] }),
  closed("later", "2026-03-16T12:00:00Z"),
]);
const settings = {
  timeZone: "Europe/Berlin",
  sources: [{ name: "b", kind: "beads", where: exportPath }],
};
const listed = (vault: TestVault) =>
  expect.poll(() => vault.view.locator(".annals-task-line:visible a").allTextContents());

test("a block lists what finished on the day or in the week of its note", async () => {
  const files = {
    ".config/daily-notes.json": '{ "folder": "Journal", "format": "YYYY/MMMM/ddd Do" }',
    "Journal/2026/March/Sat 14th.md": block("day"),
    "2026-W11.md": block("week"),
    "Retro.md": `---\ndate: 2026-03-17\n---\n${block("week")}`,
    "Untitled.md": block("day"),
  };
  const vault = await beadsVault(shop, { files, settings });
  await vault.open("Journal/2026/March/Sat 14th.md", "reading");
  await listed(vault).toEqual(["Task saturday"]);
  await vault.open("2026-W11.md", "live");
  await listed(vault).toEqual(["Task saturday", "Task monday"]);
  await vault.view.getByText("2 tasks finished, 2026-W11 (Europe/Berlin)").waitFor();
  await vault.screenshots("block-week");
  await vault.open("Retro.md", "reading");
  await listed(vault).toEqual(["Task later"]);

  await vault.open("Untitled.md", "reading");
  await vault.view.locator(".markdown-preview-view").getByText("This note has no date").waitFor();
  await vault.screenshots("block-no-date");
  await vault.rename("Untitled.md", "2026-03-09 Stand-up.md");
  await listed(vault).toEqual(["Task monday"]);
});

test("a block completes its names and the vault's values, and other text completes nothing", async () => {
  const text = "Intro\n\n```annals\nsh\n```\n\n```text\nsho\n```\n";
  const vault = await beadsVault(shop, { files: { "List.md": text } });
  const { keyboard } = vault.page;
  const offered = () => expect.poll(vault.suggestions);
  await vault.open("List.md", "source");
  await vault.placeCaret("sho");
  await keyboard.type("w");
  await vault.placeCaret("annals\nsh");
  await keyboard.type("o");
  await offered().toEqual(["show"]);
  await keyboard.press("Enter");
  await offered().toEqual(["tasks", "findings"]);
  await keyboard.press("Enter");
  await offered().toEqual([]);
  await keyboard.type("\nfinished:");
  await offered().toContain("day of this note");
  await vault.screenshots("block-completion");
  await vault.page.getByText("this month").click();
  await keyboard.type("\nlabel: not ti");
  await offered().toEqual(["tickets", "tills, old"]);
  await keyboard.press("ArrowDown");
  await keyboard.press("Enter");
  await keyboard.type("\n\n");
  await expect
    .poll(vault.editorText)
    .toBe(
      'Intro\n\n```annals\nshow: tasks\nfinished: this month\nlabel: not "tills, old"\n\n\n```\n\n```text\nshow\n```\n',
    );
  await vault.placeCaret("text\nshow");
  await keyboard.type(": \n");
  await expect.poll(vault.editorText).toMatch(/text\nshow: \n\n```\n$/);
});
