import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { answer } from "../../../src/history/query/answer";
import { parseQuery } from "../../../src/history/query/query";
import { findingRows } from "../../../src/history/query/rows";
import { VaultModel } from "../../../src/vault/model";

const now = new Date(2026, 2, 20, 12).getTime();
const day = (date: number, hour = 12) => new Date(2026, 2, date, hour).toISOString();

const note = (id: string, facts: object, root?: object): any => ({
  source: "shop",
  id,
  path: `Annals/${id}.md`,
  root,
  facts: { id, title: `Task ${id}`, status: "closed", state: "completed", ...facts },
});
const { tasks } = new VaultModel([
  note("s-1", {
    project: "Tills, Inc",
    completedAt: day(10, 23),
    findings: [
      { id: "a", severity: "nit", status: "open", origin: "pr_gate", file: "src/pay.ts" },
      { id: "b", severity: "major", status: "verified", round: 2, actual: "Two Charges" },
    ],
  }),
  note("s-12", { project: "Café", completedAt: day(11, 0), labels: ["ui"] }, { state: "stale" }),
  { ...note("s-1", { title: "A copy" }), path: "Annals/s-1 copy.md" },
]);
const finding = { id: "c", severity: "HIGH", status: "open", origin: "review" };
const review = [{ finding, cites: { places: [] } }];
const findings = findingRows(tasks, new Map([["Plans/Review.md", review]]));

function ask(source: string) {
  const parsed = parseQuery(source, now, "Pacific/Chatham");
  if (parsed.kind === "mistyped") return { mistakes: parsed.mistakes, ids: "", hints: [] };
  const { rows, hints } =
    parsed.kind === "tasks" ? answer(parsed.query, tasks) : answer(parsed.query, findings);
  return { ids: rows.map((row: any) => row.finding?.id ?? row.id).join(" "), hints };
}

describe("a filter", () => {
  it.each([
    ["", "b c a"],
    ["severity: major", "b c"],
    ["severity: high\nstatus: open", "c"],
    ["status: not verified, waived", "c a"],
    ["origin: PR gate", "a"],
    ["origin: task\nsort: note\nlimit: 1", "b"],
    ["round: 2", "b"],
    ["file: pay.ts", "a"],
    ["text: two charges", "b"],
    ["note: plans/", "c"],
    ['project: "Tills, Inc"', "b a"],
    ["until: 2026-03-10", "b a"],
    ["show: tasks", "s-12 s-1"],
    ["show: tasks\nsort: oldest\nstatus: completed", "s-1 s-12"],
    ["show: tasks\ntask: shop/s-1", "s-1"],
    ["show: tasks\nsince: 2026-03-11", "s-12"],
    ["show: tasks\nsince: 9 days ago", "s-12"],
    ["show: tasks\nfindings: open", "s-1"],
    ["show: tasks\nkind: root\nnarrative: stale\nlabel: ui", "s-12"],
  ])("%j finds %s", (source, ids) => expect(ask(source)).toEqual({ ids, hints: [] }));

  it.each([
    "\uFEFF# mine\r\n  Show：Tasks \r\n\r\nPROJECT:\u00A0“café”",
    "project: [Cafe\u0301, 'Other']\nshow: tasks",
  ])("reads %j as it was meant", (source) => expect(ask(source).ids).toBe("s-12"));

  it.each([
    ["severty: major", 'Did you mean "severity"?'],
    ["severity: mjaor", 'Did you mean "major"?'],
    ["constructor: x", "Use one of: severity, status"],
    ["narrative: stale", 'write "show: tasks"'],
    ["show: task\nnarrative: stale", 'Did you mean "tasks"?'],
    ["status open", "a name and a colon"],
    ["status:", "has no value"],
    ["since: 2026-02-30", "is no date"],
    ["limit: 0", "whole number"],
    ["sort: note\nsort: newest", "stands twice"],
    ["text: ".padEnd(20_000, "a"), "10,000 characters"],
  ])("explains mistake %#", (source, words) => {
    expect(ask(source).mistakes).toMatchObject([{ message: expect.stringContaining(words) }]);
  });

  it("points out a value that is nearly one of the vault's, even when others match", () => {
    expect(ask("status: open, verifed").hints).toEqual([
      'No finding has the status "verifed". Did you mean "verified"?',
    ]);
    expect(ask("status: open, adressed").hints[0]).toContain('Did you mean "addressed"?');
    expect(ask("status: open, waived").hints).toEqual([]);
    expect(ask("status: waived").hints).toEqual(['No finding has the status "waived".']);
  });

  it("and its negation part the findings between them", () => {
    const name = fc.constantFrom("status", "text", "file", "project", "note", "task");
    const value = fc.oneof(
      fc.constantFrom("open", "s-1", "a"),
      fc.stringMatching(/^[a-z.*(]{1,4}$/),
    );
    fc.assert(
      fc.property(name, value, (name, value) => {
        const both = `${ask(`${name}: ${value}`).ids} ${ask(`${name}: not ${value}`).ids}`;
        expect(both.trim().split(" ").sort()).toEqual(["a", "b", "c"]);
      }),
    );
  });
});
