import { clip } from "../../wording/phrases";
import type { Audit, Question } from "../audit";
import { isPlaceholder } from "../labels";
import { foldId } from "../locate";
import { fieldAt } from "./fields";
import { isBareQuestion } from "./asking";
import { isOtherHeading, type Layout } from "./parts";
import { anyHeadAt, headAt, listMarker, questionMark, type Head } from "./ids";
import { levelsBelow, type AuditLine } from "./scan";

type Account = Pick<Audit, "unread" | "setAside" | "totals">;

const total =
  /\btotal(?: number)?(?: of| de)? (?:questions|perguntas|preguntas)\W{1,8}(\d{1,5})\b|\btotal\W{1,8}(\d{1,5})\W{1,4}(?:questions|perguntas|preguntas)|\b(\d{1,5})\W{1,4}questions (?:in )?(?:total|all)\b|^\W{0,6}questions[*_]{0,2}:\W{1,4}(\d{1,5})\W*$/i;

/**
 * Each line that looks like a question or an answer, and does not begin one that was read, is set
 * aside for a reason or is unread. `firstLine` is the number of the first of the lines.
 */
export function accountFor(
  layout: Layout,
  questions: readonly Question[],
  firstLine: number,
): Account {
  const { lines, parts } = layout;
  const account: Account = { unread: [], setAside: [], totals: [] };
  const ids = new Set(questions.map(({ id }) => foldId(id)));
  const titles = new Set(questions.map(({ title }) => title));
  const heads = questions.map((question) => question.line - firstLine);
  const withQuestions = new Set(heads.map((at) => parts[at]?.at));
  const levels = new Set(
    questions.flatMap((q, n) => (q.idSpan && lines[heads[n] ?? 0]?.level) || []),
  );
  const withItems = new Set(
    heads.flatMap((at, n) => (questions[n]?.shape === "item" ? parts[at]?.at : [])),
  );
  const nextLevels = levelsBelow(lines);
  // Beside numbered themes, a heading with no question below it may be one itself.
  const [first = 0] = heads;
  const theme = lines[parts[first - 1]?.at ?? -1];
  const themeLevel = lines[first]?.level && theme && headAt(theme, 0, "other").id && theme.level;
  let next = 0;
  lines.forEach((line, at) => {
    while ((questions[next]?.to ?? Infinity) < line.from) next++;
    const [part, question] = [parts[at], questions[next]];
    if (!part || (line.kind !== "text" && line.kind !== "heading") || heads[next] === at) return;
    const within = question && question.from <= line.from ? question : undefined;
    const stated = within ? undefined : total.exec(line.text)?.slice(1).find(Boolean);
    if (stated && !part.isRuledOut && !line.said)
      account.totals.push({ from: line.from, to: line.to, stated: Number(stated) });

    const isRow = line.text.startsWith("|");
    const words = isRow ? { ...line, text: line.text.replace(/^\|\s*/, "") } : line;
    const named = headAt(words, at, "named");
    const isTheme = line.level > 0 && (withQuestions.has(at) || (nextLevels[at] ?? 0) > line.level);
    const isKin =
      !isTheme &&
      (line.level
        ? (levels.has(line.level) || (line.level === themeLevel && !isOtherHeading(line))) &&
          headAt(line, at, "other").id !== undefined
        : listMarker.test(line.text) &&
          (withQuestions.has(part.at)
            ? withItems.has(part.at)
            : part.promised === "section" ||
              (part.promised === "title" &&
                part.at > 0 &&
                (withItems.size > 0 || /^[-*+] \[ \] \*\*/.test(line.text)))));
    const why = within
      ? doubtWithin(line, named, within, lines[heads[next] ?? 0])
      : doubtOutside(line, named, isKin);
    if (!why) return;
    const head = named.id ? named : anyHeadAt(words, at);
    const repeats =
      line.text.includes("](#") ||
      (head.id !== undefined && (named.id ?? isRow) && ids.has(foldId(head.id))) ||
      titles.has(words.text.slice(head.titleFrom).trim());
    const reason = [
      (line.said === "other" || part.isRuledOut) && "It is marked as not a question.",
      isTheme && withQuestions.has(at) && "It heads other questions.",
      repeats && "It refers to a question that was read.",
      within &&
        named.id?.startsWith(within.id) &&
        /^\D/.test(named.id.slice(within.id.length)) &&
        `It is a part of ${within.id}.`,
      !named.id && part.aside,
    ].find(Boolean);
    const place = {
      line: firstLine + at,
      from: line.from,
      to: line.from + line.text.trimEnd().length,
    };
    const canAsk = !isRow && fieldAt(line)?.name !== "Answer" && !headsAnswers(line);
    if (reason) account.setAside.push({ line: place.line, why: reason });
    else account.unread.push({ ...place, text: clip(line.text.trim(), 80), why, canAsk });
  });
  return account;
}

const headsAnswers = ({ text }: AuditLine): boolean => /^#+ \W*answers\W*$/i.test(text);

function doubtOutside(line: AuditLine, named: Head, isKin: boolean): string | undefined {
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
  return isKin ? "stands among questions" : undefined;
}

/** A question runs until the next one that was read, and so may have swallowed another. */
function doubtWithin(
  line: AuditLine,
  named: Head,
  { answer, id }: Question,
  head = line,
): string | undefined {
  const markerOf = ({ text }: AuditLine): string | undefined =>
    /^(?:\d+[.)]|[-*+]) /.exec(text)?.[0].slice(-2);
  const isSibling = line.level
    ? /^[A-Z]+-?\d/.test(headAt(line, 0, "other").id ?? "")
    : !head.level && markerOf(line) && markerOf(line) === markerOf(head) && !fieldAt(line)?.name;
  if (isSibling) return "stands among questions";
  const isLabel = /[.:：)—–*]\s*$/.test(line.text.slice(0, named.titleFrom));
  if (named.id && (line.level > 0 || isLabel)) return "begins with a question's id";
  const isAfterAnswer = answer && line.from > answer.from;
  const isAnother = isBareQuestion(line) || fieldAt(line)?.name === "Question";
  const isSubheading = line.level > 0 && questionMark.test(line.text);
  return (isAfterAnswer && isAnother) || isSubheading
    ? `asks something more below ${id}`
    : undefined;
}
