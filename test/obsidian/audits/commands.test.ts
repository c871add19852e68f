import { expect, test } from "vitest";
import { importAudit } from "../../../src/audits/import/import";
import { readAudit } from "../../../src/audits/read/read";
import { answered, sample } from "../../audits/sample";
import { openVault } from "../../host/driver";
import { deviceModel } from "../../support/device-model";
import { startModelEndpoint } from "../../support/model-endpoint";
import { answerTo } from "../synced-vault";
import { auditVault, header, path, says, withCode } from "./shop";

test("checks an audit and fixes what is unambiguous", async () => {
  const broken = sample.replace("Q3.", "Q2.").replace("answered_count: 1", "answered_count: 3");
  const vault = await auditVault("live", broken);
  await vault.run("check-audit");
  await says(vault, "4 problems");
  await vault.screenshots("audit-check");
  await vault.click("Fix all");
  await says(vault, "2 problems");
  await expect.poll(() => vault.read(path)).toBe(sample);
});

test("refuses a plan for an unfinished audit, and later keeps edits to the plan", async () => {
  const vault = await auditVault("reading");
  await vault.run("write-audit-plan");
  await says(vault, "Q2. Refunds skip the ledger (no verdict)");
  await vault.click("Close");
  const done = ["Q1", "Q2", "Q3"].reduce(
    (text, id) => answered(text, id, { verdict: "bug" }),
    sample,
  );
  await vault.write(path, done);
  await vault.write("Shop/Plan.md", "My own plan.\n");
  expect(await answerTo(vault, "write-audit-plan")).toContain('"Shop/Plan.md" was not written');
  await expect.poll(() => vault.read("Shop/Plan.md")).toBe("My own plan.\n");
  await vault.remove("Shop/Plan.md");
  expect(await answerTo(vault, "write-audit-plan")).toContain("3 work packages");
  const plan = await vault.read("Shop/plan.md");
  await vault.write("Shop/plan.md", plan.replace("## Summary\n", "## Summary\n\nKim starts.\n"));
  await vault.write(path, answered(done, "Q3", { verdict: "deferred" }));
  await vault.open(path);
  expect(await answerTo(vault, "write-audit-plan")).toContain("2 work packages");
  await expect.poll(() => vault.read("Shop/plan.md")).toContain("Kim starts.");
});

test("imports a page as the command does, loads nothing from it, and overwrites nothing", async () => {
  const page = `<!doctype html><html><head><title>Shop</title><style>p{color:red}</style></head><body>
    <script>throw new Error("ran")</script><h2>Mail</h2><h3>Q1. Twice?</h3>
    <p><b>Answer:</b> bug: once <img src="https://app.test/x.png" alt="proof" onerror="throw 1"></p>
    <table><tr><td>a</td><td>b</td></tr><tr><td>c</td><td>d</td></tr></table></body></html>`;
  const vault = await openVault({ files: { "export.csv": "Question\nWhy?\n" } });
  const requested = [];
  vault.page.on("request", (request) => requested.push(request.url()));
  await vault.run("import-audit");
  const file = { name: "Shop.html", mimeType: "text/html", buffer: Buffer.from(page) };
  await vault.dialog
    .locator("input[type=file]")
    .setInputFiles({ ...file, buffer: Buffer.from([0xe9]) });
  await vault.click("Import");
  await says(vault, "not UTF-8");
  await vault.dialog.locator("input[type=file]").setInputFiles(file);
  await vault.screenshots("audit-import");
  expect(await answerTo(vault, () => vault.click("Import"))).toContain("1 question");
  await expect
    .poll(() => vault.read("Audits/Shop/questions.md"))
    .toBe(importAudit(page, file).text);
  expect(requested).toEqual([]);

  await vault.openFileMenu("export.csv");
  await vault.page.getByText("Import as an audit").click();
  await vault.dialog.getByLabel("New note").fill("audits/shop/");
  await vault.click("Import");
  await says(vault, "never overwritten");
  await vault.dialog.getByLabel("New note").fill("Sheet");
  await answerTo(vault, () => vault.click("Import"));
  await expect
    .poll(async () => readAudit(await vault.read("Sheet.md")).questions)
    .toMatchObject([{ title: "Why?" }]);
});

test("reviews a codebase only after saying what goes where, and resumes after a stop", async () => {
  const question = {
    theme: "Stock",
    title: "No floor",
    why: "Goes negative.",
    question: "Stop at 0?",
  };
  const citations = [
    { path: "src/stock.ts", line: 2 },
    { path: "gone.ts", line: 1 },
  ];
  const reply = JSON.stringify({ questions: [{ ...question, citations }] });
  const { endpoint, requests } = await startModelEndpoint([{ hang: true }, reply]);
  const vault = await openVault(withCode(deviceModel(endpoint)));
  const survey = async () => {
    await vault.run("review-codebase");
    await vault.dialog.getByLabel("Note").fill("Review/questions.md");
    await vault.click("See what will be sent");
  };
  await survey();
  await says(vault, `To send to stand-in at ${endpoint}: 1 file`);
  await says(vault, /Not read:.*\.env/);
  await vault.screenshots("audit-review");
  expect(requests).toEqual([]);
  await vault.click("Send");
  await expect.poll(() => requests.length).toBe(1);
  expect(await answerTo(vault, () => vault.click("Stop"))).toContain("The review stopped");

  await survey();
  await vault.click("Send");
  await says(vault, "Dropped 1 citation");
  await vault.click("Open the audit");
  await header(vault).getByText("0 of 1 with a verdict").waitFor();
  expect(JSON.stringify(requests)).not.toContain("hunter2");
  await survey();
  await says(vault, "Every file has been read");
});

test("says how to set a model, and offers no review on a phone", async () => {
  const vault = await openVault(withCode());
  expect(await answerTo(vault, "review-codebase")).toContain("No model is set");
  await vault.reload({ desktop: false });
  await expect.poll(vault.commands).not.toContain("review-codebase");
});
