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
    "Table of contents",
    "Risk assessment",
    "Quick wins",
    "Validated findings",
    "Fix before calling it done",
    "Issues & suggestions",
    "Closed accounts",
    "What I would like fixed",
    "Round 2 (comments addressed)",
    "Previous findings (1 of 2 fixed)",
    "Dismissed alerts",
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
      fc.constantFrom(
        "CRITICAL",
        "Critical",
        "High",
        "HIGH",
        "Blocker",
        "major",
        "P0",
        "Must-fix",
        "Important",
        "Serious",
        "P1",
        "Blocking",
      ),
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

describe("beside an approval", () => {
  const verdictOf = async (body: string) => {
    const text = `# Review\n\n${body}\n\n## Minor\n- A typo\n\n## Verdict\nAPPROVED\n`;
    return (await check(text, await withCode())).verdict;
  };
  const high = `### [High] ${what}\n${where}\n`;

  it.each([
    "Tidy overall. One blocker: the gate opens for any key.",
    "The typo is fixed. There is a major bug in the gate.",
    `You must fix ${where} first.`,
    `No tests, critical flaw at ${where}.`,
    "No blockers other than the gate at `src/login.ts:2`.",
    "src/login.ts:2: high: the gate opens",
    "![P1 Badge](badge.svg) The gate opens",
    "> [!danger] Blocker\n> The gate opens",
    "### The gate opens\n<!-- **High Severity** -->",
    '```json\n[{"level":"high","what":"The gate opens"}]\n```',
    "## H-01 The gate opens\nText\n## L-01 A long name\nText",
    `## Low\n- A long name\n  - Also, **major**: ${where}`,
    `## Low\n### A long name\nAnd ${where} is worse. <!-- annals:is high -->`,
    "## Blockers\nNone, except the gate.",
    "## Critical\n- None check is missing in the gate",
    "## Must fix\n- **[Medium]** The gate opens",
    "## Issues\n- **[P1/Medium]** The gate opens",
    ...["Medium → High", "~~Medium~~ High", "Medium (blocking)", "Not a nit. High"].map(
      (rating) => `### ${what}\n**Severity:** ${rating}`,
    ),
    `### [P0] ${what}\n**Severity:** Medium`,
    "### [High] Every key has the same salt (fixed string)\nText",
    ...[
      "**Status:** Fixed in 1 of 3 places",
      "**Status:** Fixed, then reverted",
      "**Status:** Addressed in a future change",
      "**Status:** False positive ruled out",
      "**Status:** Fixed\n\nUpdate: reopened.",
      "**Resolution:** Fixed size keys would avoid it.",
      "**Fix applied:** ❌",
      "**False positive:** No",
      "**False positive:** Unlikely, I saw it happen.",
    ].map((field) => high + field),
    `${high}**Status:** Fixed\n## Round 2\nThe rebase undid that, so it is open again.`,
    `${high}**Status:** Fixed\n## Findings of round 2\n- [High] ${what} again`,
    `${high}**Status:** Fixed\n## Summary\n| Severity | Issue | Status |\n|-|-|-|\n| High | The side gate opens for any key | Open |`,
    `### 1. [High] ${what}\nText\n## Earlier work\n| # | Severity | Issue | Status |\n|-|-|-|-|\n| 1 | High | Slow start | Fixed |`,
    `## Resolved\n- [Low] A long name\n\n**New:**\n\n- [High] ${what}`,
    `## Previous findings\n- [High] ${what}. Marked FIXED, but it still reproduces.`,
    "## Previous findings\n| Severity | Issue | Still present |\n|-|-|-|\n| High | The gate opens | ✅ |",
    `## False positives\n- The scanner is wrong.\n### Confirmed\n- [High] ${what}`,
    "## Critical\n- The gate opens at `src/login.ts:2`:\n  ```ts\n  refuse(key);\n  ```",
    '## Findings\n- **Critical:** `src/login.ts:2`: "anyone gets in"',
    '<!-- jkz:verdict-json {"verdict":"PASS","issues":[{"id":"A1","severity":"HIGH"}]} -->',
    "<details><summary>🔴 Critical (1)</summary>\n\nThe gate opens.\n\n</details>",
    "MUST_FIX src/login.ts:2 opens the gate",
    "```ts\nopen(key); // BLOCKER: no check\n```",
    "All blockers are resolved, apart from the one in the gate.",
    "- [ ] No critical issues: the gate opens",
    "## Non-blocking\n- A long name\n\n**But this one is must-fix**\n\n- The gate opens",
    "| Issue | Severity | Notes |\n|-|-|-|\n| The gate opens | Low | Raised to high, as it is public |",
    `## Resolved\n- High: ${what} (no, that was reverted)`,
    "Major (fixed): the slow start.\nMajor: the gate opens for any key.",
    "The gate opens for any key. I rate this P1.",
    "The gate opens, which I regard as a must-\nfix for this release.",
    `${where} opens for any key, which is a must-\nfix for this release.`,
    `## Since round 1\n- **[High]** The gate opens at ${where}`,
    "## Methodology and findings\nI read it all.\n- **High:** The gate opens",
    "The last blocker was fixed, but that brought a new one.",
    `${where} is a critical data-loss bug.`,
    ...["No issues fixed", "Some findings resolved", "Closed account issues"].map(
      (heading) => `## ${heading}\n- [High] ${what}`,
    ),
  ])("%j does not pass", async (body) => {
    expect(await verdictOf(body)).not.toBe("PASS");
  });

  it.each([
    "I found no critical or major issues.",
    "The critical path in `src/login.ts:2` makes one blocking call.",
    "A major version bump follows. The quality is high.",
    "The one blocker of round 1 is fixed.",
    "## Major\n- Nothing significant.",
    "## Findings\n| Severity | Issue |\n|-|-|\n| High | None |",
    "Ratings used:\n- **High:** stops a merge",
    `### ${what}\n**Severity:** High → Low`,
    `${high}**Status:** Fixed, no further action needed`,
    `${high}**False positive:** No caller can reproduce it, and it is still present on purpose.`,
    `## Critical issues (must fix) — all resolved\n- ${what}`,
    ...["**Major (fixed):**", "**Major** (fixed):", "**P1** — resolved."].map(
      (rating) => `## Findings\n- ${rating} ${what}`,
    ),
    "| Issue | Severity | Fixed? |\n|-|-|-|\n| The gate opens | High | Yes |",
  ])("%j passes", async (body) => {
    expect(await verdictOf(body)).toBe("PASS");
  });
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
    [
      "Verdict: FAIL\n\n## Findings\n### [CRITICAL] The gate opens\nFor any key.",
      /No line is cited/,
    ],
    [reviewText("Request changes", [low]), /no finding was read that says why/],
    [
      `---\ngaps:\n  - what: no lock\n    severity: blocker\n---\n${reviewText("PASS", [low])}`,
      /could block: line 4/,
    ],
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
