import { clip } from "../../wording/phrases";
import type { Audit, Question } from "../audit";
import { foldId } from "../locate";
import { doubtOutside, doubtsWithin, headsAnswers, kinTest } from "./doubts";
import { fieldAt } from "./fields";
import type { Layout } from "./parts";
import { anyHeadAt, headAt } from "./ids";
import { levelsBelow } from "./scan";
import { isEmptyRow } from "./tables";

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
  const isKin = kinTest(layout, questions, heads);
  const doubts = questions.map((question, n) => {
    const head = lines[heads[n] ?? 0];
    return head && doubtsWithin(question, head);
  });
  const nextLevels = levelsBelow(lines);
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
    const why = within
      ? doubts[next]?.(line, named)
      : doubtOutside(line, named, !isTheme && isKin(line, at));
    if (!why) return;
    const head = named.id ? named : anyHeadAt(words, at);
    const repeats =
      line.text.includes("](#") ||
      (head.id !== undefined && (named.id ?? isRow) && ids.has(foldId(head.id))) ||
      titles.has(words.text.slice(head.titleFrom).trim());
    const reason = [
      (line.said === "other" || part.isRuledOut) && "It is marked as not a question.",
      isTheme && withQuestions.has(at) && "It heads other questions.",
      isRow && isEmptyRow(line.text) && "It says that there are none.",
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
