import type { Span } from "../../markdown/edits";
import { groupBy } from "../../values/groups";
import type { Question } from "../audit";
import { fieldAt } from "./fields";
import { headingText, type AuditLine } from "./scan";

/** The first line of a question. */
export interface Head {
  /** Which of the scanned lines. */
  at: number;
  shape: Question["shape"];
  id?: string;
  idSpan?: Span;
  /** Where the title begins in the line. */
  titleFrom: number;
}

const marks = /[*_~`[\\]{0,5}(?:\p{Extended_Pictographic}\uFE0F?\s*)?/u.source;
const afterId = /(?![\p{L}\d]|[.-]\d)[*_`\]\\]{0,4}(\s{0,60}[.:)—–·|-]+)?(?:[*_]{1,2}(?=\s))?\s*/u
  .source;
const digits = /\d{1,6}(?:[.-]\d{1,6}){0,3}[a-z]?/.source;
const questionId = new RegExp(
  `^(${marks})((?:Question\\s|Pergunta\\s|Questão\\s|Q[\\s.-]?)#?${digits})${afterId}`,
  "iu",
);
const otherId = new RegExp(`^(${marks})((?:[A-Z]{1,8}-){0,2}[A-Z]{0,4}${digits})${afterId}`, "u");
const listMarker = /^ ?(?:(\d{1,6})\\?[.)]|[-*+•])\s+(?:\[[ xX]\]\s+)?/;
const aside =
  /^[\W\d]*(?:how to answer|como responder|(?:table of )?contents|index|legend|summary|next steps)\W*$|^[\W\d]*suggested (?:answer|priority)\b/i;

/**
 * Audits also number their themes, contents and summaries. So the plainest sign of a question
 * that a file has decides what else in it can be one.
 */
export function findHeads(lines: readonly AuditLine[], hasRows: boolean): Head[] {
  const inAside = asides(lines);
  const headings: Head[] = [];
  const bold: Head[] = [];
  const loose: Head[] = [];
  lines.forEach((line, at) => {
    if (line.kind !== "heading" && line.kind !== "text") return;
    const marker = line.kind === "text" ? listMarker.exec(line.text)?.[0] : undefined;
    const shape = line.level ? "heading" : marker ? "item" : "paragraph";
    const head = headWithId(line, at, shape, marker?.length ?? line.indent, questionId);
    if (!head || (shape !== "heading" && inAside[at])) return;
    if (shape === "heading") headings.push(head);
    else if (/^(?:~~)?(\*\*|__)Q[^*_]{0,8}\s.*\1\s*\S{0,24}$/.test(line.text.trimEnd()))
      bold.push(head);
    else if (/^\S{0,12}(?:\s\d+)?\s?[.:)—–*-]/.test(line.text.slice(marker?.length)))
      loose.push(head);
  });
  const named = [...headings, ...bold];
  if (named.length > 0) return withoutNested(lines, [...named, ...withFields(lines, named)]);
  const unlinked = loose.filter((head) => !lines[head.at]?.text.includes("](#"));
  if (unlinked.some((head) => asksOrHasFields(lines, head.at))) return unlinked;
  const numbered = numberedHeadings(lines, inAside);
  if (hasRows) return numbered.filter(({ at }) => hasFields(lines, at));
  if (numbered.length > 0) return withoutNested(lines, numbered);
  for (const find of [numberedItems, bareHeadings, bareParagraphs, bulletItems]) {
    const heads = find(lines).filter((head) => !inAside[head.at]);
    if (heads.length > 0) return heads;
  }
  return unlinked;
}

function asides(lines: readonly AuditLine[]): boolean[] {
  let inside = false;
  return lines.map((line) => (line.level ? (inside = aside.test(headingText(line))) : inside));
}

