import { expect, test } from "vitest";
import { openVault } from "../../host/driver";
import { issue, reviewedRepository, reviewText } from "../../support/reviewed-repository";
import { answerTo, rootTitle, subtaskTitle, syncedVault } from "../synced-vault";
import { cardOf, modes, review, showAll, shownText, visible, withRepository } from "./notes";

const block = (...lines: string[]) => `\n\`\`\`annals\n${lines.join("\n")}\n\`\`\`\n`;

test("a block does not pass a task's creation off as its completion", async () => {
  const file = "---\nid: task-1\ntitle: Paint\nstatus: Done\ncreated_date: 2026-03-01\n---\n";
  const vault = await openVault({
    files: { ".backlog/tasks/task-1.md": file, "List.md": block("show: tasks") },
    settings: { sources: [{ name: "yard", kind: "backlog", where: "." }] },
    localStorage: { "task-annals:approved:yard": "yes" },
  });
  await showAll(vault, "List.md", "reading");
  await visible(vault, ".annals-task-line", "Done · created 2026-03-01").waitFor();
});

test.each(modes)(
  "a block lists ledgers and reviews alike, and stays current (%s)",
  async (mode) => {
    const list = `# Open\n${block("status: open")}${block("show: tasks", "kind: root", "limit: 4")}`;
    const { vault, api } = await syncedVault({
      files: { "List.md": list, "Plans/Review.md": review },
    });
    await showAll(vault, "List.md", mode);
    await cardOf(vault, "Sessions leak").waitFor();
    await cardOf(vault, "even at 02:00").waitFor();
    await visible(vault, ".annals-task-line", rootTitle).waitFor();
    await vault.screenshots(`block-${mode}`);

    await cardOf(vault, "even at 02:00").getByRole("button", { name: "Waive…" }).click();
    await vault.dialog.getByLabel("Why it can stand").fill("Riders asked for it.");
    await vault.page.keyboard.press("Control+Enter");
    await shownText(vault).not.toContain("even at 02:00");
    api.bounce(subtaskTitle, { actual: "Keys never expire" });
    await answerTo(vault, "sync-now");
    await cardOf(vault, "Keys never expire").waitFor();
    await vault.rename("Plans/Review.md", "Plans/Round one.md");
    await cardOf(vault, "Sessions leak").getByRole("link", { name: "Round one" }).waitFor();
    await vault.remove("Plans/Round one.md");
    await shownText(vault).not.toContain("Sessions leak");
  },
);

test("a block explains a mistyped filter, and shows a long list a page at a time", async () => {
  const many = Array.from({ length: 30 }, (_, at) => `- D${at + 1}. Gap — Severity: minor`);
  const files = {
    "List.md": block("severty: major", "since: March") + block("status: opne") + block(""),
    "Review.md": `Verdict: PASS\n\n## Findings\n\n${many.join("\n")}\n`,
  };
  const vault = await openVault({ files });
  await showAll(vault, "List.md", "reading");
  await shownText(vault).toMatch(/Line 1, severty: major\s.*Did you mean "severity"\?\s+Line 2/);
  await shownText(vault).toContain('No finding has the status "opne". Did you mean "open"?');
  await vault.screenshots("block-mistyped");
  await expect.poll(() => visible(vault, ".annals-finding").count()).toBe(20);
  await vault.view.getByRole("button", { name: "Show more" }).click();
  await expect.poll(() => visible(vault, ".annals-finding").count()).toBe(30);
});

test("a listed finding is checked as in its review: at its commit, and against its plan", async () => {
  const { root, commit, write } = reviewedRepository();
  write("src/login.ts", "// Rewritten since.\n");
  const issues = [issue("A1"), issue("A2", { Evidence: "`plan.md:1`: `Drop the column`" })];
  const files = {
    "List.md": block("note: Plans/"),
    "Plans/plan.md": "Drop the column.\n",
    "Plans/Review.md": `---\nreview_commit: "${commit}"\n---\n${reviewText("FAIL", issues)}`,
  };
  const vault = await openVault({ files, ...withRepository(root) });
  await showAll(vault, "List.md", "reading");
  await shownText(vault).toMatch(/src\/login.ts:2 holds[^]*plan.md:1 holds/);
});
