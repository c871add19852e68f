import type { Span } from "../../markdown/edits";
import { linesOf, withLineFeeds, type Line } from "../../markdown/lines";
import { scanLines, titleOf } from "../../markdown/scan";

export interface AuditLine extends Span {
  text: string;
  /** `hidden` is fenced code or a comment, where nothing is a question or a label. */
  kind: "blank" | "hidden" | "rule" | "heading" | "text";
  /** Of a heading; otherwise 0. */
  level: number;
  /** Where the words of a heading begin in `text`. */
  indent: number;
  /** What a person has said that it is, in a comment at its end. `text` stops before that. */
  said?: Saying;
}

export const sayings = { question: "<!-- question -->", other: "<!-- not a question -->" };
type Saying = keyof typeof sayings;

/** On a field of ours that must not count as a sign of which lines are questions. */
export const addedMark = "<!-- added -->";

const heading = /^ {0,3}(#{1,6}|~~(?:\\?#){1,6})(?:\s+|(?=Q\d))/;
const rule = /^ {0,3}(?:-[ \t-]{2,}|\*[ \t*]{2,}|_[ \t_]{2,}|={3,}\s*)$/;

/**
 * Sorts the lines of prose by an audit's looser rules: in real audits a struck heading is one, and
 * an answer above `---` is none.
 */
export function auditLines(text: string, start: number): { lines: AuditLine[]; unclosed?: Span } {
  const lines: AuditLine[] = [];
  let openFence: Span | undefined;
  let openComment: Span | undefined;
  const plain = linesOf(withLineFeeds(text), start).map(withoutColours);
  for (const { text: words, from, kind, fence, unclosed } of scanLines(plain, { fenceIn })) {
    const to = from + words.length;
    const line: AuditLine = { text: words, from, to, kind: "hidden", level: 0, indent: 0 };
    if (unclosed) openComment ??= { from, to };
    else if (kind === "prose") classify(withSaying(line), lines);
    openFence = fence && (openFence ?? { from, to });
    lines.push(line);
  }
  return { lines, unclosed: openComment ?? openFence };
}

function withSaying(line: AuditLine): AuditLine {
  if (!line.text.includes(" question -->")) return line;
  const words = line.text.trimEnd();
  line.said = (["question", "other"] as const).find((saying) => words.endsWith(sayings[saying]));
  if (line.said) line.text = words.slice(0, -sayings[line.said].length).trimEnd();
  return line;
}

/** No fence to Markdown, but its closing line would otherwise open one. */
function fenceIn(line: string): string | undefined {
  return line.includes("```")
    ? /^[^`:]{1,60}:[*_]{0,2} ?(`{3,})\w*\s*$/.exec(line)?.[1]
    : undefined;
}

/** A line pasted from a terminal may have colour codes around it. */
function withoutColours(line: Line): Line {
  if (!line.text.includes("\u001B")) return line;
  const lead = /^(?:\p{Cc}\[[\d;]{0,16}m)+/u.exec(line.text)?.[0].length ?? 0;
  const text = line.text.slice(lead).replace(/(?:\p{Cc}\[[\d;]{0,16}m){1,4}\s*$/u, "");
  return { ...line, text, from: line.from + lead };
}

function classify(line: AuditLine, above: AuditLine[]): void {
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

export function headingText(line: AuditLine): string {
  return titleOf(line.text.slice(line.indent));
}

export function indentOf(text: string): number {
  return (/^\s*/.exec(text)?.[0] ?? "").replaceAll("\t", "    ").length;
}

/** For each heading, the level of the next. */
export function levelsBelow(lines: readonly AuditLine[]): number[] {
  const levels: number[] = [];
  let last = -1;
  lines.forEach(({ level }, at) => {
    if (level && last >= 0) levels[last] = level;
    if (level) last = at;
  });
  return levels;
}
