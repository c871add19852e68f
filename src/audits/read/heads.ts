import { groupBy } from "../../values/groups";
import type { FieldName } from "../labels";
import { fieldAt } from "./fields";
import { anyHeadAt, headAt, listMarker, questionMark, wrapper, type Head } from "./ids";
import { isAsideHeading, isOtherHeading, type Part } from "./parts";
import type { AuditLine } from "./scan";
import { takesAnswer, type Row } from "./tables";

/** The lines of a file, and the part that each stands in. */
export interface Layout {
  lines: readonly AuditLine[];
  parts: readonly Part[];
}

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

/** The lines below one, up to the next heading or numbered item. */
function* linesBelow(lines: readonly AuditLine[], at: number): Generator<AuditLine> {
  const isItem = listMarker.test(lines[at]?.text ?? "");
  const isBullet = isItem && !/^ ?\d/.test(lines[at]?.text ?? "");
  for (let next = at + 1, line; next < at + 60 && (line = lines[next]); next++) {
    if (line.kind === "hidden") continue;
    const startsOther =
      line.level > 0 ||
      /^(?:\d+\\?[.)]\s|\*\*\d|[-*\s]{0,4}Q\d|\|)/.test(line.text) ||
      (isBullet && /^\S/.test(line.text));
    if (startsOther && !(isBullet ? fieldAt(line)?.name : fieldAt(line))) return;
    yield line;
  }
}

function fieldsBelow(lines: readonly AuditLine[], at: number): (FieldName | undefined)[] {
  return [...linesBelow(lines, at)].map((line) => fieldAt(line)?.name);
}

function hasFields(lines: readonly AuditLine[], at: number): boolean {
  return fieldsBelow(lines, at).some((name) => name === "Question" || name === "Answer");
}

function asks(lines: readonly AuditLine[], at: number): boolean {
  return [lines[at], ...linesBelow(lines, at)].some((line) => questionMark.test(line?.text ?? ""));
}

function asksOrHasFields(lines: readonly AuditLine[], at: number): boolean {
  const own = lines[at];
  return asks(lines, at) || [own && fieldAt(own)?.name, ...fieldsBelow(lines, at)].some(Boolean);
}

function mostlyAsk(lines: readonly AuditLine[], heads: Head[]): boolean {
  return heads.filter(({ at }) => asksOrHasFields(lines, at)).length * 2 >= heads.length;
}

function isBold(lines: readonly AuditLine[], { at }: Head): boolean {
  const line = lines[at];
  return line !== undefined && /^(?:~~)?\*\*/.test(line.text.slice(headAt(line, at).titleFrom));
}

/** Plain bullets below a heading are its sub-questions. These are more. */
function standsOut(lines: readonly AuditLine[], head: Head): boolean {
  return head.shape === "heading" || head.id !== undefined || isBold(lines, head);
}

