import { groupBy } from "../../values/groups";
import {
  asks,
  asksOrHasFields,
  hasFields,
  isEntry,
  isOneQuestion,
  isPoint,
  linesBelow,
  mostlyAsk,
  standsOut,
  topLevelOf,
} from "./asking";
import { anyHeadAt, headAt, questionMark, wrapper, type Head } from "./ids";
import { isOtherHeading, type Layout } from "./parts";
import { fieldAt } from "./fields";
import { headingText, levelsBelow, type AuditLine } from "./scan";
import { takesAnswer, type Row } from "./tables";
import { askingTopics, linesThat, lists, withoutIds } from "./unnumbered";

/**
 * Audits also number their themes, contents and summaries. So the plainest sign of a question
 * that a file has decides what else in it can be one. What a person has said comes before all.
 */
export function findHeads(layout: Layout, rows: readonly Row[]): Head[] {
  const { lines, parts } = layout;
  // Saying what one line is must not change how the others are read.
  const main = byPlainestSign(layout, rows);
  main.push(...siblings(layout, main), ...restOfNumbering(layout, main));
  const found = [...main, ...inOtherSections(layout, main, rows)].filter(
    ({ at }) => !lines[at]?.said && !parts[at]?.isRuledOut,
  );
  const said = lines.flatMap((line, at) =>
    line.said === "question" && !line.text.startsWith("|") ? anyHeadAt(line, at) : [],
  );
  return [...found, ...said].sort((a, b) => a.at - b.at);
}

const sumsUp =
  /summar|priorit(?:y order|ies|i[sz])|\btop\b|recap|quick|most important|checklist|first/i;

/** A section of questions may have a layout of its own, as the resolved ones often do. */
function inOtherSections(layout: Layout, main: readonly Head[], rows: readonly Row[]): Head[] {
  const { lines, parts } = layout;
  const starts = new Set([...main, ...rows].map(({ at }) => at));
  if (starts.size === 0) return [];
  const taken = new Set([...starts].map((at) => parts[at]));
  let depth = 7;
  lines.forEach(({ level }, at) => {
    if (level && level <= depth) depth = starts.has(at) ? level : 7;
    if (depth < 7) taken.add(parts[at]);
  });
  const ids = new Set([...main.map(({ id }) => id), ...rows.map(({ id }) => id?.text)]);
  return lists(layout).flatMap((list) => {
    const part = parts[list[0]?.at ?? 0];
    if (!part?.promised || taken.has(part) || sumsUp.test(lines[part.at]?.text ?? "")) return [];
    const own = list.filter(
      ({ at, id }) =>
        (asks(lines, at) || /^\D/.test(id ?? "")) && !(/^\D/.test(id ?? "") && ids.has(id)),
    );
    return own.length * 2 > list.length ? list : [];
  });
}

function byPlainestSign(layout: Layout, rows: readonly Row[]): Head[] {
  const { lines, parts } = layout;
  const { named, loose } = withQuestionIds(layout);
  if (named.length > 0) return withoutNested(lines, [...named, ...goingOn(lines, named, loose)]);
  if (loose.some(({ at }) => asksOrHasFields(lines, at))) return loose;

  const numbered = withOtherIds(lines).filter(({ at }) => !parts[at]?.aside);
  const withOwnFields = rows.length > 0 ? numbered.filter(({ at }) => hasFields(lines, at)) : [];
  if (withOwnFields.length * 2 > numbered.length) return withOwnFields;
  const heads = byWeakerSigns(layout, numbered, loose);
  // A list of open questions often stands beside a table of the answered ones.
  const isBeside = rows.every(
    (row) => takesAnswer(row) && (parts[row.at]?.isSettled === true || !row.id),
  );
  const tables = new Set(rows.map(({ at }) => parts[at]));
  if (
    heads.length > rows.length &&
    (!rows[0]?.id || heads.some(({ at }) => asksOrHasFields(lines, at)))
  )
    return heads;
  return heads.filter(
    ({ at, shape }) => isBeside && (shape === "item" || asks(lines, at)) && !tables.has(parts[at]),
  );
}

