import type { Span } from "../../markdown/edits";
import { FenceTracker } from "../../markdown/fences";
import { linesOf, withLineFeeds, type Line } from "../../markdown/lines";

export interface ScannedLine extends Span {
  text: string;
  /** `hidden` is fenced code or a comment, where nothing is a question or a label. */
  kind: "blank" | "hidden" | "rule" | "heading" | "text";
  /** Of a heading; otherwise 0. */
  level: number;
  /** Where the words of a heading begin in `text`. */
  indent: number;
}

const heading = /^ {0,3}(#{1,6}|~~(?:\\?#){1,6})(?:\s+|(?=Q\d))/;
/** No fence to Markdown, but its closing line would otherwise open one. */
const fenceAfterLabel = /^[^`:]{1,60}:[*_]{0,2} ?(`{3,})\w*\s*$/;
const rule = /^ {0,3}(?:-[ \t-]{2,}|\*[ \t*]{2,}|_[ \t_]{2,}|={3,}\s*)$/;

/**
 * Sorts lines by kind. A Markdown parser would not do: in real audits a struck heading is no
 * heading, and an answer above `---` is one.
 */
export function scanLines(text: string, from: number): { lines: ScannedLine[]; unclosed?: Span } {
  const fences = new FenceTracker();
  const lines: ScannedLine[] = [];
  let opened: ScannedLine | undefined;
  let commentEnd: string | undefined;
  for (const raw of linesOf(withLineFeeds(text), from)) {
    const { text: words, from: at } = withoutColours(raw);
    const to = at + words.length;
    const line: ScannedLine = { text: words, from: at, to, kind: "hidden", level: 0, indent: 0 };
    if (commentEnd) {
      if (words.includes(commentEnd)) commentEnd = undefined;
    } else if (/```|~~~/.test(words) ? fences.next(words) !== "prose" : fences.open) {
      opened ??= line;
    } else if (/^\s*(?:<!--|%%)/.test(words)) {
      const end = words.trimStart().startsWith("%") ? "%%" : "-->";
      if (!words.trimStart().includes(end, 2)) [commentEnd, opened] = [end, line];
    } else {
      classify(line, lines);
      const fence = words.includes("```") ? fenceAfterLabel.exec(words)?.[1] : undefined;
      if (fence && fences.next(fence) === "open") opened = line;
    }
    if (!commentEnd && !fences.open) opened = undefined;
    lines.push(line);
  }
  return { lines, unclosed: opened && { from: opened.from, to: opened.to } };
}

/** A line pasted from a terminal may have colour codes around it. */
function withoutColours(line: Line): Line {
  if (!line.text.includes("\u001B")) return line;
  const lead = /^(?:\p{Cc}\[[\d;]{0,16}m)+/u.exec(line.text)?.[0].length ?? 0;
  const text = line.text.slice(lead).replace(/(?:\p{Cc}\[[\d;]{0,16}m){1,4}\s*$/u, "");
  return { ...line, text, from: line.from + lead };
}

function classify(line: ScannedLine, above: ScannedLine[]): void {
  const [marks, hashes] = heading.exec(line.text) ?? [];
  if (marks && hashes) {
    line.kind = "heading";
    line.level = hashes.split("#").length - 1;
    line.indent = marks.length;
  } else if (!/\S/.test(line.text)) line.kind = "blank";
  else if (!rule.test(line.text) || line.text.replace(/\s/g, "").length < 3) line.kind = "text";
  else {
    line.kind = "rule";
    const title = above.at(-1);
    const alone = title?.kind === "text" && above.at(-2)?.kind !== "text";
    // Three dashes below a paragraph are a rule that lacks its blank line.
    if (alone && /^(?:=+|-{4,})\s*$/.test(line.text) && /^[\p{L}\d][^:]{0,80}$/u.test(title.text)) {
      title.kind = "heading";
      title.level = line.text.startsWith("=") ? 1 : 2;
      line.kind = "blank";
    }
  }
}

/** A heading's words, without closing hashes. */
export function headingText(line: ScannedLine): string {
  return line.text
    .slice(line.indent)
    .trimEnd()
    .replace(/\s#{1,6}$/, "");
}

export function indentOf(text: string): number {
  return (/^\s*/.exec(text)?.[0] ?? "").replaceAll("\t", "    ").length;
}
