import type { ScannedLine } from "../../markdown/scan";
import { fieldsIn, leadingField } from "./fields";
import type { Candidate } from "./finding";
import { labelOn, withoutLabel } from "./line-labels";
import { bareWords, hasContent, leadLength, listMarker, saysNothing, spanOf } from "./outline";
import { sectionSeverity } from "./section-severity";
import { namesSection, sectionUnder, type Section } from "./sections";
import { isLesser, knownSeverityIn, rankOf } from "./severities";
import { isTableDivider, rowCandidates } from "./table";
import { readTitle, type Title } from "./titles";

interface Block {
  table: boolean;
  lines: [ScannedLine, ...ScannedLine[]];
}

/** The paragraphs, list items and table rows of a section that could be findings. */
export function candidatesIn(
  text: string,
  lines: ScannedLine[],
  top: Section,
  isLaterRound: boolean,
): Candidate[] {
  let section = top;
  return blocksOf(unnested(lines)).flatMap((block, at, blocks) => {
    if (block.table) return rowCandidates(text, block.lines, section);
    const label = labelAbove(block, blocks[at + 1]);
    if (label === undefined) {
      // Any other label may end the last one's list, or only divide it.
      if (isOtherLabel(block))
        section =
          top.kind === "resolved"
            ? { ...top, kind: "lookBack" }
            : section.severity && !top.severity
              ? { kind: "findings" }
              : top;
      // A label between two numbered titles was a part of the first.
      if (
        top.severity &&
        /^\*\*\d/.test(block.lines[0].text) &&
        !/^\*\*1\b/.test(block.lines[0].text) &&
        rankOf(top.severity) < rankOf(section.severity ?? "")
      )
        section = top;
      return paragraph(text, block, section);
    }
    // Below "**Strengths:**" and the like, the items are none of a rated section's findings.
    section = sectionUnder(top, label, isLaterRound);
    return [];
  });
}

/** Below a bullet that only names a severity, the nested items are read as if they stood at the margin. */
function unnested(lines: ScannedLine[]): ScannedLine[] {
  let margin = 0;
  return lines.map((line, at) => {
    const indent = line.text.search(/\S/);
    let cut = Math.min(margin, Math.max(indent, 0));
    if (indent === 0) {
      const marker = listMarker.exec(line.text)?.[0] ?? "";
      const nested = /^(\s+)(?:[-*+]|\d+[.)]) /.exec(lines[at + 1]?.text ?? "")?.[1];
      const words = line.text.slice(marker.length);
      const isLabel =
        nested &&
        line.kind === "prose" &&
        words.length < 40 &&
        !/[:—–] ?\w/.test(words) &&
        sectionSeverity(words);
      [margin, cut] = isLabel ? [nested.length, marker.length] : [0, 0];
    }
    return cut ? { ...line, from: line.from + cut, text: line.text.slice(cut) } : line;
  });
}

function isOtherLabel({ lines: [line, second] }: Block): boolean {
  const field = line.text.startsWith("**") ? leadingField(line) : undefined;
  return (
    !opensItem(line) &&
    ((field !== undefined && !field.name) ||
      (!second && /^[^.]{1,70}:\W{0,3}$/.test(line.text.trimEnd())))
  );
}

/** As in "There are also two minor points:". */
const announcing = /\b(?:one|two|three|four|a few|some) (\w+ \w+)[^.:]{0,40}:\W{0,3}$/i;

/** A short line that heads a list as a heading would. */
function labelAbove({ lines: [line, second] }: Block, next: Block | undefined): string | undefined {
  if (second || !next || line.kind !== "prose" || opensItem(line) || labelOn(line.text))
    return undefined;
  const announced = knownSeverityIn(announcing.exec(line.text.trimEnd().slice(-80))?.[1] ?? "");
  if (announced && isLesser(announced) && opensItem(next.lines[0])) return announced;
  const words = bareWords(line.text.replace(/<\/?(?:details|summary|b|strong)>/g, "")).replace(
    /[:：]$/,
    "",
  );
  const heads = next.table || opensItem(next.lines[0]) || next.lines[0].text.startsWith("**");
  if (!heads || words.length > 70 || words.endsWith(".")) return undefined;
  const dotted = /^\*\*([🔴🟠🟡] \S+(?: \S+)?)\*\*:?\s*$/u.exec(line.text)?.[1];
  return sectionSeverity(words) !== undefined ||
    (!dotted && namesSection(words) && !/: \S/.test(words))
    ? words
    : dotted;
}

/** Whether a line opens a finding of its own, as `D2. …` or `1. …` does. */
export function opensItem(line: ScannedLine): boolean {
  if (line.kind !== "prose" || (/^\s{2}|^\t/.test(line.text) && !labelOn(line.text))) return false;
  if (labelOn(line.text) || (listMarker.test(line.text) && !leadingField(line)?.name)) return true;
  if (/^\*\*(?:\d{1,3}[.)]|[A-Z][.)] |(?:Issue|Finding|Bug) #?\d)/.test(line.text)) return true;
  return /^\W{0,2}[A-Z][A-Z-]*\d+\W{0,2}(?:[.:)]| [—–-])/.test(line.text.slice(0, 40));
}

