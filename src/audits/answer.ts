import { applyEdits, type Edit } from "../markdown/edits";
import { inlineText, oneLine, withoutControls } from "../markdown/escape";
import { outsideText } from "../markdown/outside-text";
import { AuditError, fieldOf, progressOf, type Audit, type Field, type Question } from "./audit";
import { addField, fillField, fitted, gapAfter } from "./field-edits";
import { isPlaceholder } from "./labels";
import { keyOf, requireByKey, type QuestionKey } from "./locate";
import { readAudit } from "./read/read";
import { addedMark, sayings } from "./read/scan";
import { endsVerdict, type Verdict, type VerdictTag } from "./verdicts";

export interface Answer {
  verdict: Verdict;
  /** Added after any words that the answer already has. */
  text?: string;
  /** The person has asked for `text` to take the place of those words. */
  replace?: boolean;
}

/** One write. Apply `edits` in an editor, or save `audit.text`: the result is the same. */
export interface Change {
  /** In order, against the text that was read. */
  edits: Edit[];
  /** As it reads afterwards. */
  audit: Audit;
  question: Question;
  undo: Undo;
}

/** A question's text before and after a change, which holds wherever the question has moved. */
export interface Undo {
  key: QuestionKey;
  before: string;
  after: string;
}

/** Records a verdict and `answered_count`. Throws an `AuditError` rather than write it wrongly. */
export function answerQuestion(audit: Audit, key: QuestionKey, answer: Answer): Change {
  const question = requireByKey(audit, key);
  if (keyOf(question).answer !== key.answer) {
    throw new AuditError(`The answer to ${question.id} changed meanwhile. Look at it again.`);
  }
  const words = withoutControls(answer.text ?? "").trim();
  // Where lines of the reason would read as a heading or a label, it goes on one line.
  const tries = [...new Set([words, oneLine(words)])].map((text) => ({ text, mark: "" }));
  if (!unreadItemIn(audit, question)) tries.push({ text: oneLine(words), mark: ` ${addedMark}` });
  for (const { text, mark } of tries) {
    const change = tryChange(
      audit,
      question,
      answerEdits(audit, question, { ...answer, text }, mark),
    );
    const { verdict, reason = "" } = change?.question ?? {};
    const ending = oneLine(text).replace(/\W/g, "").slice(-20);
    const whole = !text.includes("\n") || reason.replace(/\W/g, "").includes(ending);
    if (change && verdict === answer.verdict && whole) return change;
  }
  throw unwritable(audit, question);
}

/** Keeps what a detour found under its question. It is outside text, and no part of the answer. */
export function keepResearch(audit: Audit, key: QuestionKey, title: string, found: string): Change {
  const question = requireByKey(audit, key);
  const inCell = question.table && fieldOf(question, "Research");
  const quoted = outsideText(found).replace(/^/gm, "  > ");
  const flat = inlineText(`${title}: ${found}`);
  for (const words of question.table
    ? [flat]
    : [`${inlineText(title)}\n${quoted}`, flat, `${flat} ${addedMark}`]) {
    const edits = inCell
      ? [insertion(inCell.value.to, ` ${fitted(words, question, inCell)}`)]
      : addField(audit, question, "Research", words);
    const change = tryChange(audit, question, edits);
    if (change && keyOf(change.question).answer === keyOf(question).answer) return change;
  }
  throw unwritable(audit, question);
}

/** Takes a change back, unless its question was edited since. */
export function undoChange(audit: Audit, { key, before, after }: Undo): Change {
  const question = requireByKey(audit, key);
  const { from, to } = question;
  const intact = audit.text.startsWith(after, from) && to <= from + after.length;
  const change = intact && tryChange(audit, question, [difference(after, before, from)]);
  if (change) return change;
  throw new AuditError(
    `${question.id} was edited since, so this cannot be undone. Edit it by hand.`,
  );
}

/** The line of an item that a listed question has swallowed. An answer below it would look like its own. */
function unreadItemIn({ unread }: Audit, { shape, from, to }: Question): number | undefined {
  return shape === "item"
    ? unread.find((item) => item.from > from && item.from < to)?.line
    : undefined;
}

function unwritable(audit: Audit, question: Question): AuditError {
  const unread = unreadItemIn(audit, question);
  const remedy = unread
    ? `First say whether line ${unread} is a question: end it with "${sayings.question}" or "${sayings.other}".`
    : `Look for an unclosed code fence or comment from line ${question.line} on, or give each question an id, as in "### Q1. Title".`;
  return new AuditError(`Text added to ${question.id} would not read back. ${remedy}`);
}

const insertion = (at: number, insert: string): Edit => ({ from: at, to: at, insert });

