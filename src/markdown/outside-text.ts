import { codeBlock, escapeLine, withoutControls, type EscapeOptions } from "./escape";
import { FenceTracker, type Fence } from "./fences";

type Block = { code: boolean; lines: string[]; language?: string };

const containers = /^(?:[ \t>]|(?:[-*+]|\d{1,9}[.)])(?=[ \t]))*/;
const listItem = /^\s*(?:[-*+]|\d{1,9}[.)])\s/;
const indentedCode = /^(?: {4}|\t)/;

/**
 * Markdown from a tracker, a file or a model, made safe to stand in a note. Lists, code,
 * emphasis, tables and web links still read well. Headings become bold lines and check boxes
 * become symbols, so the text opens no section and feeds no to-do query.
 *
 * Every code block is lifted to the left margin and closed. Obsidian's two parsers disagree
 * about nested and indented code, and text that one takes for code must not be live in the other.
 */
export function outsideText(markdown: string, options: EscapeOptions = {}): string {
  return blocksOf(withoutControls(markdown))
    .map(({ code, lines, language }) =>
      code ? codeBlock(lines.join("\n"), language) : escapeProse(lines, options),
    )
    .filter((block) => block !== "")
    .join("\n\n");
}

function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  const fences = new FenceTracker();
  let inList = false;
  let indented: Block | undefined;
  let afterBlank = true;
  for (const line of text.split("\n")) {
    const blank = line.trim() === "";
    const last = blocks.at(-1);
    if (indented && (blank || indentedCode.test(line))) {
      indented.lines.push(line.replace(indentedCode, ""));
      continue;
    }
    while (indented?.lines.at(-1)?.trim() === "") indented.lines.pop();
    indented = undefined;
    const role = fences.next(line);
    if (role === "open") {
      blocks.push({ code: true, lines: [], language: fences.open?.info.split(/\s/)[0] });
    } else if (role === "code" && fences.open) {
      last?.lines.push(withoutPrefix(line, fences.open));
    } else if (role === "prose" && !blank && afterBlank && !inList && indentedCode.test(line)) {
      indented = { code: true, lines: [line.replace(indentedCode, "")] };
      blocks.push(indented);
    } else if (role === "prose") {
      if (!blank) inList = listItem.test(line) || (inList && (!afterBlank || /^\s/.test(line)));
      if (last && !last.code) last.lines.push(line);
      else blocks.push({ code: false, lines: [line] });
    }
    afterBlank = blank;
  }
  while (indented?.lines.at(-1)?.trim() === "") indented.lines.pop();
  return blocks;
}

function withoutPrefix(line: string, fence: Fence): string {
  const margin = (fence.prefix.includes(">") ? /^[\s>]*/ : /^\s*/).exec(line)?.[0].length ?? 0;
  return line.slice(Math.min(margin, fence.prefix.length));
}

function escapeProse(lines: string[], { keepVaultLinks }: EscapeOptions): string {
  const inTable = lines.some((line) => line.includes("-") && /^[\s>|:-]+$/.test(line));
  const lineOptions = { keepVaultLinks, inTable };
  // Prose that went on below a lifted code block would otherwise become code itself.
  const margin = lines.find((line) => line.trim())?.search(/\S/) ?? 0;
  return lines
    .map((line) => line.slice(Math.min(margin, Math.max(0, line.search(/\S/)))).trimEnd())
    .map((line) => escapeProseLine(line, lineOptions))
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

function escapeProseLine(line: string, options: EscapeOptions): string {
  // Most lines are empty or begin with a word, and so open no block.
  if (/^(?:[a-z]|$)/i.test(line)) return escapeLine(line, options);
  // Right below a paragraph, a rule or an underline would turn it into a heading.
  if (/^\s*([-=*_])(?:\s*\1)*$/.test(line))
    return /^\s*[-*_][\s*_-]{2,}/.test(line) ? "\n***\n" : "";
  const lead = (containers.exec(line)?.[0] ?? "").replace(/>{7}/, "> > > > > > > ");
  const rest = line.replace(containers, "");
  const heading = /^#{1,6}(?:\s+|$)(.*)/s.exec(rest)?.[1]?.replace(/\s#+$/, "");
  if (heading !== undefined) {
    const bold = heading && `**${escapeLine(heading.replaceAll("**", ""), options)}**`;
    return lead.trim() ? lead + bold : `\n${lead}${bold}\n`;
  }
  const box = listItem.test(lead.replaceAll(">", "")) ? /^\[([ xX])\](?=\s|$)/.exec(rest) : null;
  if (box) return `${lead}${box[1] === " " ? "☐" : "☑"}${escapeLine(rest.slice(3), options)}`;
  const escaped = escapeLine(rest, options).replace(/^(?:=|-(?=-*$)|\|(?=\|{6}))/, "\\$&");
  return lead + escaped;
}
