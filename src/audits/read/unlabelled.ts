import type { Span } from "../../markdown/edits";
import { fieldOf, type Question } from "../audit";
import { leavesOpen } from "../labels";
import { fieldAt, isBulleted } from "./fields";
import { questionMark } from "./ids";
import { saysSettled } from "./parts";
import { indentOf, type AuditLine } from "./scan";

const bullet = /^\s*(?:[-*+]|\d+[.)])\s+/;
const endsAsking = /[?？][\s*_)"”]*$/;

/** Replies that no label marks: after the question mark, nested below it, or as a paragraph. */
export function findUnlabelled(
  text: string,
  question: Question,
  body: readonly AuditLine[],
): Question["unlabelled"] {
  const asked = fieldOf(question, "Question");
  const until = question.answer?.from ?? question.to;
  const from = asked && asked.from < until ? asked.from : question.head.to;
  const lines = body.filter(
    (line) => line.from >= from && line.from < until && line.kind !== "rule",
  );
  const nested = nestedReplies(lines);
  const spans = [
    ...(question.shape === "item" ? afterQuestionMark(text, question.head) : []),
    ...(nested.length > 0 ? nested : closingParagraphs(question, lines)),
  ];
  if (spans.length === 0) spans.push(...otherReplies(text, question, lines));
  // A reply below an empty label may open with bold words, and so look like the next field.
  const next = question.fields.find((field) => field.from > until);
  if (
    next &&
    !next.name &&
    !isBulleted(next) &&
    !/^(?:status|owner|date|priority)$/i.test(next.label)
  )
    spans.push({ from: next.from, to: next.to });
  const words = spans.map((span) => text.slice(span.from, span.to).trim()).join("\n");
  return leavesOpen(words) ? undefined : { text: words, spans };
}

/** What says that a question is settled: its status, a tick, its title or the heading above it. */
export function findSettled(
  question: Question,
  head: AuditLine,
  isInSettledPart: boolean,
): Span | undefined {
  const status = question.fields.find(
    ({ label, text }) => /^(?:status|state|estado)$/i.test(label) && saysSettled(text.slice(0, 40)),
  );
  // In a sentence, "closed" is only a word.
  const title = question.table ? question.title : head.text;
  const remarks = title.match(/[[(][^[\]()]{1,40}[\])]|\b[A-Z]{6,8}\b|[✅✔]/g) ?? [];
  const isMarked = /^\s*(?:[-*+]|\d+\.) \[x\]/i.test(head.text) || saysSettled(remarks.join());
  return status?.value ?? (isMarked || isInSettledPart ? question.head : undefined);
}

const replyLabel =
  /answer|decision|decided|resol(?:ved|ution)|respon[sd]|repl(?:y|ied)|outcome|conclusion|chosen|choice|confirmed/i;
const askersLabel =
  /propos|suggest|recommend|default|need|require|option|possible|if |to |how |why /i;

/** A ticked option, a field that may mean "Answer", or words behind or below a question mark. */
function otherReplies(text: string, question: Question, lines: readonly AuditLine[]): Span[] {
  const prose = lines.filter(({ kind }) => kind === "text");
  const ticked = prose.filter((line) => /^\s*[-*+] \[x\]/i.test(line.text));
  const labelled = prose.filter((line) => {
    const label = /^[\s>*_-]{0,12}([^:：.?]{1,40})[:：]\W{0,4}\w/.exec(line.text)?.[1] ?? "";
    return replyLabel.test(label) && !askersLabel.test(label) && !fieldAt(line)?.name;
  });
  const marked = [
    ...ticked,
    ...labelled,
    ...prose.filter((line) => /^[\s*-]{0,8}(?:→|=>|->|- >)/.test(line.text)),
  ];
  if (marked.length > 0)
    return marked.map(({ from, to }) => ({ from, to })).sort((a, b) => a.from - b.from);
  const behind = prose.flatMap((line) =>
    bullet.test(line.text) && !fieldAt(line) ? afterQuestionMark(text, line) : [],
  );
  if (behind.length > 0) return behind;
  const asked = text.slice(question.head.from, question.head.to);
  const isProse = question.fields.length === 0 && endsAsking.test(asked.slice(-12));
  const below = prose.filter((line) => !/^\s*>/.test(line.text) || prose.length === 1);
  const onlyTells =
    !below.some((line) => questionMark.test(line.text)) && !bullet.test(below[0]?.text ?? "- ");
  return isProse && onlyTells ? below.map(({ from, to }) => ({ from, to })) : [];
}

function afterQuestionMark(text: string, head: Span): Span[] {
  const line = text.slice(head.from, head.to);
  const mark = [...line.matchAll(/\?[*_)"”~]*(?:\s+|$)/g)].at(-1);
  const from = mark ? mark.index + mark[0].length : line.length;
  // What follows in brackets is the asker's own aside.
  const replies = /\p{L}/u.test(line.slice(from)) && !/^\(.*\)[^\w)]*$/.test(line.slice(from));
  return replies ? [{ from: head.from + from, to: head.to }] : [];
}

function nestedReplies(lines: readonly AuditLine[]): Span[] {
  const spans: Span[] = [];
  let askedAt: number | undefined;
  for (const line of lines) {
    if (line.kind !== "text") continue;
    const marker = bullet.exec(line.text)?.[0] ?? "";
    if (askedAt !== undefined && indentOf(line.text) >= askedAt + 2) {
      spans.push({ from: line.from + (marker.length || line.text.search(/\S/)), to: line.to });
    } else {
      // Below a label's own line, a list holds options or sub-questions.
      const isSubQuestion = marker && line !== lines[0] && line.text.includes("?");
      askedAt = isSubQuestion ? indentOf(line.text) : undefined;
    }
  }
  return spans;
}

function closingParagraphs(question: Question, lines: readonly AuditLine[]): Span[] {
  const last = question.fields.filter((field) => field !== question.answer).at(-1);
  if (last?.name === "Research") return [];
  const bulleted = last !== undefined && isBulleted(last);
  const asking = lines.map((line) => endsAsking.test(line.text.slice(-12))).indexOf(true);
  const after = last ? lines.findIndex((line) => line.from === last.from) : asking;
  if (after < 0 || (last && !bulleted && asking < after)) return [];
  const first = lines.findIndex(
    (line, at) =>
      at > (bulleted ? after : asking) &&
      line.kind === "text" &&
      /^\S/.test(line.text) &&
      !bullet.test(line.text) &&
      (lines[at - 1]?.kind === "blank" ||
        (bulleted && /[?.)]\s*$/.test(lines[at - 1]?.text ?? ""))),
  );
  const reply = first < 0 ? [] : lines.slice(first).filter((line) => line.kind === "text");
  // With no fields, prose that goes on to ask is still the question.
  if (!last && reply.some((line) => line.text.includes("?"))) return [];
  return reply.map(({ from, to }) => ({ from, to }));
}
