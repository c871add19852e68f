import { groupBy } from "../../values/groups";
import { asksOrHasFields, isBareQuestion, isEntry, isPoint, mostlyAsk, topLevelOf } from "./asking";
import { fieldAt } from "./fields";
import { anyHeadAt, headAt, listMarker, questionMark, type Head } from "./ids";
import type { AuditLine } from "./scan";
import { isAsideHeading, type Layout } from "./parts";

/** Each section may have its own style. What stands within a question is a part of it. */
export function withoutIds(layout: Layout): Head[] {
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
export function lists({ lines, parts }: Layout): Head[][] {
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

function bareHeadings(lines: readonly AuditLine[]): Head[] {
  const top = topLevelOf(lines);
  return lines.flatMap((line, at): Head[] => {
    if (line.level < top || fieldAt(line) || isAsideHeading(line)) return [];
    if (headAt(line, at, "named").id) return [];
    const isOne = /[?？][\s*_~]*(?:\(.*)?$/.test(line.text.slice(-80)) || isEntry(lines, at);
    return isOne ? [anyHeadAt(line, at)] : [];
  });
}

function bareParagraphs(lines: readonly AuditLine[]): Head[] {
  return lines.flatMap((line, at) => (isBareQuestion(line) ? anyHeadAt(line, at) : []));
}

export function linesThat({ lines, parts }: Layout, fit: (line: AuditLine) => boolean): Head[] {
  return lines.flatMap((line, at) => (fit(line) && !parts[at]?.aside ? anyHeadAt(line, at) : []));
}

/** Headings or bold lines with no number, most of which have text that asks. */
export function askingTopics(layout: Layout): Head[] {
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
