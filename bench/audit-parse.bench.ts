import { EditorState, RangeSet, RangeValue, StateField } from "@codemirror/state";
import { answerQuestion } from "../src/audits/answer";
import { checkAudit } from "../src/audits/check";
import { keyOf } from "../src/audits/locate";
import { readAudit } from "../src/audits/read/read";

function auditOf(size: number) {
  const questions = Array.from(
    { length: size },
    (_, at) => `${at % 20 ? "" : `## Theme ${at / 20}\n\n`}### Q${at + 1}. Job ${at} can run twice
- **Where:** \`src/jobs/job-${at}.ts:41\`
- **Why this matters:** ${"A second run repeats the work of the first. ".repeat(5)}
- **Question:** Should a run hold a lock until it ends?
- **Answer:**${at % 2 ? " bug — Hold one." : ""}
`,
  );
  return `---\nquestion_count: ${size}\nanswered_count: ${size / 2}\n---\n${questions.join("\n")}`;
}

function timed(runs: number, share: number, work: () => unknown) {
  const times = Array.from({ length: runs }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return Number(times.sort((a, b) => a - b)[Math.floor(runs * share)]!.toFixed(2));
}

class Mark extends RangeValue {}

/** What an editor does on a keystroke: it moves the spans, and reads again when idle. */
function keystroke(text: string) {
  const spans = readAudit(text).questions.flatMap((question) => [
    question.head,
    ...question.fields,
  ]);
  const marks = StateField.define({
    create: () => RangeSet.of(spans.map(({ from, to }) => new Mark().range(from, to))),
    update: (set, transaction) => set.map(transaction.changes),
  });
  let state = EditorState.create({ doc: text, extensions: marks });
  return () => (state = state.update({ changes: { from: text.length >> 1, insert: "x" } }).state);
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
      "moving spans, p95 ms": timed(300, 0.95, keystroke(text)),
    };
  }),
);
