import { expect, test } from "vitest";
import { openVault } from "../host/driver";
import { startModelEndpoint } from "../support/model-endpoint";
import { issue, reviewedRepository, reviewText } from "../support/reviewed-repository";
import { review, shownText } from "./findings/notes";
import { answerTo, syncedVault } from "./synced-vault";

test("reviews the open plan, once the user accepts its author as the reviewer", async () => {
  const model = await startModelEndpoint([
    { status: 401, body: { error: { message: "No" } } },
    reviewText("FAIL", [issue("A1")], "## Accumulated Patterns\n- Readers are forgotten.\n"),
  ]);
  const plan = "---\nauthor_model: stand-in\n---\nDrop the column that `src/login.ts:2` reads.\n";
  const vault = await openVault({ files: { "Plans/Login.md": plan }, desktop: true });
  await vault.open("Plans/Login.md");
  expect(await answerTo(vault, "review-plan")).toContain("No model is set");

  const localStorage = {
    "task-annals:model:endpoint": model.endpoint,
    "task-annals:model:name": "stand-in",
    "task-annals:repository": reviewedRepository().root,
  };
  await vault.reload({ localStorage });
  await vault.open("Plans/Login.md");
  await vault.run("review-plan");
  await vault.dialog.getByLabel("The original request").fill("Retire the legacy id");
  await vault.click("Run review");
  await vault.dialog.getByText("records stand-in as its author").waitFor();
  await vault.screenshots("run-review");
  await vault.click("Review anyway");
  await vault.dialog.getByText(/401|key/).waitFor();
  await expect.poll(vault.notes).toEqual(["Plans/Login.md"]);
  expect(await answerTo(vault, () => vault.click("Review anyway"))).toContain("Round 1: FAIL");
  expect(JSON.stringify(model.requests[1].messages)).toMatch(/Retire the legacy id/);
  expect(JSON.stringify(model.requests[1].messages)).toMatch(/row.legacy_id/);
  await shownText(vault).toMatch(/Checked verdict\s+FAIL/);
  await expect.poll(() => vault.read("Plans/Login.review-1.md")).toContain("jkz:verdict-json");
  await expect
    .poll(() => vault.read("Plans/Review patterns.md"))
    .toContain("Readers are forgotten.");
});

test("exports a tree's or the vault's findings, overwrites nothing, and imports the log again", async () => {
  const { vault, root } = await syncedVault({ files: { "Review.md": review } });
  await vault.open(root);
  await vault.run("export-findings");
  await vault.dialog.getByLabel("Format").selectOption("csv");
  await vault.screenshots("export");
  await answerTo(vault, () => vault.click("Export"));
  await expect.poll(() => vault.read("Findings.csv")).toContain("A ticket boards one person");
  await expect.poll(() => vault.read("Findings.csv")).not.toContain("Sessions leak");

  await vault.run("export-findings");
  await vault.dialog.getByLabel("Findings").selectOption("1");
  await vault.dialog.getByLabel("Format").selectOption("csv");
  await vault.click("Export");
  await vault.dialog.getByText("exists already").waitFor();
  await vault.dialog.getByLabel("Format").selectOption("sarif");
  await answerTo(vault, () => vault.click("Export"));

  await vault.run("import-sarif");
  const choose = (text: string) =>
    vault.dialog
      .getByLabel("Log")
      .setInputFiles({ name: "all.sarif", mimeType: "text/plain", buffer: Buffer.from(text) });
  await choose("<html>");
  await vault.click("Import");
  await vault.dialog.getByText(/JSON/).waitFor();
  await vault.screenshots("import");
  await choose(await vault.read("Findings.sarif"));
  await vault.click("Import");
  await shownText(vault).toContain("Checked verdict");
  await expect.poll(() => vault.read("Reviews/all.review.md")).toMatch(/Sessions leak/);
  await expect
    .poll(() => vault.read("Reviews/all.review.md"))
    .toMatch(/A ticket boards one person/);
});
