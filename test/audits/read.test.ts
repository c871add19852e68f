import { describe, expect, it } from "vitest";
import { isAudit } from "../../src/audits/audit";
import { checkAudit, fixesOf } from "../../src/audits/check";
import { maxAuditSize } from "../../src/audits/limits";
import { readAudit } from "../../src/audits/read/read";
import { referencesOf } from "../../src/audits/references";
import { applyEdits } from "../../src/markdown/edits";
import { sample } from "./sample";

const brief = (text: string) =>
  readAudit(text).questions.map((q) => `${q.id}|${q.title}|${q.verdict ?? q.answered}`);

describe("reading an audit", () => {
  it.each([
    ["### Q1. Why?\n**Answer: [APPROVED]**", ["Q1|Why?|approved improvement"]],
    ["### **Q1\\. Why?**\n\nAnswer: \\[BUG\\] yes", ["Q1|Why?|bug"]],
    ["\x1b[1m### Q1.\u00A0Why\u00A0so?\x1b[0m\nA: bug", ["Q1|Why so?|bug"]],
    ["**Q1. Why?**\n> RESPOSTA: adiado", ["Q1|Why?|deferred"]],
    ["## A-01: Why?\n### Answer\nwontfix", ["A-01|Why?|out-of-scope"]],
    ["## 1. Mail\n### 7. Twice\nFinding: `verified` — `bug`", ["7|Twice|bug"]],
    ["## A\n1. Why?\n## B\n1. How?\n   - A: later", ["1.1|Why?|false", "2.1|How?|deferred"]],
    ["- **Q1.** Why?\n  - Answer: no", ["Q1|Why?|true"]],
    ["# | Question | Answer\n-|-|-\n".replace("#", "ID") + "4 | Why? | bug", ["4|Why?|bug"]],
    ["### Q1. Why? [BUG]\n```\n### Q2. No\n```\n<!--\n### Q3. No\n-->", ["Q1|Why?|bug"]],
    [
      "### Q1. Why?\n- **Code:** ```js\n  x\n  ```\n### Q2. How?",
      ["Q1|Why?|false", "Q2|How?|false"],
    ],
    ["- [Q1. Why?](#q1)\n### Q1. Why?\nText\n#### Q1a. And?", ["Q1|Why?|false"]],
    ["### Q1. Why?\n- A: this\n- B: that\n- Status: bug", ["Q1|Why?|false"]],
    ["### Q1. Why?\n- Finding: it leaks\n- Answer: _TBD_", ["Q1|Why?|false"]],
    ["### Q1. Why?\nAnswer: Later releases have a bug", ["Q1|Why?|true"]],
    [
      "### Q1. Why?\n**Answer:**\n> \n### Q2. How?\nAnswer: <!-- here -->",
      ["Q1|Why?|false", "Q2|How?|false"],
    ],
  ])("reads %j", (text, expected) => {
    expect(brief(text)).toEqual(expected);
    expect(brief(`\uFEFF${text.replaceAll("\n", "  \r\n")}`)).toEqual(expected);
  });

  it("gives the places of ids, fields and file references", () => {
    const audit = readAudit(`\uFEFF${sample.replaceAll("\n", "\r\n")}`);
    const [first, second] = audit.questions;
    const spans = [first!.idSpan, second!.answer!.value, ...referencesOf(audit, first!)];
    expect(spans.map((span) => audit.text.slice(span!.from, span!.to))).toEqual([
      "Q1",
      "Yes, good idea",
      "src/stock.ts:2",
    ]);
    expect(first!.line).toBe(9);
  });

  it.each(["Dockerfile", ".gitignore", "src/my lib/util.ts", "src/préço.py", "app/$slug.tsx"])(
    "reads a citation of %s",
    (path) => {
      const audit = readAudit(`### Q1. Why?\n- **Where:** \`${path}:2\``);
      expect(referencesOf(audit, audit.questions[0]!)).toMatchObject([{ path, line: 2 }]);
    },
  );

  it("knows an audit by name or properties, and refuses one past the limit", () => {
    expect([
      isAudit("a/QUESTIONS.md"),
      isAudit("a.md", { audit_mode: "x" }),
      isAudit("a.md"),
    ]).toEqual([true, true, false]);
    expect(() => readAudit("x".repeat(maxAuditSize + 1))).toThrow("16 MB");
  });
});

describe("checking an audit", () => {
  it("checks the counts against the body, and fixes them and duplicate ids alone", () => {
    const wrong = sample.replace("answered_count: 1", "answered_count: 3").replace("Q3", "Q2");
    const problems = checkAudit(readAudit(wrong));
    expect(problems.map(({ code, line }) => `${line} ${code}`)).toEqual([
      "3 few-questions",
      "4 count",
      "16 no-verdict",
      "20 duplicate-id",
    ]);
    expect(applyEdits(wrong, fixesOf(problems))).toBe(sample);
  });

  it("reports a fence that hides questions", () => {
    const problems = checkAudit(readAudit("### Q1. A\n```\n### Q2. B"));
    expect(problems).toMatchObject([{ code: "unclosed", severity: "error", line: 2 }]);
  });
});
