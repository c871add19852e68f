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
      /WP01: Stock.*\n\nNo longer planned[^]*WP02: Receipts[^]*WP03: Refunds.*\n\nBug/,
    );
    expect(plan).not.toContain("Open Questions");
    expect(plan).toContain("| --- |\n| Bugs | WP03 | Orders");
    expect(planOf(finished(), plan).match(/### WP\d+|No longer/g)).toEqual([
      "### WP01",
      "### WP02",
    ]);
  });

  it("plans what has a verdict and lists the rest, until that has one too", () => {
    const some = answered(sample, "Q1", { verdict: "bug" });
    const outcome = planAudit(readAudit(some), { ...options, partial: true });
    if (outcome.kind !== "planned") throw new Error("It was refused.");
    expect(outcome.problems).toEqual([]);
    expect(outcome.text).toMatch(/### WP01[^]*## Not Yet Decided\n\n- \[ \] \[Q2.*\n- \[ \] \[Q3/);
    expect(planOf(finished(), outcome.text)).not.toMatch(/Not Yet Decided|\[ \] \[Q3/i);
  });

  describe("of packages in one file", () => {
    const auditOf = (...verdicts: string[]) =>
      verdicts
        .map(
          (verdict, at) =>
            `### Q${at + 1}. Fault ${"abc"[at]}\n- Where: \`src/a.ts:1\`\n- Answer: ${verdict}\n`,
        )
        .join("\n");
    const rows = (plan: string) => plan.match(/^\| (?!Phase|-).*/gm);

    it("does not call them parallel", () => {
      expect(rows(planOf(auditOf("bug")))).toEqual(["| Bugs | WP01 | General | -- | Yes |"]);
      expect(rows(planOf(auditOf("bug", "improvement")))?.join()).toMatch(
        /^(?:[^,]*No: WP01 and WP02 touch `src\/a.ts` \|,?){2}$/,
      );
    });

    it("takes a line away from the right one", () => {
      const plan = planOf(auditOf("bug", "intended"), planOf(auditOf("bug", "bug")));
      expect(plan).toMatch(/WP01: Fault a\n\nBug.*\n\n- \*\*Where.*\n\n<!--/);
    });

    it("keeps what is struck, highlighted or filled in, in one row", () => {
      const edited = planOf(auditOf("bug", "bug"))
        .replace("| WP01, WP02 | General | -- |", "| ~~WP01~~, WP02 | General | the bank's reply |")
        .replace(": Q1, Q2", ": ==Q1==, Q2")
        .replace("### WP01: Fault a", "### ~~WP01: Fault a~~");
      const plan = planOf(auditOf("bug", "deferred", "bug"), edited);
      expect(rows(plan)).toEqual([
        "| Bugs | ~~WP01~~, WP03 | General | the bank's reply | No: WP01 and WP03 touch `src/a.ts` |",
      ]);
      expect(plan.match(/^1\. .*/gm)).toEqual(["1. **General**: ==Q1==, Q3"]);
      expect(planOf(auditOf("intended", "bug"), edited.replace("==Q1==", "Q1"))).toContain(
        "### ~~WP01: Fault a~~",
      );
    });

    it("keeps a mark in a row that is otherwise as it was written", () => {
      const edited = planOf(auditOf("bug")).replace("| WP01 |", "| ~~WP01~~ |");
      expect(rows(planOf(auditOf("bug", "bug"), edited))?.join()).toMatch(
        /^\| Bugs \| ~~WP01~~, WP02 [^,]*$/,
      );
    });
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
