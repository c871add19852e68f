import type { Span } from "../../markdown/edits";
import { linesOf, type Line } from "../../markdown/lines";
import { scanLines, type ScannedLine } from "../../markdown/scan";

/** A heading with the lines up to the next heading. The first part of a text has level 0. */
export interface Part {
  level: number;
  title: string;
  head: Span;
  lines: ScannedLine[];
}

/** Labels and titles are looked for in this much of a line, which keeps reading linear. */
export const leadLength = 400;

export const listMarker = /^\s*(?:[-*+•]|\d{1,9}[.)])\s+/;

export function outlineOf(text: string, from: number): Part[] {
  let part: Part = { level: 0, title: "", head: { from, to: from }, lines: [] };
  const parts = [part];
  // A pasted heading may have a no-break space.
  const lines = linesOf(text.replace(/^( {0,3}#{1,6})\u00A0/gm, "$1 "), from);
  for (const line of scanLines(withNestedFences(lines))) {
    const { level, title } = line;
    const heading = level
      ? { level, title: title.slice(0, leadLength), head: spanOf(line), lines: [] }
      : line.kind === "prose" && underlined(line, part);
    if (heading) parts.push((part = heading));
    else part.lines.push(line);
  }
  return parts;
}

/** A model often nests a fence in a `markdown` one of the same length. Markdown would end both at the inner one's end. */
function withNestedFences(lines: Line[]): Line[] {
  let inner: Line[] | undefined;
  const nested = new Set<Line>();
  for (const line of lines) {
    const language = /^\s*```(\w*)\s*$/.exec(line.text)?.[1];
    if (language === undefined) continue;
    if (!inner) inner = /^(?:markdown|md)$/.test(language) ? [] : undefined;
    else if (inner.length % 2 === (language ? 0 : 1)) inner.push(line);
    else {
      if (!language) inner.forEach((fence) => nested.add(fence));
      inner = undefined;
    }
  }
  return lines.map((line) =>
    nested.has(line) ? { ...line, text: line.text.replace("```", "'''") } : line,
  );
}

/** A rule right below a field or a sentence is meant as a rule, whatever Markdown makes of it. */
function underlined(line: Line, part: Part): Part | undefined {
  const above = part.lines.at(-1);
  if (!/^(?:={3,}|-{3,})\s*$/.test(line.text) || above?.kind !== "prose") return undefined;
  const title = above.text.slice(0, leadLength).trim();
  if (part.lines.at(-2)?.text.trim() || /^$|^[-*+|>]|\.$|^(?:PASS|FAIL)$|^verdict:/i.test(title)) {
    return undefined;
  }
  part.lines.pop();
  const head = { from: above.from, to: spanOf(line).to };
  return { level: line.text.startsWith("=") ? 1 : 2, title, head, lines: [] };
}

export function spanOf(line: Line): Span {
  return { from: line.from, to: line.from + line.text.trimEnd().length };
}

function isRule(line: ScannedLine): boolean {
  return line.kind === "prose" && /^(?:-{3,}|\*{3,}|_{3,})$/.test(line.text.replace(/\s/g, ""));
}

export function hasContent(line: ScannedLine): boolean {
  return line.kind !== "comment" && line.text.trim() !== "" && !isRule(line);
}

/** The start of some Markdown without emphasis or emoji, for comparing with known words. */
export function bareWords(text: string): string {
  return text
    .slice(0, leadLength)
    .replace(/[*_`\\]|\p{Extended_Pictographic}|\uFE0F|\u200B/gu, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** Markdown as it was before we escaped it. Code is left alone. */
export function unescapedProse(markdown: string): string {
  return markdown
    .replace(
      /\\([!-/:-@[-`{-~])|<(https?:[^\s<>]+)>|(`{3,12})[^]*?(?:\3|$)|`[^`\n]*`/g,
      (found, mark?: string, address?: string) => mark ?? address ?? found,
    )
    .replace(/[\u2060\r]/g, "")
    .trim();
}

const found = "(?: were| was)? (?:found|identified|detected|noted|observed)";
/** "None check is missing" speaks of a value. */
const bareNone = `none(?=${found}|\\W*$| ?[^\\w ]| (?:at|in|for|from|that|so|this|yet|left|new|open|currently|blocking|related|remaining|outstanding|required|needed|worth|after|as|beyond|to)\\b)`;
const none = String.raw`${bareNone}|nothing(?=${found}| to report| significant| major| blocking|\W*$)|all clear|I (?:didn't|did not) find any|(?:there are )?no (?:(?!for |of |on |in |to |with )[\w/-]+ ){0,4}(?:issues?|findings?|patterns|blockers|problems|concerns|vulnerabilities|items(?=\W*$))`;
const nothing = new RegExp(
  String.raw`^[(\s>✓]*(?:(?:${none})\b(?:.{0,42}$|${found}| (?:related|remaining|outstanding|at this|in this|for this)|[.!]| [—–-])|(?:n/a|tbd|todo|[-—–?…]*)[.)]*$)`,
  "i",
);

export function saysNothing(text: string): boolean {
  const words = bareWords(text);
  return (
    nothing.test(words) &&
    !/\b(?:except|other than|apart from|besides|still open)\b/i.test(words) &&
    !text.startsWith("`None")
  );
}

/** Whether a part opens with "None", perhaps below a line that introduces it. */
export function saysNone({ lines }: Part): boolean {
  const said = lines.filter((line) => line.kind === "prose" && /\p{L}/u.test(line.text));
  return (
    said.length < 4 &&
    said.some(({ text }) => saysNothing(text.replace(listMarker, "").replace("[ ] ", "")))
  );
}

/** The list items, or else the paragraphs, of a part. */
export function itemsOf(part: Part): string[] {
  const items: string[][] = [];
  let open: string[] | undefined;
  for (const line of part.lines) {
    if (line.kind !== "prose" || !hasContent(line)) open = undefined;
    else if (open && !listMarker.test(line.text)) open.push(line.text.trim());
    else items.push((open = [line.text.replace(listMarker, "").trim()]));
  }
  return items.map((lines) => unescapedProse(lines.join(" "))).filter((item) => !saysNothing(item));
}

/** From 1, given where each line starts. */
export function lineAt(starts: number[], offset: number): number {
  let [low, high] = [0, starts.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
