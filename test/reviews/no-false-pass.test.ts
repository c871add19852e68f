import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { openRepository } from "../../src/node/repository";
import { checkReview } from "../../src/reviews/evidence/check-review";
import { labelLine } from "../../src/reviews/label";
import { readReview } from "../../src/reviews/read/read-review";
import { issue, reviewedRepository, reviewText } from "../support/reviewed-repository";

const check = (text: string, source = {}) => checkReview(readReview(text), source);
const withCode = async () => ({ repository: await openRepository(reviewedRepository().root) });

const headings = [
  ...["Issues Found", "Findings", "Details", "Summary", "Recommendations", "Next steps", "Notes"],
  ...["Previous findings", "Strengths", "Methodology", "TL;DR", "Low", "Nits", "Befunde", "问题"],
  ...[
    "Key findings",
    "Non-blocking",
    "Optional",
    "Suggested changes",
    "Likelihood",
    "Severity",
    "Future work",
    "Test plan",
  ],
];
const numbers = ["", "1. ", "12) ", "A1. ", "SEC-004: ", "Issue 3: ", "#2 ", "2.1 ", "1️⃣ ", "一、"];
const what = "The gate opens for any key";
const where = "`src/login.ts:2`: `row.legacy_id`";
const layouts: ((number: string, severity: string) => string)[] = [
  (n, s) => `### ${n}${what}\n- **Severity:** ${s}\n- **Evidence:** ${where}`,
  (n, s) => `### ${n}${s} - ${what}\n${where}`,
  (n, s) => `### ${n}${what} (${s})\n${where}`,
  (n, s) => `### ${n}**${s} (scope)** — ${what}\n${where}`,
  (n, s) => `### 🔴 ${s}\n\n#### ${n}${what}\n${where}`,
  (n, s) => `### ${s} issues\n\n- ${n}${what}, ${where}`,
  (n, s) => `### ${s}\n\n${n}${what}, ${where}`,
  (n, s) => `**${s}:**\n\nIn the login:\n\n- ${n}${what}, ${where}`,
  (n, s) => `**${s}:**\n\n- ${n}${what}, ${where}`,
  (n, s) => `- ${n}**[${s}]** ${what}, ${where}`,
  (n, s) => `**${n}${what}**\nSeverity: ${s}\n${where}`,
  (n, s) => `${n}${what} — Severity: ${s} — Evidence: ${where}`,
  (n, s) => `| # | Issue | Severity | Where |\n|-|-|-|-|\n| ${n} | ${what} | ${s} | ${where} |`,
  (n, s) => `### ${s} — fix before the release\n\n1. **${n}${what}**, ${where}`,
  (n, s) => `- **${s}**\n  - ${n}${what}, ${where}`,
  (n, s) => `### ${s} issue\n\n${n}${what}, ${where}`,
  (n, s) => `### ${n}${what}\n\n| Field | Value |\n|-|-|\n| Severity | ${s} |\n\n${where}`,
  (n, s) => `### ${n}${what}\n**File:** ${where} | **Severity:** ${s}`,
  (n, s) => `| Risk | Severity | Likelihood |\n|-|-|-|\n| ${n}${what}, ${where} | ${s} | Low |`,
  (n, s) => `**A long name** (low)\n\n${s}: ${n}${what}, ${where}`,
  (n, s) => `> [!danger] ${n}${what}\n> **Severity:** ${s}\n> ${where}`,
  (n, s) => `<details><summary>${n}${s}: ${what}</summary>\n\n${where}\n\n</details>`,
  (n, s) => `\`\`\`\n${n}${what}\nSeverity: ${s}\n${where}\n\`\`\``,
];

