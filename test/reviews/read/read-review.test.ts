import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  maxReviewLength,
  readReview,
  recognizeReview,
} from "../../../src/reviews/read/read-review";
import { findingsOf } from "../../../src/reviews/review";
import { severityCounts } from "../../../src/tasks/finding";
import { issue, reviewText } from "../../support/reviewed-repository";
import { hasShared, sharedPath } from "../../support/shared";

const brief = (text: string) =>
  findingsOf(readReview(text)).map(({ id, severity, title }) => `${id} ${severity} ${title}`);
const signal = (json: object) => `<!-- jkz:verdict-json\n${JSON.stringify(json)}\n-->\n`;

describe("readReview", () => {
  it.each(["\n", "\r\n", "\r"])("gives the place of each part with line ends %j", (end) => {
    const text = `\uFEFF${reviewText("**NO-GO** for now", [issue("A1")])}`.replaceAll("\n", end);
    const { verdict, findings } = readReview(text);
    const at = (span: any) => text.slice(span.from, span.to);
    const [first] = findings as any;
    expect([at(verdict), verdict?.value]).toEqual(["NO-GO", "FAIL"]);
    expect(at(first.head)).toBe("### A1. Issue A1");
    expect(first.fields.map((field: any) => [field.name, at(field.value)])).toEqual([
      ["severity", "CRITICAL"],
      ["evidence", "`src/login.ts:2`: `row.legacy_id`"],
      ["fix", "Move the reader first."],
    ]);
    expect(at(first.citations[0])).toBe("`src/login.ts:2`");
    expect(first.citations[0]).toMatchObject({ line: 2, quote: "row.legacy_id" });
  });

  it.each([
    ["a heading's tag", "## Issues\n### 2. HIGH - `a.json` is stale", ["2 HIGH `a.json` is stale"]],
    [
      "a severity with a remark",
      "## Issues\n### D3 — **SHOULD-FIX (scope)** — Wide",
      ["D3 SHOULD-FIX Wide"],
    ],
    [
      "a severity's heading",
      "## 🔴 Critical\n### 1. Open gate\n## 🟢 Low\n### 2. Typo",
      ["1 Critical Open gate", "2 Low Typo"],
    ],
    [
      "a title that opens like an id",
      "| ID | Severity | Summary |\n|-|-|-|\n| C1 | LOW | FR-007 has no task |",
      ["C1 LOW FR-007 has no task"],
    ],
    [
      "a table of packages",
      "| ID | Package | Severity | Fixed In |\n|-|-|-|-|\n| Y-1 | latch | High | 2.1.0 |",
      ["Y-1 High latch"],
    ],
    ["a legend", "## Severity legend\n- **HIGH**: Must be fixed\n- **LOW**: Can wait", []],
    ["a number with a letter", "## Design\n### 1A. `[P1]` **A leak**", ["1A P1 A leak"]],
    ["a mild tag", "## Design\n### [Info] A typo", ["1 Info A typo"]],
    [
      "another scale",
      "## Design\n| Choice | Fit | Why |\n|-|-|-|\n| SQLite | High | It is small |",
      [],
    ],
    [
      "a list under a label",
      "**Critical:**\n- Open gate\n\n**Costs:**\n- A fine",
      ["1 Critical Open gate"],
    ],
    ["a plural", "## MAJORS\n### M1 — A leak", ["M1 MAJOR A leak"]],
    [
      "Chinese",
      "## 高优先级问题\n### 1. 门锁失效\n## 其他\n### 2. 钥匙丢失 [严重度: 关键]",
      ["1 high 门锁失效", "2 critical 钥匙丢失"],
    ],
    ["a closing tag", "## Issues\n### No retry (major)", ["1 major No retry"]],
    [
      "a section",
      "## Warnings (1)\n### W-1 · Slow\nText.\n## Later\n### F-1 · Idea",
      ["W-1 Warning Slow"],
    ],
    ["a section's list", "## High\n- No retry\n## Low\n- None.", ["1 High No retry"]],
    [
      "paragraphs",
      "## Defects\nD1. Gap — Severity: minor\nD2. Hole — Severity: **P1**",
      ["D1 minor Gap", "D2 P1 Hole"],
    ],
    [
      "items with fields",
      "## Issues\n1. **Gap**\n   - Severity: low\n2. **Hole**\n   - Severity: high",
      ["1 low **Gap**", "2 high **Hole**"],
    ],
    ["tagged items", "## Issues\n- **[HIGH]** Gap\n- **Low:** Hole", ["1 HIGH Gap", "2 Low Hole"]],
    ["a table", "| ID | Severity | Issue |\n|--|--|--|\n| D1 | nit | a \\| b |", ["D1 nit a | b"]],
    ["subheadings", "## Issues\n### Gap\n#### Severity\nHigh\n#### Fix\nClose it.", ["1 High Gap"]],
    [
      "a summary's repeat",
      `| ID | Severity | Title |\n|-|-|-|\n| A1 | critical | x |\n\n${issue("A1")}`,
      ["A1 CRITICAL Issue A1"],
    ],
    [
      "counts",
      "## Summary\n- **Critical:** 2\n- High: 0\n\n| Severity | Count |\n|-|-|\n| High | 2 |",
      [],
    ],
    ["resolved findings", `## Resolved\n${issue("A1")}`, []],
    ["fenced text", `\`\`\`\n${issue("A1")}\n\`\`\``, []],
    ["ordinary headings", "## High-level design\nText.\n## Notes\n- One\n### Note: later", []],
  ])("reads %s", (_name, body, expected) => {
    expect(brief(`Verdict: FAIL\n\n${body}\n`)).toEqual(expected);
  });

  it.each([
    ["**Verdict:** Sound in outline. Needs work on errors.", "FAIL"],
    ["## Summary\n> **PASS** -- nothing was found.", "PASS"],
    ["Gate: FAIL", "FAIL"],
    ["Decision: APPROVE", "PASS"],
  ])("reads the verdict of %j", (text, verdict) => {
    expect(readReview(`# Review\n\n${text}\n`).verdict?.value).toBe(verdict);
  });

  it("takes no verdict from a sub-check or an unfilled template", () => {
    const text = `### Check 1\nVerdict: PASS\n\n${reviewText("FAIL", [issue("A1")])}`;
    expect(readReview(text).verdict?.value).toBe("FAIL");
    expect(readReview(reviewText("PASS / FAIL", [issue("A1")])).verdict).toBeUndefined();
  });

  it("lets the last signal outside a fence win", () => {
    const text = `${signal({ verdict: "PASS" })}${signal({ verdict: "FAIL" })}\`\`\`\n${signal({ verdict: "PASS" })}\`\`\``;
    expect(readReview(text).verdict?.value).toBe("FAIL");
  });

  it("names the cause when a file is empty or coloured", () => {
    expect(() => readReview("")).toThrow(/empty/);
    expect(() => readReview(`Verdict: PASS\n\x1b[31m${issue("A1")}`)).toThrow(/Line 2 .* colour/);
  });

  it("reads a finding as addressed whatever follows its mark", () => {
    const text = reviewText("PASS", [issue("A1", { title: "Gap ✅ FIXED in step 2" })]);
    expect(findingsOf(readReview(text))).toMatchObject([{ title: "Gap", status: "addressed" }]);
  });

  it("names the line of a broken signal", () => {
    expect(() => readReview("Verdict: PASS\n<!-- jkz:verdict-json\n{oops\n-->")).toThrow(
      /line 2 is not valid JSON/,
    );
  });

  it.each([
    ["a plan", "# Plan\n## Steps\n1. Review the code\n- Priority: high"],
    ["a fixer's report", signal({ verdict: "FIXED" })],
    ["a task's note", "---\nannals_id: a/1\n---\nVerdict: PASS"],
    ["a text past the limit", "Verdict: PASS\n".padEnd(maxReviewLength + 1)],
  ])("does not take %s for a review", (_name, text) => {
    expect(recognizeReview(text).kind).toBe("other");
  });

  it("keeps findings in order, inside the text and with ids of their own", () => {
    const pieces = [
      issue("A1"),
      "## High",
      "- x",
      "",
      "```",
      "---",
      "D1. y — Severity: nit",
      "| Severity | Issue |\n|-|-|",
      "| low | z |",
      "#### Fix",
      "<!--",
      "-->",
    ];
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 25 }), (lines) => {
        const text = `Verdict: FAIL\n${lines.join("\n")}`;
        const { findings } = readReview(text);
        const edges = [...findings.flatMap(({ from, to }) => [from, to]), text.length];
        expect(edges).toEqual([...edges].sort((a, b) => a - b));
        expect(new Set(findings.map(({ finding }) => finding.id)).size).toBe(findings.length);
      }),
    );
  });
});

describe.skipIf(!hasShared)("public reviews", () => {
  it("gives each the verdict and severities of its index", () => {
    const index = JSON.parse(readFileSync(sharedPath("corpus/index.json"), "utf8"));
    const entries = (Object.values(index).flat() as any[]).filter((one) =>
      one.file?.startsWith("reviews/"),
    );
    expect(entries.length).toBeGreaterThan(0);
    for (const { file, expected } of entries) {
      const review = readReview(readFileSync(sharedPath("corpus", file), "utf8"));
      expect(
        {
          verdict: review.verdict?.value ?? null,
          stated: review.verdict?.word ?? null,
          findings: review.findings.length,
          severities: Object.fromEntries(severityCounts(findingsOf(review))),
        },
        file,
      ).toEqual(expected);
    }
  });
});
