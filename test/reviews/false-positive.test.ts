import { expect, it } from "vitest";
import { falsePositiveEdit, markFalsePositive } from "../../src/reviews/false-positive";
import { readReview } from "../../src/reviews/read/read-review";
import { findingsOf } from "../../src/reviews/review";
import { issue, reviewText } from "../support/reviewed-repository";

it.each([
  ["bulleted fields", [issue("A1"), issue("A2")].join("\n")],
  ["a closing fence", `### A1. HIGH: Gap\n**Fix:**\n\`\`\`\nx\n\`\`\`\n\n---\n${issue("A2")}`],
  ["paragraphs", "A1. Gap — Severity: high\nA2. Hole — Severity: high"],
  ["rows", "| ID | Severity | Issue |\n|-|-|-|\n| A1 | high | Gap |\n| A2 | high | Hole |"],
])("marks one finding among %s, by an insertion alone", (_name, body) => {
  const text = reviewText("FAIL", [body]).replaceAll("\n", "\r\n");
  const reason = "Step 4 | <b>covers</b> it";
  const edit = falsePositiveEdit(text, "a1", reason);
  const [first, second] = findingsOf(readReview(text));
  const marked = markFalsePositive(text, "a1", reason);
  expect(edit.from).toBe(edit.to);
  expect(marked).not.toMatch(/[^\r]\n|[^\\]<b>/);
  expect(findingsOf(readReview(marked))).toEqual([
    { ...first, status: "false positive", resolution: reason },
    second,
  ]);
});

it("refuses a blank reason, an unknown id and a second mark", () => {
  const text = reviewText("FAIL", [issue("A1")]);
  expect(() => markFalsePositive(text, "A1", " ")).toThrow(/needs a reason/);
  expect(() => markFalsePositive(text, "B7", "x")).toThrow(/Its findings are A1/);
  expect(() => markFalsePositive(markFalsePositive(text, "A1", "x"), "A1", "y")).toThrow(/already/);
});
