import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { answerQuestion, undoChange } from "../../src/audits/answer";
import { keyOf } from "../../src/audits/locate";
import { readAudit } from "../../src/audits/read/read";
import { promptOf, startSession, stepSession, type Action } from "../../src/audits/session";
import { applyEdits } from "../../src/markdown/edits";
import { answered, lostWords, sample } from "./sample";

const bug = { verdict: "bug" } as const;

describe("answering", () => {
  it("writes the answer and the count, and nothing else", () => {
    expect(answered(sample, "q01", { ...bug, text: "Lock it." })).toBe(
      sample
        .replace("**Answer:**\n", "**Answer:** bug — Lock it.\n")
        .replace("count: 1", "count: 2"),
    );
  });

  it.each([
    ["### Q1. A\nAnswer: Yes", "### Q1. A\nAnswer: bug — Yes"],
    ["### Q1. A\nAnswer: [LATER] soon", "### Q1. A\nAnswer: [BUG] soon"],
    ["### Q1. A\nAnswer: TBD <!-- ask -->", "### Q1. A\nAnswer: bug <!-- ask -->"],
    ["### Q1. A `deferred`", "### Q1. A `bug`"],
    ["### Q1. A\r\n* **Where**: x\r\n", "### Q1. A\r\n* **Where**: x\r\n* **Answer**: bug\r\n"],
    ["### Q1. A\n**Question.** B?\n---", "### Q1. A\n**Question.** B?\n\n**Answer.** bug\n\n---"],
    ["1. Why? No idea", "1. Why? No idea\n   - **Answer:** bug"],
    ["| Question |\n|-|\n| Why? |", "| Question | Answer |\n|-| --- |\n| Why? | bug |"],
  ])("keeps the style and words of %j", (before, after) => {
    expect(answered(before, "Q1", bug)).toBe(after);
  });

  it("marks an answer that would make its question the only one", () => {
    const text = "# Open questions\n## The gate\nIt rusts.\n## The shed\nIt leans.\n";
    const audit = readAudit(text);
    const change = answerQuestion(audit, keyOf(audit.questions[0]!), { ...bug, text: "Oil it." });
    expect(change.audit.text).toBe(
      text.replace("rusts.", "rusts.\n\n- **Answer:** bug — Oil it. <!-- added -->"),
    );
    expect(change.audit.questions).toMatchObject([{ reason: "Oil it." }, { title: "The shed" }]);
    expect(undoChange(change.audit, change.undo).audit.text).toBe(text);
    const again = answered(change.audit.text, "Q1", { verdict: "deferred", text: "In May." });
    expect(readAudit(again).questions).toMatchObject([{ verdict: "deferred" }, { verdict: null }]);
  });

  it("writes no answer below an unread item, where it would look like that one's", () => {
    const text = "- Keep the gate?\n- The shed leans\n- Paint it?\n";
    expect(() => answered(text, "Q1", bug)).toThrow("say whether line 2 is a question");
    const said = text.replace("leans", "leans <!-- question -->");
    expect(answered(said, "Q1", bug)).toContain("gate?\n  - **Answer:** bug\n");
  });

  it("follows a question that was renumbered, and refuses one that changed", () => {
    const key = keyOf(readAudit(sample).questions[0]!);
    const moved = sample.replace("### Q1.", "### Q1. New\n\n### Q9.");
    expect(answerQuestion(readAudit(moved), key, bug).question.id).toBe("Q9");
    expect(() => answerQuestion(readAudit(sample.replace("Stock", "Cash")), key, bug)).toThrow(
      "reworded",
    );
    expect(() => answerQuestion(readAudit(answered(sample, "Q1", bug)), key, bug)).toThrow(
      "changed meanwhile",
    );
  });

  it("keeps any reason whole, as edits that can be undone", () => {
    const piece = fc.constantFrom(
      "word",
      "\n",
      "\n\n",
      "### Q8. x",
      "---",
      "```",
      "- **Where:** y",
      "|",
      " ",
      "1. z?",
    );
    const texts = [sample, "### Q1. A\n\n**Answer:**\n\n### Q2. B\n", "1. Why?\n2. How?\n"];
    fc.assert(
      fc.property(fc.constantFrom(...texts), fc.nat(1), fc.array(piece), (text, at, pieces) => {
        const audit = readAudit(text);
        const reason = `So ${pieces.join(" ")}`;
        const change = answerQuestion(audit, keyOf(audit.questions[at]!), { ...bug, text: reason });
        expect(applyEdits(text, change.edits)).toBe(change.audit.text);
        expect(lostWords(reason, change.question.reason)).toEqual([]);
        expect(undoChange(change.audit, change.undo).audit.text).toBe(text);
      }),
    );
  });
});

describe("the verdict session", () => {
  function after(...actions: Action[]) {
    const audit = readAudit(sample);
    const start = { session: startSession(audit), audit };
    const step = actions.reduce(
      (last, action) => stepSession(last.session, last.audit, action),
      start,
    );
    return { ...step, prompt: promptOf(step.session, step.audit) };
  }
  const verdict = { kind: "verdict", ...bug } as const;

  it("moves on to a free-text answer and suggests its verdict", () => {
    expect(after(verdict).prompt).toMatchObject({
      position: 2,
      suggestion: { verdict: "approved improvement" },
    });
  });

  it("skips, goes back and undoes", () => {
    expect(after({ kind: "skip" }, { kind: "skip" }, { kind: "back" }).prompt?.position).toBe(2);
    const undone = after(
      verdict,
      verdict,
      verdict,
      { kind: "undo" },
      { kind: "undo" },
      { kind: "undo" },
    );
    expect([undone.audit.text, undone.prompt?.position]).toEqual([sample, 1]);
  });

  it("keeps a detour as text under the same, still unanswered question", () => {
    const research = { title: "Asked", text: "### Q7. No\n- **Answer:** bug\n<% run %>" };
    const { prompt, audit } = after({ kind: "detour", research }, { kind: "keep" });
    expect(prompt?.question).toMatchObject({ id: "Q1", answered: false });
    expect(audit.text).toContain("Q7. No");
    expect(audit.text).not.toContain("<%");
  });
});