function headWithId(
  line: AuditLine,
  at: number,
  shape: Head["shape"],
  start: number,
  pattern: RegExp,
): Head | undefined {
  const [found, before = "", written] = pattern.exec(line.text.slice(start, start + 64)) ?? [];
  if (!found || !written) return undefined;
  const from = line.from + start + before.length;
  const id = written.replace(/^(?:question|pergunta|questão|q)[\s.]?#?(?=[\d-])/i, "Q");
  return {
    at,
    shape,
    id,
    idSpan: { from, to: from + written.length },
    titleFrom: start + found.length,
  };
}

/** The lines below one, up to the next heading or numbered item. */
function* linesBelow(lines: readonly AuditLine[], at: number): Generator<AuditLine> {
  for (const line of lines.slice(at + 1, at + 60)) {
    const startsOther =
      line.level > 0 || /^(?:\d+\\?[.)]\s|\*\*\d|[-*\s]{0,4}Q\d|\|)/.test(line.text);
    if (line.kind !== "hidden" && startsOther && !fieldAt(line)) return;
    if (line.kind !== "hidden") yield line;
  }
}

function hasFields(lines: readonly AuditLine[], at: number): boolean {
  return [...linesBelow(lines, at)].some((line) =>
    /^(?:Question|Answer)$/.test(fieldAt(line)?.name ?? ""),
  );
}

function asksOrHasFields(lines: readonly AuditLine[], at: number): boolean {
  const own = [...lines.slice(at, at + 1), ...linesBelow(lines, at)];
  return own.some((line) => /\?(?![\w.=])/.test(line.text) || fieldAt(line)?.name);
}

/** Headings and bold lines with an id such as `7` or `A-01`. */
function withOtherIds(lines: readonly AuditLine[]): Head[] {
  return lines.flatMap((line, at) => {
    const isBold = line.kind === "text" && /^\*\*[A-Z-]{0,9}\d/.test(line.text);
    if (line.level < 2 && !isBold) return [];
    return headWithId(line, at, isBold ? "paragraph" : "heading", line.indent, otherId) ?? [];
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

/** The heads of those groups in which at least half look like questions. */
function mostlyQuestions(lines: readonly AuditLine[], groups: Iterable<Head[]>): Head[] {
  return [...groups]
    .filter((all) => all.filter(({ at }) => asksOrHasFields(lines, at)).length * 2 >= all.length)
    .flat();
}

function numberedHeadings(lines: readonly AuditLine[], inAside: boolean[]): Head[] {
  const heads = withOtherIds(lines).filter(({ at }) => !inAside[at]);
  return mostlyQuestions(lines, groupBy(heads, ({ at }) => lines[at]?.level).values());
}

function items(lines: readonly AuditLine[], numbered: boolean): Head[] {
  const lists: Head[][] = [[]];
  lines.forEach((line, at) => {
    if (line.level) lists.push([]);
    const [marker, id] = (line.kind === "text" ? listMarker.exec(line.text) : null) ?? [];
    if (!marker || Boolean(id) !== numbered || line.text.includes("](#")) return;
    if (!numbered && (fieldAt(line) || !line.text.includes("?"))) return;
    const from = line.from + marker.search(/\S/);
    const idSpan = id ? { from, to: from + id.length } : undefined;
    lists.at(-1)?.push({ at, shape: "item", id, idSpan, titleFrom: marker.length });
  });
  return mostlyQuestions(lines, lists);
}

const numberedItems = (lines: readonly AuditLine[]): Head[] => items(lines, true);
const bulletItems = (lines: readonly AuditLine[]): Head[] => items(lines, false);

function bareHeadings(lines: readonly AuditLine[]): Head[] {
  return lines.flatMap((line, at): Head[] => {
    if (line.level < 2 || fieldAt(line) || aside.test(headingText(line))) return [];
    if (questionId.test(line.text.slice(line.indent, line.indent + 64))) return [];
    const first = [...linesBelow(lines, at)].find((below) => below.kind === "text");
    const holdsOthers = first && isBareQuestion(first);
    const asks = /\?[*_\s]*$/.test(line.text.slice(-8)) || (hasFields(lines, at) && !holdsOthers);
    return asks ? [{ at, shape: "heading", titleFrom: line.indent }] : [];
  });
}

function isBareQuestion(line: AuditLine): boolean {
  return /^\*\*[^*]+\?\*\*\s*$|^(?:\*\*)?Q:./.test(line.text);
}

function bareParagraphs(lines: readonly AuditLine[]): Head[] {
  return lines.flatMap((line, at): Head[] => {
    if (line.kind !== "text" || !isBareQuestion(line)) return [];
    const titleFrom = /^\**Q:\**\s*/.exec(line.text)?.[0].length ?? 0;
    return [{ at, shape: "paragraph", titleFrom }];
  });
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
