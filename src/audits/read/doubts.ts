import type { Question } from "../audit";
import { isPlaceholder } from "../labels";
import { isBareQuestion } from "./asking";
import { fieldAt } from "./fields";
import { anyHeadAt, headAt, listMarker, questionMark, type Head } from "./ids";
import { isOtherHeading, type Layout } from "./parts";
import type { AuditLine } from "./scan";

const amongQuestions = "stands among questions";
const questionColumn = /\b(?:question|answer|resolution)\b/i;

/** Tells whether a line has the shape and the place of the questions, which begin at `heads`. */
export function kinTest(
  { lines, parts }: Layout,
  questions: readonly Question[],
  heads: readonly number[],
): (line: AuditLine, at: number) => boolean {
  const headsOf = (fit: (question: Question) => unknown): number[] =>
    heads.filter((_, n) => questions[n] && fit(questions[n]));
  const levelsOf = (some: number[]): Set<unknown> => new Set(some.map((at) => lines[at]?.level));
  const partsOf = (some: readonly number[]): Set<unknown> => new Set(some.map((at) => parts[at]));
  const numbered = levelsOf(headsOf(({ idSpan }) => idSpan));
  const bare = levelsOf(headsOf(({ idSpan }) => !idSpan));
  const withQuestions = partsOf(heads);
  const withItems = partsOf(headsOf(({ shape }) => shape === "item"));
  // Beside numbered themes, a heading with no question below it may be one itself.
  const [first = 0] = heads;
  const theme = lines[parts[first - 1]?.at ?? -1];
  const themeLevel = lines[first]?.level && theme && headAt(theme, 0, "other").id && theme.level;
  const seriesOf = (id = ""): string | undefined => /^[A-Z-]+(?=\d)/.exec(id)?.[0];
  const series = questions[0]?.idSpan && seriesOf(questions[0].id);
  let ofQuestions: boolean | undefined;
  const inQuestionTable = lines.map(({ text }, at) => {
    if (!text.startsWith("|")) ofQuestions = undefined;
    else if (ofQuestions !== undefined) return ofQuestions && /\p{L}/u.test(text);
    else {
      const heading = lines[parts[at]?.at ?? -1]?.text.slice(0, 200) ?? "";
      ofQuestions = questionColumn.test(text) && !/summar/i.test(heading);
    }
    return false;
  });
  return (line, at) => {
    const { level, text } = line;
    const part = parts[at];
    if (level && headAt(line, at, "other").id)
      return numbered.has(level) || (level === themeLevel && !isOtherHeading(line));
    if (level) return bare.has(level) && !isOtherHeading(line) && !fieldAt(line);
    if (!part || !listMarker.test(text)) return inQuestionTable[at] === true;
    if (series && series === seriesOf(anyHeadAt(line, at).id)) return true;
    if (withQuestions.has(part)) return withItems.has(part);
    const isLikely = part.at > 0 && (withItems.size > 0 || /^[-*+] \[ \] \*\*/.test(text));
    return part.promised === "section" || (part.promised === "title" && isLikely);
  };
}

export const headsAnswers = ({ text }: AuditLine): boolean => /^#+ \W*answers\W*$/i.test(text);

/** Why a line outside every question may be one, or an answer. */
export function doubtOutside(line: AuditLine, named: Head, isKin: boolean): string | undefined {
  const field = fieldAt(line);
  if (field?.name === "Answer" && !isPlaceholder(line.text.slice(field.value.from - line.from)))
    return "is an answer to no question that was read";
  if (headsAnswers(line)) return "heads answers that are tied to no question";
  if (named.id) return "begins with a question's id";
  if ((field?.name === "Question" && !line.level) || isBareQuestion(line))
    return "is put as a question";
  const isItem = line.level > 1 || /^(?:\s*(?:[-*+]|\d+[.)])\s|[|>])/.test(line.text);
  const asks = isItem
    ? questionMark.test(line.text)
    : /[?？][\s*_]{0,4}$/.test(line.text.slice(-6));
  if (asks && line.level !== 1) return "asks something";
  return isKin ? amongQuestions : undefined;
}

/** A question runs until the next one that was read, and so may have swallowed another. */
export function doubtsWithin(
  { answer, id, idSpan, fields }: Question,
  head: AuditLine,
): (line: AuditLine, named: Head) => string | undefined {
  const markerOf = ({ text }: AuditLine): string | undefined =>
    /^(?:\d+[.)]|[-*+]) /.exec(text)?.[0].slice(-2);
  const marker = markerOf(head);
  const isBoldLine = !idSpan && head.text.startsWith("**") && !fieldAt(head);
  const isPlainLine = !idSpan && !head.level && /^\p{L}/u.test(head.text) && fields.length === 0;
  const mayBeTheme =
    head.level > 0 && !questionMark.test(head.text) && !fields.some(({ name }) => name);
  return (line, named) => {
    const { level, text } = line;
    const field = fieldAt(line);
    const isSibling = level
      ? (mayBeTheme && !field && /\w \w/.test(text)) ||
        /^[A-Z]+-?\d/.test(headAt(line, 0, "other").id ?? "")
      : (marker !== undefined && markerOf(line) === marker && !field?.name) ||
        (isPlainLine && /^\p{L}[^.?]{0,300}\?/u.test(text)) ||
        (isBoldLine && !field && /^\*\*[^*]{20,}\.\*\*/.test(text)) ||
        (mayBeTheme && /^\d+[.)] \*\*(?!Option)/.test(text));
    if (isSibling) return amongQuestions;
    const isLabel = /[.:：)—–*]\s*$/.test(text.slice(0, named.titleFrom));
    if (named.id && (level > 0 || isLabel)) return "begins with a question's id";
    const isAfterAnswer = answer && line.from > answer.from;
    if (isAfterAnswer && line.from > answer.to && field?.label === answer.label)
      return `is a second answer below ${id}`;
    const isAnother = isBareQuestion(line) || field?.name === "Question";
    return (isAfterAnswer && isAnother) || (level > 0 && questionMark.test(text))
      ? `asks something more below ${id}`
      : undefined;
  };
}
