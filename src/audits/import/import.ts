import {
  breakTriggers,
  codeSpan,
  colourCodes,
  plainText,
  propertyText,
  withoutControls,
} from "../../markdown/escape";
import { AuditError, fieldOf, type Audit, type Question } from "../audit";
import { isWeakAnswer } from "../labels";
import { refuseIfTooLong } from "../limits";
import { propertyOf, withAuditProperties } from "../properties";
import { questionMark } from "../read/ids";
import { readAudit } from "../read/read";
import { canonicalId } from "../write";
import { canonicalForm } from "./canonical";
import { markdownFromCsv } from "./csv";
import { markdownFromHtml } from "./html";
import { inertBody } from "./inert";
import { markdownFromReview } from "./review";

export interface ImportOptions {
  /** The input's file name, which tells its format and becomes `import_source`. */
  name: string;
  /** Take words that look like an answer, though they have no label, as the answer. */
  adoptAnswers?: boolean;
}

/** The canonical form of a Markdown, HTML or CSV export, with every word of it. */
export function importAudit(input: string, { name, adoptAnswers = false }: ImportOptions): Audit {
  refuseIfTooLong(input);
  if (input.includes("\0")) {
    throw new AuditError(
      "It is not text. Export it as Markdown, HTML or CSV, and unpack any zip file.",
    );
  }
  const csv = /\.[ct]sv$/i.test(name) ? markdownFromCsv(input.replace(colourCodes, "")) : undefined;
  const isHtml = /\.x?html?$/i.test(name) || /^\s*<(?:!doctype|html)\b/i.test(input);
  const markdown = csv?.markdown ?? (isHtml ? markdownFromHtml(input) : input);
  const clean = withoutControls(markdown);
  const plain = readAudit(breakTriggers(clean));
  const review = csv || asksOfItself(plain) ? undefined : markdownFromReview(clean);
  const source = review === undefined ? plain : readAudit(breakTriggers(review));
  if (source.questions.length === 0) {
    throw new AuditError(
      'No questions were found. Number them as "Q1", or put them in a table with a "Question" column.',
    );
  }

  const { text, renamed } = canonicalForm(source, adoptAnswers);
  const properties = { audit_mode: "import", import_source: propertyText(name) };
  const notes = [...renamed].map(([old, now]) => `- ${codeSpan(old)} became ${plainText(now)}.`);
  if (csv) notes.unshift(`- The columns were ${csv.absorbed.map(codeSpan).join(", ")}.`);
  for (const key of ["audit_mode", "import_source", "question_count", "answered_count"]) {
    const old = propertyOf(source, key);
    if (old != null && typeof old !== "number")
      notes.push(`- ${key} was ${codeSpan(JSON.stringify(old))}.`);
  }
  const appendix = notes.length > 0 ? `\n## Import notes\n\n${notes.join("\n")}\n` : "";
  const body = readAudit(`${inertBody(text).trimEnd()}\n${appendix}`);
  const result = readAudit(withAuditProperties(body, name.replace(/\.\w+$/, ""), properties));
  const expected = csv?.questions ?? source.questions.length;
  // Beside headings with ids, a line that was left unread may now read as a question too.
  const ids = new Set(source.questions.map(({ id }) => canonicalId(id)));
  const hasMore = !csv && result.questions.length > expected;
  const kept = result.questions.filter(({ id }) => !hasMore || ids.has(id));
  const changed = source.questions.find(
    (old, at) =>
      old.answered && (old.verdict !== kept[at]?.verdict || (hasMore && !kept[at].answered)),
  );
  if (kept.length !== expected || changed) {
    throw new AuditError(
      `Its ${expected} questions would not all read the same after an import. Give each a heading such as "### Q1. Title".`,
    );
  }
  return result;
}

/** A review's findings may be numbered as questions are, but ask nothing and have no answers. */
function asksOfItself({ questions }: Audit): boolean {
  const asking = questions.filter(({ title }) => questionMark.test(title));
  const isPlain = (question: Question): boolean =>
    (question.idSpan !== undefined && question.id.startsWith("Q")) ||
    (question.answered && !isWeakAnswer(question.answer?.label ?? "")) ||
    fieldOf(question, "Question") !== undefined;
  return asking.length * 2 > Math.max(2, questions.length) || questions.some(isPlain);
}
