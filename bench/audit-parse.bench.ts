import { answerQuestion } from "../src/audits/answer";
import { checkAudit } from "../src/audits/check";
import { keyOf } from "../src/audits/locate";
import { readAudit } from "../src/audits/read/read";
import { auditOf } from "../test/support/large-audit";

function timed(runs: number, share: number, work: () => unknown) {
  const times = Array.from({ length: runs }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return Number(times.sort((a, b) => a - b)[Math.floor(runs * share)]!.toFixed(2));
}

console.table(
  [100, 1000, 10_000].map((size) => {
    const text = auditOf(size);
    const audit = readAudit(text);
    const key = keyOf(audit.questions[size / 2]!);
    return {
      questions: size,
      KB: Math.round(text.length / 1000),
      "read, ms": timed(9, 0.5, () => readAudit(text)),
      "check, ms": timed(9, 0.5, () => checkAudit(audit)),
      "answer, ms": timed(3, 0.5, () => answerQuestion(audit, key, { verdict: "bug" })),
    };
  }),
);
