import type { Span } from "../../markdown/edits";
import type { Question } from "../audit";
import { questionWords } from "../labels";
import type { AuditLine } from "./scan";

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
const afterId =
  /(?![\p{L}\d\uFE0F\u20E3]|[.-]\d)[*_`\]\\]{0,4}(\s{0,60}[.:：、)—–·|-]+)?(?:[*_]{1,2}(?=\s))?\s*/u
    .source;
const digits = /\d{1,6}(?:[.-]\d{1,6}){0,3}[a-z]?/.source;
const word = `(?:${questionWords.join("|")})\\s?|Q[\\s.-]?`;
const keycaps = /(?:\d\uFE0F?\u20E3|🔟){1,4}/u.source;
const patterns = {
  named: new RegExp(`^(${marks})((?:${word})#?${digits})${afterId}`, "iu"),
  other: new RegExp(
    `^([*_]{0,2}(?=${keycaps})|${marks})(${keycaps}|#?(?:[A-Z]{1,8}-){0,2}[A-Z]{0,4}${digits})${afterId}`,
    "u",
  ),
};
const spelledOut = new RegExp(`^(?:${questionWords.join("|")}|q)[\\s.]?#?(?=[\\d-])`, "iu");

export const listMarker = /^ ?(?:(\d{1,6})\\?[.)]|[-*+•])\s+(?:\[[ xX]\]\s+)?/;

/** What stands before a question in a quotation, a callout or the summary of `<details>`. */
export const wrapper =
  /^(?: {0,3}> ?){1,4}(?:\[![\w-]{1,20}\][+-]? ?|#{1,6} |\d{1,6}\. |[-*] )?|^\s{0,8}(?:<details[^<>]{0,40}>\s{0,8})?<summary>\s{0,8}(?:<(?:b|strong|h\d)>)?/;

export const questionMark = /\?(?![\w.=])|[？؟]/;

/** A line as a head, with the id of that kind if it begins with one. */
export function headAt(line: AuditLine, at: number, kind?: keyof typeof patterns): Head {
  const [marker, number] = (line.level ? null : listMarker.exec(line.text)) ?? [];
  const shape = line.level ? "heading" : marker ? "item" : "paragraph";
  const start = line.level ? line.indent : (marker ?? wrapper.exec(line.text)?.[0] ?? "").length;
  const [found, before = "", written] =
    (kind && patterns[kind].exec(line.text.slice(start, start + 64))) ?? [];
  if (found && written) {
    const from = line.from + start + before.length;
    const id = written
      .replace(spelledOut, "Q")
      .replace("🔟", "10")
      .replace(/^#|\uFE0F?\u20E3/g, "");
    const idSpan = { from, to: from + written.length };
    return { at, shape, id, idSpan, titleFrom: start + found.length };
  }
  if (!marker || !number || kind) return { at, shape, titleFrom: start };
  const from = line.from + marker.search(/\S/);
  return { at, shape, id: number, idSpan: { from, to: from + number.length }, titleFrom: start };
}

/** With whichever id it has. In a list, only a bold id with a mark of its own is more than a first word. */
export function anyHeadAt(line: AuditLine, at: number): Head {
  const [named, plain] = [headAt(line, at, "named"), headAt(line, at)];
  if (named.id || plain.id) return named.id ? named : plain;
  const words = line.text.slice(plain.titleFrom);
  const label =
    /^\**(?:Q|P|Question|Pergunta|Pregunta|Frage|问)(?:\*\*)?(?: ?[:：]|[.)](?=[ *]))\**\s*/.exec(
      words,
    )?.[0];
  if (label) return { ...plain, titleFrom: plain.titleFrom + label.length };
  const isMarked =
    line.level > 0 ||
    /^(?:\*\*|\[)(?:#\d|[A-Z]{1,8}-?\d|\d[\d.]{0,8}[.)* ])|^[A-Z]{1,8}-\d|^\d{1,3}\.\d/.test(words);
  return isMarked ? headAt(line, at, "other") : plain;
}