function blocksOf(lines: ScannedLine[]): Block[] {
  const blocks: Block[] = [];
  let afterBlank = true;
  lines.forEach((line, at) => {
    const last = blocks.at(-1);
    const table = line.kind === "prose" && isTableDivider(lines[at + 1]);
    // Bullets below a numbered or a bold title are its details, though they stand at the margin.
    const isDetail =
      /^[-*+] /.test(line.text) &&
      !labelOn(line.text) &&
      isTitled(last) &&
      !readTitle(line.text.slice(2)).severity;
    // Findings that are only fields begin where the first field comes again.
    const opening = last && leadingField(last.lines[0]);
    const isNext =
      !/^\s/.test(line.text) &&
      ((opening?.name && leadingField(line)?.label === opening.label) ||
        (last && isTaggedLine(last.lines[0]) && isTaggedLine(line)));
    const goesOn =
      !afterBlank ||
      line.kind !== "prose" ||
      /^\s/.test(line.text) ||
      leadingField(line)?.name ||
      isBelowBoldTitle(last, line);
    const continues = last?.table
      ? !afterBlank && line.text.includes("|")
      : !isNext && (isDetail || (!table && !opensItem(line) && goesOn));
    afterBlank = !hasContent(line);
    if (afterBlank) return;
    if (last && continues) last.lines.push(line);
    else blocks.push({ table, lines: [line] });
  });
  return blocks;
}

/** As in "Major: the key is logged". Several may follow each other with no blank line. */
function isTaggedLine({ kind, text }: ScannedLine): boolean {
  return (
    kind === "prose" &&
    /^\p{L}[^:]{2,20}: /u.test(text) &&
    opensTagged.test(text) &&
    readTitle(text).severity !== undefined
  );
}

/** A bold title has the paragraphs that follow, up to the next title or label. */
function isBelowBoldTitle(block: Block | undefined, { text }: ScannedLine): boolean {
  return (
    block?.lines[0].text.startsWith("**") === true &&
    isTitled(block) &&
    !/^[^\p{L}`]*(?:\*\*|\[)/u.test(text.slice(0, 40)) &&
    !namesSection(text) &&
    !(sectionSeverity(text) ?? readTitle(text).severity)
  );
}

function isTitled(block: Block | undefined): boolean {
  const first = block?.lines[0];
  if (!first || /^[-*+] /.test(first.text)) return false;
  return (
    opensItem(first) ||
    isBoldTitle(first) ||
    (first.text.startsWith("**") &&
      readTitle(first.text).severity !== undefined &&
      !sectionSeverity(first.text))
  );
}

/** Bold words that are no label open a paragraph. */
function isBoldTitle({ text }: ScannedLine): boolean {
  const words = /^\*\*([^*]{8,200}[^*:：])\*\*(?![:：])/.exec(text)?.[1] ?? "";
  return (
    words.includes(" ") && !words.includes(": ") && !namesSection(words) && !sectionSeverity(words)
  );
}

const opensTagged = /^(?:\[|\W{0,4}(?:severity: )?(?:crit|block|high|major|med|minor|low|nit))/i;

function paragraph(text: string, { lines }: Block, section: Section): Candidate[] {
  const head = spanOf(lines[0]);
  const to = spanOf(lines.at(-1) ?? lines[0]).to;
  const fields = fieldsIn(text, lines, true).filter(
    (field) => field.name ?? field.from > head.from,
  );
  const opening = text
    .slice(head.from, fields[0]?.from ?? to)
    .trim()
    .replace(listMarker, "");
  const whole = readTitle(withoutLabel(opening).replace(/\s+/g, " "));
  // A tag may close the first line of several.
  const firstLine = readTitle(withoutLabel(opening.slice(0, leadLength + 1).replace(/\n[^]*/, "")));
  const title = {
    ...whole,
    severity: whole.severity ?? firstLine.severity,
    fixed: whole.fixed || firstLine.fixed,
  };
  const label = labelOn(lines[0].text);
  // "Low issues: 0" is a count, whatever field follows it.
  const isDescribed =
    !/^[^:]{0,30}:\W{0,3} \d+\s*$/.test(lines[0].text) &&
    fields.some(
      ({ name }) =>
        name === "description" ||
        (name === "severity" && (fields.length > 1 || opensItem(lines[0]))),
    );
  if (
    lines[0].kind !== "prose" ||
    (!label &&
      !isDescribed &&
      (isCount(title) || saysNothing(title.words) || /^none [—–-] /i.test(opening)))
  )
    return [];
  const isBold = /^\W{0,4}\*\*/u.test(opening);
  const isItem =
    opensItem(lines[0]) ||
    (isBold && title.id !== undefined) ||
    (section.severity !== undefined &&
      /^(?:issue|problem|finding|file|location)$/i.test(leadingField(lines[0])?.label ?? "")) ||
    (section.severity !== undefined &&
      isBoldTitle(lines[0]) &&
      !saysNothing(opening.replace(/^\*\*[^*]*\*\*/, "")));
  // "Coverage (low)" rates something, and in running prose only a word at the very start is a tag.
  const isRating =
    section.kind !== "findings" &&
    !opensTagged.test(opening) &&
    !lines[1] &&
    /^[*_]*\p{L}+(?: \p{L}+)?[*_]* [(—–-]\W*\w+\W*$/u.test(opening.slice(0, 60));
  const isProse = !isItem && !isBold && (!opensTagged.test(opening) || /^\w+\. /.test(opening));
  if (!title.id && (isRating || isProse)) title.severity = undefined;
  return [{ from: head.from, to, head, shape: "paragraph", title, fields, section, isItem, label }];
}

/** "Critical: 2" is a count. */
function isCount({ words }: Title): boolean {
  return /^\d*\W*(?:(?:issues?|findings?)\b.{0,20})?$|^\d+ ?(?:[(,|]|open\b|found\b|remain)|^[^:]{0,30}: \d+$/i.test(
    bareWords(words),
  );
}
