import { expect, it } from "vitest";
import { closedIssue } from "../../support/beads";
import { asExport, beadsVault, exportPath } from "../history/history-vault";
import { noteOf, statusIs } from "../synced-vault";
import { auditVault, button, header, path, says } from "./shop";
import { sample } from "../../audits/sample";

it("goes from a question to a finished task, and back", async () => {
  const old = closedIssue("shop-1");
  const vault = await beadsVault(asExport([old]), { files: { [path]: sample } });
  const work = vault.view.locator(".annals-audit-work:visible");
  await vault.open(path, "reading");
  await button(vault, "Q1: Bug").click();
  await expect.poll(() => vault.read(path)).toContain("**Answer:** bug");
  const answered = await vault.read(path);

  await vault.run("write-audit-plan");
  await vault.dialog.getByRole("button", { name: "Plan the others" }).click();
  await expect.poll(vault.activePath).toBe("Shop/plan.md");
  await expect.poll(vault.commands).toContain("write-audit-tasks");
  await vault.run("write-audit-tasks");
  await vault.dialog.getByLabel("Form").selectOption("beads");
  await vault.dialog.getByRole("button", { name: "Write tasks" }).click();
  await says(vault, 'Wrote 1 task to "Shop/tasks.jsonl"');
  await vault.screenshots("audit-tasks");
  await vault.dialog.getByRole("button", { name: "Close" }).last().click();
  await vault.open(path, "reading");
  await expect.poll(() => work.innerText()).toBe("Planned · WP01");

  const task = JSON.parse(await vault.read("Shop/tasks.jsonl"));
  const track = async (issue: object) => {
    await vault.write(exportPath, asExport([old, issue]));
    await vault.run("sync-now");
    await statusIs(vault, /synced/);
  };
  await track(task);
  await expect.poll(() => work.innerText()).toMatch(/^Open · WP01\nStock can go negative/);
  await expect.poll(() => header(vault).innerText()).toContain("0 of 1 fixed");

  await track({ ...task, status: "closed", close_reason: "The row is locked." });
  await expect.poll(() => header(vault).innerText()).toContain("1 of 1 fixed");
  const note = await noteOf(vault, "Stock can go negative");
  const told = "## Narrative\n\nA sale now waits for the count.\n";
  await vault.write(note, (await vault.read(note)).replace("## Narrative\n", told));

  for (const mode of ["reading", "live"] as const) {
    await vault.open(path, mode);
    await expect.poll(() => work.innerText()).toMatch(/^Done[^]*shipped\nA sale now waits/);
    await vault.screenshots(`audit-work-${mode}`);
    await work.getByRole("link", { name: "Stock can go negative" }).click();
    await expect.poll(vault.previewed).toBe(note);
    await expect.poll(vault.activePath).toBe(note);
    await vault.open(note, mode);
    const back = vault.view.getByRole("link", { name: "Open the question" });
    await back.waitFor();
    await vault.screenshots(`audit-back-${mode}`);
    await back.hover();
    await expect.poll(vault.previewed).toBe(path);
    await back.click();
    await expect.poll(vault.activePath).toBe(path);
  }
  await expect.poll(() => vault.read(path)).toBe(answered);
});

it.each(["reading", "live"] as const)(
  "underlines what was not read, and asks, in %s",
  async (mode) => {
    const text = "### Q1. Keep it?\n\n## Sheds\n\n- Should the shed move?\n- Who has the key?\n";
    const vault = await auditVault(mode, text);
    const underlined = vault.view.locator(".annals-audit-underline:visible");
    await expect.poll(() => underlined.last().innerText()).toContain("Who has the key?");
    await vault.screenshots(`audit-unread-${mode}`);
    await button(vault, "Not a question").last().click();
    await expect.poll(() => button(vault, "It is a question").count()).toBe(1);
    await button(vault, "It is a question").click();
    await expect.poll(() => header(vault).innerText()).toContain("0 of 2 with a verdict");
    await expect
      .poll(() => vault.read(path))
      .toContain("move? <!-- question -->\n- Who has the key? <!-- not a question -->");
  },
);

it("keeps a wide table's buttons on a phone's screen", async () => {
  const wide = "a_name_that_is_long_and_cannot_be_broken";
  const text = `| # | Question | Where | Notes | Answer |\n|-|-|-|-|-|\n| 1 | Keep it? | \`${wide}\` | ${wide} | |\n`;
  const vault = await auditVault("reading", text, { phone: true });
  await vault.screenshots("audit-table");
  const overhang = async () => {
    const box = await button(vault, /^1: More/).boundingBox();
    const frame = await header(vault).boundingBox();
    return box!.x + box!.width - (frame!.x + frame!.width);
  };
  await expect.poll(overhang).toBeLessThanOrEqual(0);
});
