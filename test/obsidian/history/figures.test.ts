import { expect, it } from "vitest";
import { SampleApi } from "../../../src/sources/sample/api";
import { openVault } from "../../host/driver";
import { largeHistory } from "../../support/large-history";
import { served } from "../../support/roboco";
import { approved, settingsFor, statusIs } from "../synced-vault";
import { asExport, beadsVault, openHistory } from "./history-vault";

const timeZone = "Europe/Berlin";
const [hour, day] = [3_600_000, 86_400_000];

/** From the calendar's own rule, that a week belongs to the year of its Thursday. */
function isoWeek(instant: string) {
  const local = new Date(new Date(instant).toLocaleDateString("sv", { timeZone }));
  const thursday = new Date(+local + (3 - ((local.getUTCDay() + 6) % 7)) * day);
  const year = thursday.getUTCFullYear();
  const week = Math.floor((+thursday - Date.UTC(year, 0, 1)) / (7 * day)) + 1;
  return `${year}-W${String(week).padStart(2, "0")}`;
}

function percentile(values: number[], fraction: number) {
  const sorted = values.toSorted((a, b) => a - b);
  const rank = fraction * (sorted.length - 1);
  const [low, high] = [sorted[Math.floor(rank)], sorted[Math.ceil(rank)]];
  return low + (high - low) * (rank - Math.floor(rank));
}

const share = (part: number, of: number) => `${Math.round((100 * part) / of)}% (${part} of ${of})`;

it("shows the figures of the tracker's data, across a year's end and both changes of the clocks", async () => {
  // Half an hour to each side of a Monday's midnight in Berlin, and New Year's night.
  const edges = ["2026-10-18T22:00Z", "2026-10-25T23:00Z", "2026-12-27T23:00Z", "2026-12-31T23:00Z"]
    .concat("2027-01-03T23:00Z", "2027-03-21T23:00Z", "2027-03-28T22:00Z")
    .flatMap((edge) => [Date.parse(edge) - hour / 2, Date.parse(edge) + hour / 2]);
  const data = largeHistory(260);
  const treeOf = (task) => [
    task,
    ...data.tasks.filter((other) => other.parent_task_id === task.id).flatMap(treeOf),
  ];
  const roots = data.tasks.filter((task) => !task.parent_task_id && task.status === "completed");
  roots.forEach((root, at) => {
    // An urgent lone task could need a narrative too.
    root.priority = 3;
    const end = edges[at % edges.length];
    root.completed_at = root.updated_at = new Date(end).toISOString();
    root.created_at = new Date(end - (2 + ((at * 7) % 43)) * hour).toISOString();
  });
  const settings = settingsFor({ where: await served(new SampleApi(data).http) });
  const vault = await openVault({
    settings: { ...settings, timeZone },
    localStorage: approved,
    timeZone: "Asia/Tokyo",
  });
  await statusIs(vault, /synced/);
  const needy = roots.filter((root) => treeOf(root).length > 1 || root.revision_count > 0);
  const narrated = needy.filter((_, at) => at % 3 === 0);
  for (const [path, text] of Object.entries(await vault.files())) {
    if (!narrated.some(({ id }) => text.includes(`annals_id: roboco/${id}`))) continue;
    await vault.write(path, text.replace("## Narrative\n", "## Narrative\n\nIt went well.\n"));
  }

  const history = await openHistory(vault);
  await history.choose("Narrative", "Written");
  await history.tallyIs(new RegExp(`^${narrated.length} matches among ${roots.length}`));
  await history.press("Clear filters");
  await history.press("Trends");

  const weeks = [...new Set(roots.map((root) => isoWeek(root.completed_at)))].sort().reverse();
  expect(weeks).toEqual(
    "2027-W13 2027-W12 2027-W11 2027-W01 2026-W53 2026-W52 2026-W44 2026-W43 2026-W42".split(" "),
  );
  const expectTable = async (title: string, cellsOf: (own: typeof roots) => unknown[]) => {
    const rows = await history.table(title);

    const busy = rows.filter(([week]) => weeks.includes(week));
    const inWeek = (week: string) => roots.filter((root) => isoWeek(root.completed_at) === week);
    const wanted = weeks.map((week) => [week, ...cellsOf(inWeek(week)).map(String)]);
    expect(busy).toEqual(wanted.filter((row) => row.length > 1));
    return rows.find(([week]) => week === "2027-W05");
  };

  const noThroughput = await expectTable("Throughput", (own) => [
    own.length,
    own.flatMap(treeOf).filter(({ status }) => status === "completed").length,
  ]);
  expect(noThroughput).toEqual(["2027-W05", "0", "0"]);
  const noCycleTime = await expectTable("Cycle time", (own) => {
    const spans = own.map((root) => Date.parse(root.completed_at) - Date.parse(root.created_at));
    return [0.5, 0.85].map((part) => `${Math.round(percentile(spans, part) / hour)} hours`);
  });
  expect(noCycleTime).toBeUndefined();
  await expectTable("Rework rate", (own) => [
    share(
      own.filter((root) => treeOf(root).some((task) => task.revision_count)).length,
      own.length,
    ),
  ]);
  await expectTable("Findings by severity", (own) => {
    const ids = own.flatMap(treeOf).map(({ id }) => id);
    const found = data.findings.filter(({ task_id }) => ids.includes(task_id));
    return ["blocker", "major", "minor", "nit", "other"].map(
      (word) => found.filter(({ severity }) => severity === word).length,
    );
  });
  await expectTable("Narrative coverage", (own) => {
    const [part, of] = [narrated, needy].map((some) => own.filter((r) => some.includes(r)).length);
    return of > 0 ? [share(part, of)] : [];
  });
  await vault.screenshots("history-tables");

  await history.section("Throughput").getByRole("link", { name: "2026-W53" }).click();
  await expect
    .poll(() => history.view.locator(".annals-week").allInnerTexts())
    .toEqual([expect.stringMatching(/^28 Dec 2026 – 3 Jan 2027\s+2026-W53/)]);
});

it("says in one line what is not recorded, and draws no chart, for a source without dates or findings", async () => {
  const vault = await beadsVault(asExport([{ id: "x-1", title: "Undated", status: "closed" }]));
  const history = await openHistory(vault);
  await history.tallyIs(/^1 shipped root/);
  await expect
    .poll(() => history.view.locator(".annals-virtual-list").innerText())
    .toMatch(/^Date not recorded\s+1 root\s+Undated$/);
  await history.press("Trends");
  await expect
    .poll(() => history.view.innerText())
    .toMatch(/leave out 1 root without a date[^]*no record of cycle time, rework or findings/);
  await expect.poll(() => history.view.locator(".annals-section").count()).toBe(1);
  await expect.poll(() => history.view.locator(".annals-chart").count()).toBe(0);
});
