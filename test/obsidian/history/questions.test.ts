import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { hasShared, sharedPath } from "../../support/shared";
import { rootTitle } from "../synced-vault";
import { beadsVault, notesOf, openHistory, sampleNotes } from "./history-vault";

// What shipped in a month, why it took so long, what it depended on, what went wrong, who decided.

it("answers a teammate's five questions from the sample's notes alone", async () => {
  const vault = await sampleNotes({ timeZone: "Europe/Lisbon" });
  const history = await openHistory(vault);
  const answer = (title: string) => history.section(title).innerText();
  await history.tallyIs(/^4 shipped roots/);
  await vault.screenshots("history-timeline");

  await history.choose("Period", "September 2026");
  await expect.poll(history.titles).toEqual([rootTitle, "Plan sailings around the tide"]);
  await history.press(`Details of ${rootTitle}`);
  await vault.screenshots("history-details");
  await expect
    .poll(() => answer("Where the time went"))
    .toMatch(
      /It took \d+ \w+ from its creation: .* before work began[^]*Its last subtask was Keep tickets on the phone[^]*sent back 2 times/,
    );
  const trouble = await answer("What went wrong");
  expect(trouble).toContain("A screenshot of it opens the next gate too\nblocker · verified");
  expect(trouble).toContain("Add a satellite link to the slipway was cancelled");
  await expect
    .poll(() => answer("Who decided"))
    .toMatch(/Asked for by\n\w[^]*Waived .*: It beeps like a pass\nThe buzzer has only one tone/);
  await history.section("Who decided").scrollIntoViewIfNeeded();
  await vault.screenshots("history-details-end");

  await history.choose("Period", "October 2026");
  await history.press("Details of Tell riders before they leave home");
  await expect
    .poll(() => answer("What it depended on"))
    .toContain("Depended on Flag sailings that the ramp cannot serve");
  await history.press("Clear filters");
  await history.press("Trends");
  await history.table("Findings by severity");
  await vault.screenshots("history-trends");
});

describe.skipIf(!hasShared)("in a vault made from a real history", () => {
  it("answers them as the tracker's own export does", async () => {
    const jsonl = readFileSync(sharedPath("histories", "beads-mixed.jsonl"), "utf8");
    const issues = jsonl
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const linked = (issue, kind: string) =>
      (issue.dependencies ?? [])
        .filter(({ type }) => type === kind)
        .flatMap((link) => issues.find(({ id }) => id === link.depends_on_id) ?? []);
    const inMarch = issues
      .filter((issue) => issue.status === "closed" && issue.closed_at.startsWith("2026-03"))
      .filter((issue) => linked(issue, "parent-child").length === 0);
    const minutes = (from: string, to: string) => (Date.parse(to) - Date.parse(from)) / 60_000;
    const took = (issue) => minutes(issue.created_at, issue.closed_at);
    const [slowest] = inMarch
      .filter((issue) => linked(issue, "blocks").length > 1)
      .sort((a, b) => took(b) - took(a));
    const awaited = linked(slowest, "blocks").sort((a, b) => minutes(a.closed_at, b.closed_at));

    const vault = await notesOf(await beadsVault(jsonl), { timeZone: "UTC" });
    const history = await openHistory(vault);
    const answer = (title: string) => history.section(title).innerText();
    await history.choose("Period", "March 2026");
    await history.tallyIs(new RegExp(`^${inMarch.length - 6} matches.*left out: 6 dropped`));
    expect(inMarch.map(({ title }) => title)).toEqual(
      expect.arrayContaining(await history.titles()),
    );
    await vault.screenshots("history-real");

    await history.view.getByLabel("Search the history").fill(slowest.id);
    await history.press(`Details of ${slowest.title}`);
    await vault.screenshots("history-real-details");
    const time = await answer("Where the time went");
    expect(time).toContain(`It took ${Math.round(took(slowest) / 60)} hours`);
    expect(time).toContain(`It waited longest for ${awaited[0].title}`);
    for (const { title } of awaited) {
      await expect.poll(() => answer("What it depended on")).toContain(`Depended on ${title}`);
    }
    await expect
      .poll(() => answer("What went wrong"))
      .toContain("Findings are not recorded for this source.");
    await expect.poll(() => answer("Who decided")).toContain(`Asked for by\n${slowest.created_by}`);
    await history.press("Clear filters");
    await history.press("Trends");
    await vault.screenshots("history-real-trends");
  });
});
