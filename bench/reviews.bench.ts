import { findingLinesIn } from "../src/reviews/read/finding-lines";
import { recognizeReview } from "../src/reviews/read/read-review";

const finding =
  "### A1. The column is read\n- **Severity:** HIGH\n- **Evidence:** `src/a.ts:2`: `row.id`\n- **Fix:** Move it.\n\n";
const inFinding = "### A1. x\n- **Severity:** HIGH\n- **Evidence:** ";

/** A lead, and what is repeated after it. */
const shapes: Record<string, [string, string]> = {
  headings: ["", finding],
  paragraphs: ["", "D1. a.ts:2 — Gap — Severity: minor\n"],
  rows: ["| ID | Severity | Issue |\n|-|-|-|\n", "| D1 | minor | Gap in a.ts:2 |\n"],
  "pasted lines": ["", "[F-00aa11bb] a.ts:2 (major) — one → two\n"],
  "one line of citations": [inFinding, "a.ts:1 "],
  "one line of spaces": [`${inFinding}—`, " "],
  "one line of brackets": [inFinding, "[a]("],
  "one line of backticks": [inFinding, "`"],
  "one line of labels": ["D1. x", " — Severity: a"],
  "one word": [inFinding, "a."],
};

const processorTime = (): number => process.cpuUsage().user / 1000;

const rows = Object.entries(shapes).map(([shape, [lead, unit]]) => {
  const times = [0.25, 1].map((megabytes) => {
    const text = `Verdict: FAIL\n\n${lead}${unit.repeat((megabytes * 1e6) / unit.length)}x`;
    const start = processorTime();
    recognizeReview(text);
    findingLinesIn(text);
    return Math.round(processorTime() - start);
  });
  return { shape, "250 KB (ms)": times[0], "1 MB (ms)": times[1] };
});
console.table(rows);
