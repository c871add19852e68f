import type { Span } from "../../markdown/edits";
import { FenceTracker, type FenceRole } from "../../markdown/fences";
import { linesOf, type Line } from "../../markdown/lines";

export interface MarkedLine extends Line {
  role: FenceRole | "comment";
}

/** A heading with the lines up to the next heading. The first part of a text has level 0. */
export interface Part {
  level: number;
  title: string;
  head: Span;
  lines: MarkedLine[];
}

/** Labels and titles are looked for in this much of a line, which keeps reading linear. */
export const leadLength = 400;

export const listMarker = /^\s*(?:[-*+•]|\d{1,9}[.)])\s+/;

export function outlineOf(text: string, from: number): Part[] {
  let part: Part = { level: 0, title: "", head: { from, to: from }, lines: [] };
  const parts = [part];
  const fences = new FenceTracker();
  let inComment = false;
  for (const line of linesOf(text, from)) {
    inComment ||= !fences.open && /^\s*<!--/.test(line.text);
    const role = inComment ? "comment" : fences.next(line.text.slice(0, leadLength));
    if (line.text.includes("-->")) inComment = false;
    const heading = role === "prose" ? (hashed(line) ?? underlined(line, part)) : undefined;
    if (heading) parts.push((part = heading));
    else part.lines.push({ ...line, role });
  }
  return parts;
}

function hashed(line: Line): Part | undefined {
  const marks = /^ {0,3}(#{1,6})(?:\s|$)/.exec(line.text);
  if (!marks?.[1]) return undefined;
  const title = line.text.slice(marks[0].length, leadLength).trim().replace(/\s#+$/, "");
  return { level: marks[1].length, title, head: spanOf(line), lines: [] };
}

/** A rule right below a field or a sentence is meant as a rule, whatever Markdown makes of it. */
function underlined(line: Line, part: Part): Part | undefined {
  const above = part.lines.at(-1);
  if (!/^(?:={3,}|-{3,})\s*$/.test(line.text) || above?.role !== "prose") return undefined;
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

function isRule(line: MarkedLine): boolean {
  return line.role === "prose" && /^(?:-{3,}|\*{3,}|_{3,})$/.test(line.text.replace(/\s/g, ""));
}

export function hasContent(line: MarkedLine): boolean {
  return line.role !== "comment" && line.text.trim() !== "" && !isRule(line);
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

export function saysNothing(text: string): boolean {
  return /^[(\s]*(?:(?:none|no (?:\w+ ){0,2}(?:issues|findings|patterns))\b(?! of).{0,40}|n\/a|tbd|todo|[-—–?…]*)[.)]*$/i.test(
    bareWords(text),
  );
}

/** The list items, or else the paragraphs, of a part. */
export function itemsOf(part: Part): string[] {
  const items: string[][] = [];
  let open: string[] | undefined;
  for (const line of part.lines) {
    if (line.role !== "prose" || !hasContent(line)) open = undefined;
    else if (open && !listMarker.test(line.text)) open.push(line.text.trim());
    else items.push((open = [line.text.replace(listMarker, "").trim()]));
  }
  return items.map((lines) => unescapedProse(lines.join(" "))).filter((item) => !saysNothing(item));
}
