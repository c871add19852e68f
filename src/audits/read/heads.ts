import { groupBy } from "../../values/groups";
import {
  asks,
  asksOrHasFields,
  hasFields,
  isOneQuestion,
  isPoint,
  mostlyAsk,
  standsOut,
  topLevelOf,
} from "./asking";
import { anyHeadAt, headAt, questionMark, wrapper, type Head } from "./ids";
import { isOtherHeading, type Layout } from "./parts";
import type { AuditLine } from "./scan";
import { takesAnswer, type Row } from "./tables";
import { askingTopics, bareHeadings, linesThat, lists, withoutIds } from "./unnumbered";

/**
 * Audits also number their themes, contents and summaries. So the plainest sign of a question
 * that a file has decides what else in it can be one. What a person has said comes before all.
 */
export function findHeads(layout: Layout, rows: readonly Row[]): Head[] {
  const { lines, parts } = layout;
  // Saying what one line is must not change how the others are read.
  const found = byPlainestSign(layout, rows).filter(
    ({ at }) => !lines[at]?.said && !parts[at]?.isRuledOut,
  );
  const said = lines.flatMap((line, at) =>
    line.said === "question" && !line.text.startsWith("|") ? anyHeadAt(line, at) : [],
  );
  return [...found, ...said].sort((a, b) => a.at - b.at);
}

function byPlainestSign(layout: Layout, rows: readonly Row[]): Head[] {
  const { lines, parts } = layout;
  const { named, loose } = withQuestionIds(layout);
  if (named.length > 0)
    return withoutNested(lines, [
      ...named,
      ...withFields(lines, named),
      ...goingOn(lines, named, loose),
    ]);
  if (loose.some(({ at }) => asksOrHasFields(lines, at))) return loose;

  const numbered = withOtherIds(lines).filter(({ at }) => !parts[at]?.aside);
  const withOwnFields = rows.length > 0 ? numbered.filter(({ at }) => hasFields(lines, at)) : [];
  if (withOwnFields.length > 0) return withOwnFields;
  const heads = byWeakerSigns(layout, numbered, loose);
  // A list of open questions often stands beside a table of the answered ones.
  const isBeside = heads.every(({ id }) => !id) && rows.every((row) => !row.id && takesAnswer(row));
  const tables = new Set(rows.map(({ at }) => parts[at]));
  if (heads.length > rows.length) return heads;
  return heads.filter(({ at, shape }) => isBeside && shape === "item" && !tables.has(parts[at]));
}

function byWeakerSigns(layout: Layout, numbered: Head[], loose: Head[]): Head[] {
  const { lines, parts } = layout;
  const levels = [...groupBy(numbered, ({ at }) => lines[at]?.level).values()];
  const inner = withoutIds(layout);
  const strong = new Set(inner.filter((head) => standsOut(lines, head)).map(({ at }) => at));
  const own = levels.filter((heads) => !areThemes(lines, heads, strong));
  const asking = own.filter((heads) => mostlyAsk(lines, heads)).flat();
  // Open points are often put as statements, and then only a heading says what they are.
  const promised = (heads: Head[]): Head[] => heads.filter(({ at }) => parts[at]?.promised);
  const [stated = []] = own.map(promised).sort((a, b) => b.length - a.length);
  if (asking.length > 0 && asking.length * 3 > stated.length) return withoutNested(lines, asking);
  if (stated.length > inner.length) return stated;
  const topics = askingTopics(layout);
  if (topics.length > inner.length) return topics;
  const points = promised(lists(layout).flat()).filter((head) => isPoint(lines, head));
  const inSections = points.filter(({ at }) => parts[at]?.promised === "section");
  const listed = inSections.length > 0 ? inSections : points;
  const marked = inner.filter(({ at }) => asks(lines, at));
  if ((inner.length > 0 && inner.length >= listed.length) || marked.length * 2 > listed.length)
    return inner;
  const asked = linesThat(
    layout,
    ({ kind, text }) => kind === "text" && /^[^\s|].*[?？]$/.test(text.trimEnd()),
  );
  const [most = []] = [listed, asked, loose].sort((a, b) => b.length - a.length);
  return most;
}