/** In a file of questions, a check box is one as well. */
function isPoint(lines: readonly AuditLine[], head: Head): boolean {
  return standsOut(lines, head) || /^[-*+] \[[ xX]\]/.test(lines[head.at]?.text ?? "");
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

/** The first level is the title's, unless many headings have it. */
function topLevelOf(lines: readonly AuditLine[]): number {
  return lines.filter(({ level }) => level === 1).length > 2 ? 1 : 2;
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

/** Each section may have its own style. What stands within a question is a part of it. */
function withoutIds(layout: Layout): Head[] {
  const { lines, parts } = layout;
  const paragraphs = bareParagraphs(lines);
  const all = lists(layout);
  const standingIn = (list: Head[]): Head[] => list.filter((head) => isPoint(lines, head));
  const isNumbered = (list: Head[]): boolean => list[0]?.id !== undefined;
  const standing = all.filter((list) => standingIn(list).length * 2 > list.length);
  // Where most lists of a kind ask, the others in a file of questions hold questions too.
  const usual = [true, false].filter((kind) => {
    const alike = standing.filter((list) => isNumbered(list) === kind);
    return alike.filter((list) => mostlyAsk(lines, list)).length * 2 > alike.length;
  });
  const chosen = all.flatMap((list) => {
    const { promised } = parts[list[0]?.at ?? 0] ?? {};
    const goesOn = usual.includes(isNumbered(list)) && list[0]?.id !== "1";
    const [isAsking, own] = [mostlyAsk(lines, list), standingIn(list)];
    if (isAsking && (promised ?? isNumbered(list)) && own.length % list.length === 0) return list;
    if (
      own.length * 2 > list.length &&
      (isAsking || promised === "section" || (promised && goesOn))
    )
      return own;
    return list.filter(({ at, id }) => !id && asksOrHasFields(lines, at));
  });
  const numbered = chosen.filter(({ id }) => id);
  const headings = bareHeadings(lines);
  const bullets = chosen.filter(({ id }) => !id);
  const asksItself = ({ at }: Head): boolean => questionMark.test(lines[at]?.text ?? "");
  const hasNumbered = new Set(numbered.map(({ at }) => parts[at]?.at));
  const styles = [
    headings.filter((head) => asksItself(head) || !hasNumbered.has(head.at)),
    numbered,
    paragraphs,
    bullets,
  ];
  const sections = new Set<number | undefined>();
  const heads = styles.flatMap((style) => {
    const free = style.filter(({ at }) => !parts[at]?.aside && !sections.has(parts[at]?.at));
    for (const { at } of free) sections.add(parts[at]?.at);
    return free;
  });
  return heads.sort((a, b) => a.at - b.at);
}

/** The numbered items of each section, and its bullets. */
function lists({ lines, parts }: Layout): Head[][] {
  const items = lines.flatMap((line, at) => {
    const isItem = line.kind === "text" && listMarker.test(line.text) && !parts[at]?.aside;
    if (!isItem || line.text.includes("](#")) return [];
    const name = fieldAt(line)?.name;
    return name && name !== "Question" ? [] : anyHeadAt(line, at);
  });
  const listOf = ({ at }: Head): string =>
    `${parts[at]?.at ?? 0} ${String(/^ ?\d/.test(lines[at]?.text ?? ""))}`;
  return [...groupBy(items, listOf).values()];
}

/** Whether the lines below a heading have one question's fields, which are not those of an inner one. */
function isOneQuestion(below: Iterable<AuditLine>): boolean {
  const names: FieldName[] = [];
  let within: "item" | "paragraph" | undefined;
  for (const line of below) {
    const field = fieldAt(line);
    const isInner = within === "paragraph" || (within === "item" && /^\s/.test(line.text));
    if (
      field?.name === "Answer" ||
      (field?.name === "Question" && (field.label.length > 1 || !isBareQuestion(line)))
    ) {
      if (!isInner || line.level) names.push(field.name);
    } else if (isBareQuestion(line) && names.length === 0) within = "paragraph";
    else if (listMarker.test(line.text) && !field?.name) within ??= "item";
  }
  return names.length > 0 && names.filter((name) => name === "Question").length < 2;
}

function bareHeadings(lines: readonly AuditLine[]): Head[] {
  const top = topLevelOf(lines);
  return lines.flatMap((line, at): Head[] => {
    if (line.level < top || fieldAt(line) || isAsideHeading(line)) return [];
    if (headAt(line, at, "named").id) return [];
    const isOne =
      /[?？][\s*_~]*(?:\(.*)?$/.test(line.text.slice(-80)) || isOneQuestion(linesBelow(lines, at));
    return isOne ? [anyHeadAt(line, at)] : [];
  });
}

/** A bold line that asks, a line labelled as a question, or a callout or summary that is one. */
export function isBareQuestion({ text, kind }: AuditLine): boolean {
  if (kind !== "text") return false;
  const lead = wrapper.exec(text)?.[0] ?? "";
  if (/\[!(?:question|faq)\]/i.test(lead)) return true;
  if (/[[<#]/.test(lead)) return questionMark.test(text);
  return /^(?:~~)?\*\*[^*]+[?？] ?\*\*|^(?:\*\*)?(?:Q|P|Question|Pergunta|Pregunta|Frage|问)(?:\*\*)?(?: ?[:：]|[.)] )./.test(
    text.slice(lead.length),
  );
}

function bareParagraphs(lines: readonly AuditLine[]): Head[] {
  return lines.flatMap((line, at) => (isBareQuestion(line) ? anyHeadAt(line, at) : []));
}

function linesThat({ lines, parts }: Layout, fit: (line: AuditLine) => boolean): Head[] {
  return lines.flatMap((line, at) => (fit(line) && !parts[at]?.aside ? anyHeadAt(line, at) : []));
}

/** Headings or bold lines with no number, most of which have text that asks. */
function askingTopics(layout: Layout): Head[] {
  const { lines } = layout;
  const topics = linesThat(
    layout,
    (line) =>
      !fieldAt(line)?.name &&
      (line.level > 1 || (line.kind === "text" && /^\*\*[^*]+\*\*\s*$/.test(line.text))),
  );
  const levels = [...groupBy(topics, ({ at }) => lines[at]?.level).values()];
  const [most = []] = levels
    .filter((heads) => heads.length > 2 && mostlyAsk(lines, heads))
    .sort((a, b) => b.length - a.length);
  return most;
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
