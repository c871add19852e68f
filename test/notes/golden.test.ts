import { expect, it } from "vitest";
import { FakeTracker, waitsFor, World } from "../support/world";

it("writes notes that read as the golden ones", async () => {
  const finding = { round: 1, origin: "qa", author: "QA", file: "src/export.ts" };
  const tracker = new FakeTracker()
    .set("shop-3", { title: "Store times in UTC", project: "Shop" })
    .set("shop-7", {
      title: "Monthly export for the accountant",
      project: "Shop",
      team: "backend",
      priority: "P1",
      completedAt: "2026-03-04T23:30:00.000Z",
      pullRequest: "https://git.example/shop/pull/12",
      description:
        "The accountant retypes each month's totals.\n\n## Out of scope\n- Yearly totals",
      criteria: "- [x] One file for each month\n- [ ] It opens in a spreadsheet",
      ...waitsFor("shop-3"),
    })
    .set("shop-8", {
      title: "Write the file",
      project: "Shop",
      parentId: "shop-7",
      authors: ["Backend developer"],
      bounces: 1,
      findings: [
        {
          ...finding,
          id: "1a2b3c4d",
          line: 41,
          severity: "major",
          status: "open",
          title: "A month's last day is missing",
          description: "The accountant's totals are short by one day.",
          expected: "March ends on the 31st",
          actual: "The last day is left out",
          fix: "Compare with the next month's start",
          evidence: "rows(march) == 30",
        },
        {
          ...finding,
          id: "5e6f7a8b",
          severity: "nit",
          status: "verified",
          title: "No header",
          expected: "A header row",
          actual: "No header",
          resolvedByCommit: "9c0d1e2f",
        },
      ],
      commits: [{ hash: "9c0d1e2f3a", subject: "Add a header row", author: "Backend developer" }],
      notes: [{ label: "Developer", text: "Streams the rows, so a large month fits in memory." }],
      comments: [{ author: "QA", at: "2026-03-03T10:00:00.000Z", text: "Checked with February." }],
    })
    .set("shop-9", {
      title: "Mail the file",
      project: "Shop",
      parentId: "shop-7",
      status: "cancelled",
      state: "cancelled",
    });
  const world = new World(tracker);
  await world.sync();
  await expect(world.note("shop-7")).toMatchFileSnapshot("golden/root.md");
  await expect(world.note("shop-8")).toMatchFileSnapshot("golden/subtask.md");

  await world.narrate("shop-7", "The export saves the accountant a day each month.", "Auditor");
  tracker.set("shop-9", { status: "completed", state: "completed" });
  await world.sync();
  await expect(world.note("shop-7")).toMatchFileSnapshot("golden/stale-root.md");
});
