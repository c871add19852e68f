import { expect, test } from "vitest";
import type { TestVault, VaultOptions } from "../../host/driver";
import { deviceModel } from "../../support/device-model";
import { startModelEndpoint } from "../../support/model-endpoint";
import { asExport, beadsVault, openHistory } from "../history/history-vault";
import { answerTo, noteOf } from "../synced-vault";
import { panel, press, queueTitles, writing } from "./desk-vault";

const at = (second: number) => new Date(Date.UTC(2026, 2, 20, 12, 0, second)).toISOString();
const closed = (id: string, title: string, second: number, more = {}) => ({
  id,
  title,
  status: "closed",
  created_at: "2026-03-01T09:00:00Z",
  closed_at: at(second),
  ...more,
});
const withPart = (id: string, title: string, type: string) => [
  closed(id, title, -9000, {
    issue_type: type,
    close_reason: `Wrote the code for ${title.toLowerCase()}.`,
  }),
  closed(`${id}.1`, `Part ${id}`, -9000),
];
const shop = asExport([
  ...withPart("k-1", "Refunds", "feature"),
  ...withPart("k-2", "Linter", "chore"),
  ...withPart("k-3", "Licences", "chore"),
  ...["Gift cards", "Wish lists", "Dark mode", "Coupons", "Reviews"].map((title, n) =>
    closed(`k-${n + 10}`, title, n),
  ),
]);
const rows = (vault: TestVault) => panel(vault).locator(".annals-queue-list > ul > li");

async function atTheDesk(options: VaultOptions = {}) {
  const vault = await beadsVault(shop, options);
  await vault.run("open-desk");
  await expect.poll(() => rows(vault).count()).toBe(3);
  const [first, second] = await queueTitles(vault);
  await writing(vault, first);
  return { vault, first, second, field: vault.view.getByLabel("Narrative") };
}

test("a group with no sign of work is settled in one step, which History and the report follow", async () => {
  const { vault } = await atTheDesk();
  await vault.screenshots("desk-ranked");
  await vault.run("write-report");
  await vault.screenshots("report-dialog");
  await vault.dialog.getByRole("button", { name: "Open the note" }).click();
  const report = () => vault.read("Task Annals/_Reports/2026-03.md");
  await expect.poll(report).toContain("Not counted: 5 closed with no sign of work.");

  await vault.run("open-desk");
  await press(vault, /and 4 other roots/);
  await vault.dialog.getByLabel("Why").fill("Next year, perhaps.");
  await vault.screenshots("outcome-dialog");
  expect(
    await answerTo(vault, () => vault.dialog.getByRole("button", { name: "Dropped" }).click()),
  ).toBe("5 tasks now count as dropped, on every device.");
  await expect.poll(() => panel(vault).innerText()).not.toContain("no sign of work");
  await expect.poll(report).toMatch(/Not counted: 5 dropped[^]*Next year, perhaps/);

  const history = await openHistory(vault);
  await history.tallyIs(/^3 shipped roots · left out: 5 dropped/);
  await history.choose("Outcome", "Dropped");
  await history.press("Details of Coupons");
  await vault.screenshots("history-dropped");
  await history.press("Outcome");
  await vault.dialog.getByRole("button", { name: "Shipped" }).click();
  await expect.poll(history.titles).toEqual(["Reviews", "Dark mode", "Wish lists", "Gift cards"]);
});

test("keys typed right after Save and next go to the next root", async () => {
  const { vault, first, second, field } = await atTheDesk();
  await vault.page.keyboard.type("Done.");
  // In one task, so that no save can have ended in between.
  await field.evaluate((el) => {
    el.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, bubbles: true }));
    document.execCommand("insertText", false, "The next");
  });
  await vault.page.keyboard.type(" one");
  await writing(vault, second);
  await expect.poll(() => field.inputValue()).toBe("The next one");
  await expect.poll(async () => vault.read(await noteOf(vault, first))).toContain("\nDone.\n");
});

test("marks a row with unsaved text, and reopens where the writer stopped", async () => {
  const { vault, second, field } = await atTheDesk();
  await vault.page.keyboard.press("Alt+ArrowDown");
  await writing(vault, second);
  await vault.page.keyboard.type("Half a");
  await expect
    .poll(() => rows(vault).filter({ hasText: "unsaved" }).allInnerTexts())
    .toEqual([expect.stringContaining(second)]);
  await vault.reload();
  await vault.run("open-desk");
  await writing(vault, second);
  await vault.page.keyboard.type(" thought");
  await expect.poll(() => field.inputValue()).toBe("Half a thought");
});

test("dismisses what a filter shows, and takes that back", async () => {
  const { vault } = await atTheDesk();
  await panel(vault).getByLabel("Type").selectOption("chore");
  await press(vault, "Dismiss these 2");
  await expect.poll(() => panel(vault).innerText()).toContain("Nothing under these filters waits");
  await vault.later();
  await press(vault, "Undo");
  await expect.poll(() => rows(vault).count()).toBe(2);
});

test("a draft that hangs can be cancelled, and one that fails later is still told of", async () => {
  const { endpoint, requests } = await startModelEndpoint([{ hang: true }]);
  const localStorage = { "task-annals:approved:b": "yes", ...deviceModel(endpoint) };
  const { vault, first, second } = await atTheDesk({ localStorage });
  await press(vault, "Draft");
  await expect.poll(() => requests.length).toBe(1);
  await press(vault, "Cancel the draft");
  await expect.poll(() => panel(vault).innerText()).toContain("The draft was cancelled.");

  await vault.reload({ localStorage: { "task-annals:model:timeout": "1500" } });
  await vault.run("open-desk");
  await writing(vault, first);
  await press(vault, "Draft");
  await press(vault, "Skip");
  await writing(vault, second);
  await expect
    .poll(async () => (await vault.notices()).join())
    .toMatch(new RegExp(`No draft of "${first}".*longer timeout`));
});

test("a report's summary is drafted and confirmed from its note", async () => {
  const { endpoint } = await startModelEndpoint(["Refunds came."]);
  const vault = await beadsVault(shop, {
    localStorage: { "task-annals:approved:b": "yes", ...deviceModel(endpoint) },
  });
  await vault.run("write-report");
  await vault.dialog.getByRole("button", { name: "Open the note" }).click();
  await expect.poll(() => vault.view.innerText()).toContain("Highlights");
  await vault.screenshots("report-live");
  const report = () => vault.read("Task Annals/_Reports/2026-03.md");
  await vault.run("draft-summary");
  await expect.poll(report).toMatch(/narrative: draft[^]*Refunds came/);
  await vault.run("confirm-summary");
  await expect.poll(report).toContain("narrative: written");
});