it("lets no heading, numbering or layout turn a blocking review into a PASS", async () => {
  const source = await withCode();
  const harmless = `## Minor\n\n${issue("Z9", { Severity: "LOW", title: "A typo" })}`;
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...headings),
      fc.constantFrom(...numbers),
      fc.constantFrom(...layouts),
      fc.constantFrom("CRITICAL", "Critical", "High", "HIGH", "Blocker", "major", "P0"),
      fc.constantFrom("", "Verdict: PASS", "Verdict: FAIL"),
      fc.boolean(),
      async (heading, number, layout, severity, verdict, isFirst) => {
        const parts = [`## ${heading}\n\n${layout(number, severity)}`, harmless];
        const text = `# Review\n\n${verdict}\n\n${(isFirst ? parts : parts.reverse()).join("\n\n")}\n`;
        expect((await check(text, source)).verdict, text).not.toBe("PASS");
      },
    ),
    { seed: 11, numRuns: 1500 },
  );
});

describe("an open CRITICAL blocks", () => {
  it.each([
    "Previous findings still open",
    "Unresolved from previous round",
    "Partially resolved",
    "Fixed incorrectly",
  ])("under %j", async (heading) => {
    expect((await check(`Verdict: FAIL\n\n## ${heading}\n${issue("A1")}`)).verdict).toBe("FAIL");
  });

  it.each([{ Status: "Fixed partially, still open" }, { Status: "Fixed? No" }, { "Fixed?": "No" }])(
    "with %j",
    async (fields) => {
      expect((await check(reviewText("FAIL", [issue("A1", fields)]))).verdict).toBe("FAIL");
    },
  );

  it.each([
    "`Order.refund` calls `bank.pay(order.total)` at `src/login.ts:2`",
    "`src/login.ts:2` `Order.refund` calls `bank.pay(order.total)`",
    "`src/login.ts:2` (`Order.refund`)",
    "`src/login.ts:2`: `docs/other.md`",
  ])("when it cites %s", async (Evidence) => {
    const text = reviewText("FAIL", [issue("A1", { Evidence })]);
    expect((await check(text, await withCode())).verdict).toBe("FAIL");
  });
});

describe("UNDECIDED", () => {
  const low = issue("A2", { Severity: "LOW" });
  const gone = (id: string) => issue(id, { Evidence: `\`lib/${id}.py:3\`: \`x = 1\`` });

  it.each([
    [reviewText("PASS", [low, "### A3. The gate opens\nFor any key."]), /could block: line 10/],
    [`Critical: 2\n\n${reviewText("PASS", [low])}`, /could block: line 1/],
    [reviewText("FAIL", [gone("A1"), gone("A2"), gone("A3")]), /wrong repository/],
    [reviewText("FAIL", []), /no finding was read/],
    [reviewText("PASS", [issue("A1", { Severity: "spicy" })]), /severity of A1/],
    [reviewText("Request changes", [issue("A1", { Evidence: "Plain." })]), /No line is cited/],
  ])("is the verdict of %j", async (text, reason) => {
    const { verdict, reasons } = await check(text, await withCode());
    expect([verdict, reasons.join()]).toEqual(["UNDECIDED", expect.stringMatching(reason)]);
  });

  it("is the verdict when a cited line cannot be looked up", async () => {
    const text = reviewText("FAIL", [issue("A1", { Evidence: "`src/login.ts:2`" })]);
    expect(await check(text)).toMatchObject({
      verdict: "UNDECIDED",
      findings: [{ finding: { severity: "CRITICAL" } }],
    });
  });

  it.each([
    ["high", "FAIL"],
    ["low", "PASS"],
    ["no finding", "PASS"],
  ] as const)("ends once a person calls the line %j", async (label, verdict) => {
    const text = reviewText("PASS", [low, "### A3. The gate opens\nFor any key."]);
    const labelled = labelLine(text, 10, label);
    expect(labelled.replace(/ <!--.*-->/, "")).toBe(text);
    expect((await check(labelled)).verdict).toBe(verdict);
    expect(() => labelLine(text, 2, label)).toThrow("Those are 10.");
  });
});

it("says why a stated FAIL passes, with the text that was looked for", async () => {
  const text = reviewText("FAIL", [issue("A1", { Evidence: "`src/login.ts:2`: `invented`" })]);
  expect(await check(text, await withCode())).toMatchObject({
    verdict: "PASS",
    reasons: [
      "It states FAIL, but A1 was lowered, because src/login.ts:2 does not contain “invented”.",
    ],
  });
});