/** Those that begin with an id such as `Q7`. A loose one may only be a mention. */
function withQuestionIds({ lines, parts }: Layout): { named: Head[]; loose: Head[] } {
  const [named, wrapped, loose]: [Head[], Head[], Head[]] = [[], [], []];
  lines.forEach((line, at) => {
    if (line.kind !== "heading" && line.kind !== "text") return;
    const head = headAt(line, at, "named");
    if (!head.id || (!line.level && parts[at]?.aside)) return;
    const words = line.text.slice(headAt(line, at).titleFrom);
    if (line.level || /^(?:~~)?(\*\*|__)Q[^*_]{0,8}\s.*\1\s*\S{0,24}$/.test(line.text.trimEnd()))
      named.push(head);
    else if (
      /^\S{0,12}(?:\s\d+)?\s?[.:：)—–*<-]|[?？]$/.test(words.trimEnd()) &&
      !line.text.includes("](#")
    )
      (wrapper.test(line.text) ? wrapped : loose).push(head);
  });
  // A question that is quoted again stays one question.
  const taken = new Set([...named, ...loose].map(({ id }) => id));
  const quoted = wrapped.filter(({ id }) => !taken.has(id) && taken.add(id));
  if (named.length > 0) return { named: [...named, ...quoted], loose };
  return { named, loose: [...loose, ...quoted].sort((a, b) => a.at - b.at) };
}

/** Bold ids that carry on a file's numbering, with more words behind the bold ones. */
function goingOn(lines: readonly AuditLine[], named: Head[], loose: Head[]): Head[] {
  if (named.some(({ shape }) => shape === "heading")) return [];
  const taken = new Set(named.map(({ id }) => id));
  return loose.filter(
    ({ at, id }) => lines[at]?.text.startsWith("**") && !taken.has(id) && taken.add(id),
  );
}

/** Numbered headings that ask nothing themselves, and have several questions each below them. */
function areThemes(lines: readonly AuditLine[], heads: Head[], strong: Set<number>): boolean {
  const themes = heads.filter(({ at }, index) => {
    const level = lines[at]?.level || 7;
    const below: AuditLine[] = [];
    let [held, hasSubheads] = [0, false];
    for (let next = at + 1, line; (line = lines[next]); next++) {
      if (next === heads[index + 1]?.at || (line.level && line.level <= level)) break;
      if (strong.has(next)) held++;
      if (line.level && strong.has(next)) hasSubheads = true;
      if (!hasSubheads) below.push(line);
    }
    return held > 1 && !questionMark.test(lines[at]?.text ?? "") && !isOneQuestion(below);
  });
  return themes.length * 2 >= heads.length;
}

/** Headings and bold lines with an id such as `7` or `A-01`. */
function withOtherIds(lines: readonly AuditLine[]): Head[] {
  const top = topLevelOf(lines);
  return lines.flatMap((line, at) => {
    if (isOtherHeading(line) && !asksOrHasFields(lines, at)) return [];
    const isBoldId = line.kind === "text" && /^\*\*[A-Z-]{0,9}\d/.test(line.text);
    const head = line.level >= top || isBoldId ? headAt(line, at, "other") : undefined;
    // A log has dates for headings.
    return head?.id && !/^\d{4}-\d\d/.test(head.id) ? head : [];
  });
}

/** Beside named questions, another heading is one only when it has a question's fields. */
function withFields(lines: readonly AuditLine[], named: readonly Head[]): Head[] {
  const taken = new Set(named.map((head) => head.at));
  const level = lines[named[0]?.at ?? 0]?.level;

  const others = new Map([...bareHeadings(lines), ...withOtherIds(lines)].map((h) => [h.at, h]));
  return [...others.values()].filter(
    ({ at }) => !taken.has(at) && lines[at]?.level === level && hasFields(lines, at),
  );
}

/** `Q5a` below `Q5` is a sub-question, unless `Q5` has no words of its own and so is a theme. */
function withoutNested(lines: readonly AuditLine[], heads: Head[]): Head[] {
  const kept: Head[] = [];
  const depth = ({ at }: Head): number => lines[at]?.level || 7;
  for (const head of heads.sort((a, b) => a.at - b.at)) {
    const outer = kept.at(-1);
    const nested =
      outer?.id &&
      depth(head) > depth(outer) &&
      head.id?.startsWith(outer.id) &&
      /^[.a-z-]/.test(head.id.slice(outer.id.length));
    if (nested && lines.slice(outer.at + 1, head.at).some((line) => line.kind === "text")) continue;
    if (nested) kept.pop();
    kept.push(head);
  }
  return kept;
}