function answerEdits(audit: Audit, question: Question, answer: Answer, mark: string): Edit[] {
  const { verdict, text: words = "" } = answer;
  const field = question.answer;
  const replacing = answer.replace && field && words !== question.reason;
  const empty = !field || isPlaceholder(field.text) || replacing;
  const tags = question.tags.filter(
    (tag) => !replacing || tag.from < field.value.from || tag.from >= field.value.to,
  );
  const edits = tags
    .filter((tag) => tag.verdict !== verdict)
    .map((tag) => retag(audit, tag, verdict));
  const tag = tags.length > 0 ? [] : [tagInStyle(audit, verdict)];
  if (empty) {
    const value = [...tag, words].filter(Boolean).join(" — ");
    if (field && (value || replacing)) edits.push(fillField(audit.text, question, field, value));
    else if (value) edits.push(...addField(audit, question, "Answer", value + mark));
    return edits;
  }
  if (tag[0]) edits.push(prefix(audit.text, question, field, tag[0]));
  if (words && !` ${oneLine(question.reason)} `.includes(` ${oneLine(words)} `)) {
    const afterFence = /(?:```|~~~)$/.test(field.text);
    const added = fitted(`${afterFence ? "\n" : " — "}${words}`, question, field);
    edits.push(insertion(field.value.to, added));
  }
  return edits;
}

/** A verdict goes on the label's line, so that a list or a fence below it stays one. */
function prefix(text: string, question: Question, field: Field, tag: string): Edit {
  const label = text.slice(field.from, field.value.from);
  if (question.table || !/[\r\n]/.test(label)) {
    const gap = question.table || /\s$/.test(label) ? "" : " ";
    return insertion(field.value.from, `${gap}${tag} — `);
  }
  return insertion(field.from + label.trimEnd().length, gapAfter(field) + tag);
}

function retag({ text }: Audit, tag: VerdictTag, verdict: Verdict): Edit {
  const word = inCaseOf(text.slice(tag.from, tag.to), verdict);
  const clear = (tag.open && tag.close) || endsVerdict(text.slice(tag.to, tag.to + 8));
  return { from: tag.from, to: tag.to, insert: clear ? word : `\`${word}\`` };
}

function tagInStyle({ text, questions }: Audit, verdict: Verdict): string {
  const model = questions.find((question) => question.tags[0])?.tags[0];
  if (!model) return verdict;
  const word = inCaseOf(text.slice(model.from, model.to), verdict);
  const close = Array.from(model.open).reverse().join("").replace("[\\", "\\]").replace("[", "]");
  return model.close && !model.open.includes("(") ? model.open + word + close : word;
}

function inCaseOf(model: string, verdict: Verdict): string {
  return model === model.toUpperCase() ? verdict.toUpperCase() : verdict;
}

/** The change that these edits make, if every question still reads as it did. */
function tryChange(audit: Audit, question: Question, local: Edit[]): Change | undefined {
  const index = audit.questions.indexOf(question);
  const trial = readAudit(applyEdits(audit.text, local));
  const sameOthers = audit.questions.every((old, at) => {
    const now = trial.questions[at];
    return (
      now?.id === old.id && now.title === old.title && (at === index || now.verdict === old.verdict)
    );
  });
  if (!sameOthers || trial.questions.length !== audit.questions.length) return undefined;
  if (trial.unclosed && !audit.unclosed) return undefined;

  const count = countEdits(trial, { answered_count: progressOf(trial.questions).answered });
  const result = count.length > 0 ? readAudit(applyEdits(trial.text, count)) : trial;
  const changed = result.questions[index];
  if (!changed) return undefined;
  const before = audit.text.slice(question.from, question.to);
  const after = result.text.slice(
    changed.from,
    result.text.length - audit.text.length + question.to,
  );
  const edits = [...count, ...local].sort((a, b) => a.from - b.from);
  return { edits, audit: result, question: changed, undo: { key: keyOf(changed), before, after } };
}

/** Sets the counts that the file already has, and adds none. */
export function countEdits({ properties }: Audit, counts: Record<string, number>): Edit[] {
  if (properties.kind !== "read") return [];
  return Object.entries(counts).flatMap(([name, count]) => {
    const entry = properties.entries.get(name);
    if (!entry || entry.value === count) return [];
    const { from, to } = entry.valueSpan;
    return from < to
      ? { from, to, insert: String(count) }
      : { from: entry.from, to: entry.to, insert: `${name}: ${count}` };
  });
}

function difference(old: string, next: string, offset: number): Edit {
  const most = Math.min(old.length, next.length);
  let start = 0;
  while (start < most && old[start] === next[start]) start++;
  let end = 0;
  while (end < most - start && old.at(-1 - end) === next.at(-1 - end)) end++;
  const insert = next.slice(start, next.length - end);
  return { from: offset + start, to: offset + old.length - end, insert };
}
