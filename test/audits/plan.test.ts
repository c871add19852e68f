import { describe, expect, it } from "vitest";
import { checkPlan } from "../../src/audits/plan/check";
import { planAudit } from "../../src/audits/plan/plan";
import { readAudit } from "../../src/audits/read/read";
import { answered, lostWords, sample } from "./sample";

const options = { source: "questions.md", name: "shop", today: "2026-03-01" };
const finished = () => {
  const one = answered(sample, "Q1", { verdict: "bug", text: "Lock it." });
  return answered(answered(one, "Q2", { verdict: "deferred" }), "Q3", {
    verdict: "approved improvement",
  });
};

function planOf(audit: string, existing?: string) {
  const outcome = planAudit(readAudit(audit), { ...options, existing });
  if (outcome.kind !== "planned") throw new Error("The audit is unfinished.");
  expect(outcome.problems).toEqual([]);
  return outcome.text;
}

describe("the plan", () => {
  it("is refused while a question is open, whatever the counts say", () => {
    const outcome = planAudit(readAudit(sample.replace("count: 1", "count: 3")), options);
    expect(outcome).toMatchObject({
      kind: "unfinished",
      open: [{ id: "Q1" }, { id: "Q2" }, { id: "Q3" }],
    });
  });

  it("has packages for bugs and improvements, and lists what is deferred", async () => {
    await expect(planOf(finished())).toMatchFileSnapshot("plan.golden.txt");
  });

  it("keeps edits and package numbers when verdicts change", () => {
    const edited = planOf(finished())
      .replace("Lock it.", "Lock the row.\n\nKim starts Monday.")
      .replace("status: draft", "status: agreed");
    expect(planOf(finished(), edited)).toBe(edited);
    const changed = answered(answered(finished(), "Q1", { verdict: "out-of-scope" }), "Q2", {
      verdict: "bug",
    });
    const plan = planOf(changed, edited);
    expect(lostWords("Lock the row. Kim starts Monday. agreed", plan)).toEqual([]);
    expect(plan).toMatch(
      /WP01: Stock.*\n\nNo longer planned[^]*WP02: Receipts[^]*WP03: Refunds.*\n\nBug[^]*Open Questions\n\nNone\./,
    );
    expect(plan).toContain("| --- |\n| Bugs | WP03 | Orders");
    expect(planOf(finished(), plan).match(/### WP\d+|No longer/g)).toEqual([
      "### WP01",
      "### WP02",
    ]);
  });

  it("drops an untouched package, and never takes over a file that it did not write", () => {
    const plan = planOf(
      answered(finished(), "Q3", { verdict: "intended behavior" }),
      planOf(finished()),
    );
    expect(plan).not.toMatch(/WP02|Receipts/);
    expect(() => planOf(finished(), "My own plan")).toThrow("Move it away");
    expect(checkPlan(plan.replace("## Decomposition", "## Parts"))).toMatchObject([
      { severity: "error" },
    ]);
  });
});
