import { expect, it } from "vitest";
import { auditAndPlan } from "../../history/trace/planned";
import { answerTo, noteOf, rootTitle, subtaskTitle } from "../synced-vault";
import { openHistory, sampleNotes } from "./history-vault";

it("traces from the caret and from the history, and keeps a link that a person adds", async () => {
  const vault = await sampleNotes({ files: auditAndPlan("Audit") });
  const trace = vault.page.locator(".annals-trace");
  const side = (title: string) =>
    trace.locator(".annals-section", { hasText: title }).locator(".annals-trace-stage");
  const expectStart = (text: RegExp) =>
    expect.poll(() => trace.locator(".annals-trace-start").innerText()).toMatch(text);
  const root = await noteOf(vault, rootTitle);
  const told = "## Narrative\n\nGates no longer need the link.\n";
  await vault.write(root, (await vault.read(root)).replace("## Narrative\n", told));

  await vault.open("Audit/plan.md");
  await vault.placeCaret("Bug, from");
  await vault.run("trace");
  await expectStart(/^Work package WP01/);
  await expect.poll(() => side("What led to it").allTextContents()).toEqual(["Question Q1"]);
  await expect.poll(() => side("What came of it").count()).toBe(0);

  await trace.getByRole("button", { name: "Add a link" }).click();
  await vault.dialog.getByRole("textbox").fill("check tickets gate");
  await vault.screenshots("trace-picker");
  await answerTo(vault, () => vault.dialog.getByText("Check tickets at the gate").first().click());
  await expect
    .poll(() => vault.read("Task Annals/Trace links.md"))
    .toMatch(
      /\n- \[\[Audit\/plan\|.*\]\] `WP01` → \[\[Task Annals\/.*\|Check tickets at the gate\]\]\n$/,
    );
  await expect
    .poll(async () => (await side("What came of it").allTextContents()).map((t) => t.split(" ")[0]))
    .toEqual(["Task", "Finding", "Finding", "Finding", "Narrative"]);

  await vault.rename("Audit/plan.md", "Audit/The plan.md");
  await vault.reload();
  await vault.open(root);
  await vault.placeCaret("Actual: Pulling the plug");
  await vault.run("trace");
  await expectStart(/^Finding F-\w+\nPulling the plug/);
  await expect
    .poll(async () => (await side("What led to it").allTextContents()).slice(0, 2))
    .toEqual(["Question Q1", "Work package WP01"]);
  // On a phone a sidebar is a drawer over the note.
  await vault.page.addStyleTag({
    content: ".is-phone .mod-right-split:not(:empty) { position: fixed; inset: 0; width: auto }",
  });
  await vault.screenshots("trace");
  await trace.getByRole("button", { name: "Trace narrative" }).click();
  await expectStart(/^Narrative\nGates no longer need the link/);
  await trace.getByRole("link", { name: subtaskTitle }).click();
  await expect.poll(vault.activePath).toContain(subtaskTitle);

  const history = await openHistory(vault);
  await history.press(`Details of ${rootTitle}`);
  await history.press("Trace");
  await expectStart(new RegExp(`^Task \\w+\n${rootTitle}`));
  await trace.getByRole("link", { name: "Tickets cannot be checked offline" }).first().click();
  await expect.poll(vault.activePath).toBe("Audit/questions.md");

  await vault.remove("Audit/The plan.md");
  await trace.getByText("names something that is not in the vault").waitFor();
});
