import type { ScannedLine } from "../../markdown/scan";
import { fieldsIn, leadingField } from "./fields";
import type { Candidate } from "./finding";
import { bareWords, hasContent, listMarker, saysNothing, spanOf } from "./outline";
import { isTableDivider, rowCandidates } from "./table";
import { readTitle } from "./titles";

interface Block {
  table: boolean;
  lines: [ScannedLine, ...ScannedLine[]];
}

/** The paragraphs, list items and table rows of a section that could be findings. */
export function candidatesIn(text: string, lines: ScannedLine[], inherited?: string): Candidate[] {
  return blocksOf(lines).flatMap((block) =>
    block.table ? rowCandidates(text, block.lines, inherited) : paragraph(text, block, inherited),
  );
}

/** Whether a line opens a finding of its own, as `D2. …` or `1. …` does. */
export function opensItem(line: ScannedLine): boolean {
  if (line.kind !== "prose" || /^\s{2}|^\t/.test(line.text)) return false;
  if (listMarker.test(line.text) && !leadingField(line)?.name) return true;
  return /^\W{0,2}[A-Z][A-Z-]*\d+\W{0,2}(?:[.:)]| [—–-])/.test(line.text.slice(0, 40));
}

function blocksOf(lines: ScannedLine[]): Block[] {
  const blocks: Block[] = [];
  let afterBlank = true;
  lines.forEach((line, at) => {
    const last = blocks.at(-1);
    const table = line.kind === "prose" && isTableDivider(lines[at + 1]);
    const continues = last?.table
      ? !afterBlank && line.text.includes("|")
      : !table &&
        !opensItem(line) &&
        (!afterBlank || line.kind !== "prose" || /^\s/.test(line.text) || leadingField(line)?.name);
    afterBlank = !hasContent(line);
    if (afterBlank) return;
    if (last && continues) last.lines.push(line);
    else blocks.push({ table, lines: [line] });
  });
  return blocks;
}

function paragraph(text: string, { lines }: Block, inherited?: string): Candidate[] {
  const head = spanOf(lines[0]);
  const to = spanOf(lines.at(-1) ?? lines[0]).to;
  const fields = fieldsIn(text, lines, true).filter(
    (field) => field.name ?? field.from > head.from,
  );
  const opening = text.slice(head.from, fields[0]?.from ?? to).trim();
  const title = readTitle(opening.replace(listMarker, "").replace(/\s+/g, " "));
  // "Critical: 2" is a count, and "None" is no finding.
  const isCount = /^\d*\W*(?:(?:issues?|findings?)\b.{0,20})?$/i.test(bareWords(title.words));
  const described = fields.some(({ name }) => name === "description");
  if (!described && (isCount || saysNothing(title.words))) return [];
  if (lines[0].kind !== "prose" || /\[(?:RESOLVED|PASS)\]/.test(opening)) return [];
  const isItem = opensItem(lines[0]);
  if (!isItem && !title.id && !opening.startsWith("**")) title.severity = undefined;
  return [
    {
      from: head.from,
      to,
      head,
      shape: "paragraph",
      title,
      fields,
      inherited: isItem ? inherited : undefined,
    },
  ];
}