function byWeakerSigns(layout: Layout, numbered: Head[], loose: Head[]): Head[] {
  const { lines, parts } = layout;
  const levels = [...groupBy(numbered, ({ at }) => lines[at]?.level).values()];
  const inner = withoutIds(layout);
  const dotted = numbered.filter(({ at, id }) => !lines[at]?.level && id?.includes("."));
  const strong = new Set(
    [...inner.filter((head) => standsOut(lines, head)), ...dotted].map(({ at }) => at),
  );
  const own = levels.filter((heads) => !areThemes(lines, heads, strong));
  const asking = own.filter((heads) => mostlyAsk(lines, heads)).flat();
  // Open points are often put as statements, and then only a heading says what they are.
  const promised = (heads: Head[]): Head[] => heads.filter(({ at }) => parts[at]?.promised);
  const [stated = []] = own.map(promised).sort((a, b) => b.length - a.length);
  const entries = inner.filter(({ at, shape }) => shape === "heading" && hasFields(lines, at));
  if (asking.length * 3 > Math.max(stated.length, entries.length))
    return withoutNested(lines, asking);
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
  if (most.length > 0) return most;
  const stating = promised(
    linesThat(layout, (line) => line.level > 1 && !fieldAt(line) && !isOtherHeading(line)),
  );
  return stating.filter(({ at }) => [...linesBelow(lines, at)].some(({ kind }) => kind === "text"));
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

const titledBox = /^[-*+] \[[ xX]\] \*\*(?!Option\b|\(?[A-Za-z1-9][.):*])/;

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
    const said = below.filter(({ kind }) => kind === "text");
    // With no theme above it, a heading that has nothing but bullets that ask is their theme.
    if (level === 2 && said.every(({ text }) => /^[-*+] /.test(text) && questionMark.test(text)))
      held = Math.max(held, said.length);
    // So is one with nothing but check boxes that have titles, unless they are its options.
    const outer = said.filter(({ text }) => /^\S/.test(text));
    if (level === 2 && outer.every(({ text }) => titledBox.test(text)))
      held = Math.max(held, outer.length);
    return held > 1 && !questionMark.test(lines[at]?.text ?? "") && !isOneQuestion(below);
  });
  return themes.length * 2 >= heads.length;
}

/** Headings and bold lines with an id such as `7` or `A-01`. */
function withOtherIds(lines: readonly AuditLine[]): Head[] {
  const top = topLevelOf(lines);
  return lines.flatMap((line, at) => {
    if (isOtherHeading(line) && !asksOrHasFields(lines, at)) return [];
    const isBoldId =
      line.kind === "text" && /^\*\*[A-Z-]{0,9}\d|^\d{1,2}\.\d{1,2}\.? /.test(line.text);
    const head = line.level >= top || isBoldId ? headAt(line, at, "other") : undefined;
    // A log has dates for headings.
    return head?.id && !/^\d{4}-\d\d/.test(head.id) ? head : [];
  });
}

/** A heading at the level of the questions is one too, if it has their fields, their kind of id or a word on how it stands. */
function siblings({ lines, parts }: Layout, main: readonly Head[]): Head[] {
  const taken = new Set(main.map(({ at }) => at));
  const first = lines[main[0]?.at ?? -1];
  const prefix = /^[A-Z]{2,8}-/.exec(main[0]?.id ?? "")?.[0];
  const nextLevels = levelsBelow(lines);
  const holding = new Set(main.map(({ at }) => parts[at]?.at));
  return lines.flatMap((line, at) => {
    if (!line.level || holding.has(at) || taken.has(at)) return [];
    if (fieldAt(line) || parts[at]?.aside) return [];
    if (line.level !== first?.level) {
      // A numbered theme with only one question needs no heading below it.
      const isAlone = line.level + 1 === first?.level && (nextLevels[at] ?? 0) <= line.level;
      const head = headAt(line, at, "other");
      return isAlone && head.id && !isOtherHeading(line) && isOneQuestion(linesBelow(lines, at))
        ? head
        : [];
    }
    const title = headingText(line);
    const isAlike =
      isEntry(lines, at) ||
      (prefix !== undefined && title.startsWith(prefix)) ||
      /^\W*(?:RESOLVED|ANSWERED|DECIDED|OPEN)\W{1,4}\p{L}\p{Ll}/u.test(title);
    return isAlike ? anyHeadAt(line, at) : [];
  });
}

/** Where a file numbers its items in one run, and some are questions, so are the rest. */
function restOfNumbering(layout: Layout, main: readonly Head[]): Head[] {
  if (!main.some(({ shape }) => shape === "item")) return [];
  const taken = new Set(main.map(({ at }) => at));
  const ids = new Set(main.map(({ id }) => id));
  const items = lists(layout)
    .flat()
    .filter(({ id = "" }) => /^\d+$/.test(id));
  const others = items.filter(({ at }) => !taken.has(at));
  const isOneRun = new Set(items.map(({ id }) => id)).size === items.length;
  return isOneRun && others.length < items.length ? others.filter(({ id }) => !ids.has(id)) : [];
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
