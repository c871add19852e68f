import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { answerQuestion, undoChange } from "../../src/audits/answer";
import { progressOf } from "../../src/audits/audit";
import { keyOf } from "../../src/audits/locate";
import { planAudit } from "../../src/audits/plan/plan";
import { readAudit } from "../../src/audits/read/read";
import { verdicts } from "../../src/audits/verdicts";
import { hasShared, sharedPath } from "../support/shared";

const read = (file: string) => readFileSync(sharedPath("corpus", file), "utf8");
const corpus = (): { file: string; expected: any }[] => JSON.parse(read("index.json")).audits;

describe.skipIf(!hasShared)("real audits", () => {
  it("give the counts in their index", () => {
    for (const { file, expected } of corpus()) {
      const { questions } = readAudit(read(file));
      const progress = progressOf(questions);
      const found = {
        questions: progress.total,
        answered: progress.answered,
        verdicts: progress.verdicts,
        struck: questions.filter((question) => question.struck).length,
        unlabelled_answers: questions.filter((question) => question.unlabelled).length,
      };
      expect.soft(found, file).toMatchObject({ struck: 0, unlabelled_answers: 0, ...expected });
      expect.soft(new Set(questions.map(({ id }) => id)).size, file).toBe(questions.length);
    }
  });

  it("take an answer to every question, change nothing else, and undo it", () => {
    for (const { file } of corpus()) {
      let audit = readAudit(read(file));
      audit.questions.forEach((_, at) => {
        const old = audit.questions[at]!;
        const verdict = verdicts[at % 5]!;
        const change = answerQuestion(audit, keyOf(old), { verdict, text: `Reason | ${at}.` });
        const where = `${file} ${old.id}`;
        expect(change.question.verdict, where).toBe(verdict);
        expect(change.question.reason, where).toContain(old.reason);
        expect(change.question.reason, where).toContain(`Reason | ${at}.`);
        for (const { from, to } of change.edits) {
          expect(from >= old.from && to <= old.to, where).toBe(true);
          const isTag = old.tags.some((tag) => tag.from === from && tag.to === to);
          expect(isTag || /^(?:\*unknown\*)?$/.test(audit.text.slice(from, to)), where).toBe(true);
        }
        expect(undoChange(change.audit, change.undo).audit.text === audit.text, where).toBe(true);
        audit = change.audit;
      });
      expect(progressOf(audit.questions).decided).toBe(audit.questions.length);
      const plan = planAudit(audit, { source: "questions.md", name: "x", today: "2026-03-01" });
      expect(plan, file).toMatchObject({ kind: "planned", problems: [] });
    }
  });
});
