// A teammate who only browses, by touch, with the team's notes and no way to the tracker.
import { expect, it } from "vitest";
import { openVault } from "../host/driver";
import { closedIssue } from "../support/beads";
import { issue, reviewText } from "../support/reviewed-repository";
import { served } from "../support/roboco";
import { cardOf, pastedLine, shownText } from "./findings/notes";
import { asExport, beadsVault, notesOf, openHistory } from "./history/history-vault";
import { answerTo, noteOf, settingsFor, statusIs, syncedVault } from "./synced-vault";

const phone = true;

it("finds what shipped last week, with a long title shown whole", async () => {
  const title = "Keep the output of every command the same in rich, plain and quiet modes";
  const closedOn = (day: string) => ({ created_at: undefined, closed_at: `${day}T12:00:00Z` });
  const issues = [
    closedIssue("before", closedOn("2026-03-01")),
    closedIssue("monday", { ...closedOn("2026-03-02"), title }),
    closedIssue("sunday", closedOn("2026-03-08")),
    closedIssue("since", closedOn("2026-03-09")),
  ];
  const vault = await notesOf(await beadsVault(asExport(issues)), { phone, timeZone: "UTC" });
  await vault.page.evaluate(() => void (Date.now = () => Date.parse("2026-03-11T09:00:00Z")));
  const history = await openHistory(vault);
  await history.view.getByRole("button", { name: "Filters" }).tap();
  await history.choose("Period", "Last week");
  await expect.poll(history.titles).toEqual(["Task sunday", title]);

  const link = history.view.getByRole("link", { name: title });
  const [words, shown] = [await link.boundingBox(), await link.locator("../..").boundingBox()];
  expect(words.x + words.width).toBeLessThanOrEqual(shown.x + shown.width);
  expect(words.y + words.height).toBeLessThanOrEqual(shown.y + shown.height);

  await history.choose("Period", "This week");
  await expect.poll(history.titles).toEqual(["Task since"]);
  await history.press("Trends");
  await expect.poll(() => history.section("Throughput").innerText()).toContain("9 Mar 2026");
});

it("follows the notes while the tracker does not answer", async () => {
  const { vault: synced, root } = await syncedVault();
  const where = await served(() => new Promise(() => undefined));
  const vault = await notesOf(synced, { phone, settings: settingsFor({ where }) });
  const history = await openHistory(vault);
  await history.tallyIs(/^4 shipped roots/);
  await statusIs(vault, /syncing|browsing/);
  await vault.remove(root);
  // Well before the request gives up.
  await history.view.getByText("3 shipped roots").waitFor({ timeout: 15_000 });
});

it("reads a page and taps a finding in Live Preview without meeting Markdown", async () => {
  const { vault } = await syncedVault({ phone, files: { "Day.md": `Today\n\n${pastedLine}\n` } });
  await answerTo(vault, "update-pages");
  await vault.open("Task Annals/_Projects/Ticket Gates.md");
  await shownText(vault).toContain("Figures");
  await expect.poll(() => vault.view.innerText()).not.toContain("annals:");

  await vault.open(await noteOf(vault, "Check tickets at the gate"));
  await vault.placeCaret("## Findings");
  await cardOf(vault, "opens the next gate").getByText("Expected").tap();
  await vault.page.evaluate(() => new Promise(requestAnimationFrame));
  await expect.poll(() => vault.view.innerText()).not.toContain("Expected: ");

  await vault.open("Day.md");
  await cardOf(vault, "reuse the key").getByText("one charge").tap();
  await shownText(vault).toContain("(major) — one charge");
});

it("passes no review that the cited code could fail", async () => {
  const failing = (Evidence: string) => reviewText("FAIL", [issue("A1", { Evidence })]);
  const files = {
    "Cited review.md": failing("See src/login.ts:2, which still reads `row.legacy_id` there."),
    "Bare review.md": failing("It stands to reason."),
  };
  const vault = await openVault({ phone, files });
  await vault.open("Cited review.md", "reading");
  await shownText(vault).toMatch(/Checked verdict\s+UNDECIDED/);
  await shownText(vault).toContain("its evidence could not be checked");
  await expect.poll(() => vault.view.innerText()).not.toContain("no blocking issue survives");
  await vault.open("Bare review.md", "reading");
  await shownText(vault).toMatch(/Checked verdict\s+PASS/);
});
