import { scanLines } from "../../markdown/scan";
import { wordsOf } from "../../markdown/words";

/** A list item with a check box. */
export interface Box {
  symbol: string;
  /** The rest of its line. */
  text: string;
  heading?: Heading;
  /** The lines below it that are neither a task nor a task's. */
  details: string[];
  /** Whether those have check boxes. */
  hasChecklist?: true;
  children: Box[];
}

export interface Heading {
  title: string;
  /** Whether a link to it would lead to an earlier one. */
  isRepeated: boolean;
  /** The line of text between it and its list, and that before it. */
  lead?: string;
  before: string;
}

/** Kanban users type a box into a card, which has one already: the inner one is theirs. */
const listItem =
  /^(?:[-*+]|\d{1,9}[.)])(?:[ \t]+|$)(?:\[ \] +[-*+] +(?=\[.\] ))?(?:\[(.)\](?:\s|$))?/u;

/** The boxes of a note, nested as they are indented. One that is no task counts as a line of text. */
export function readOutline(
  text: string,
  isTask: (symbol: string, text: string) => boolean,
): Box[] {
  const top: Box[] = [];
  const titles = new Set<string>();
  /** The list items that are open, outermost first, each with the box that it is or lies in. */
  let items: { indent: number; box?: Box }[] = [];
  let heading: Heading | undefined;
  let [previous, quotes, isInParagraph] = ["", 0, false];
  for (const { text: line, kind, level, title } of scanLines(text)) {
    const margin = /^[\s>]*/.exec(line)?.[0] ?? "";
    const rest = line.slice(margin.length);
    if (kind === "comment" || !rest) {
      isInParagraph = false;
      items.at(-1)?.box?.details.push("");
      continue;
    }
    const indent =
      widthOf(margin.slice(margin.lastIndexOf(">") + 1)) - Number(margin.includes("> "));
    const item = kind === "prose" && !level ? listItem.exec(rest) : null;
    const depth = margin.split(">").length - 1;
    const isQuoteInItem = !item && /^\s/.test(margin) && items.length > 0;
    if (level || (depth !== quotes && !isQuoteInItem)) items = [];
    if (!isQuoteInItem) quotes = depth;
    const isCode = indent >= 4 && items.length === 0 && !isInParagraph;
    while (!isQuoteInItem && indent < (items.at(-1)?.indent ?? -Infinity) + 2) items.pop();

    const owner = items.at(-1);
    const [symbol, said] = [item?.[1], rest.slice(item?.[0].length)];
    const box: Box | undefined =
      !isCode && symbol !== undefined && isTask(symbol, said)
        ? { symbol, text: said, heading, details: [], children: [] }
        : undefined;
    if (box) (owner?.box?.children ?? top).push(box);
    else if (owner?.box) {
      owner.box.details.push(
        isQuoteInItem ? line.replaceAll("\t", "    ") : " ".repeat(indent) + rest,
      );
      if (symbol !== undefined) owner.box.hasChecklist = true;
    } else if (level) {
      heading = { title, isRepeated: titles.has(wordsOf(title)), before: previous };
      titles.add(wordsOf(title));
    } else if (heading && !item) heading.lead ??= rest.trim();
    if (item && !isCode) items.push({ indent, box: box ?? owner?.box });
    [previous, isInParagraph] = [rest.trim(), kind === "prose" && !level && !isCode];
  }
  return top;
}

function widthOf(spaces: string): number {
  return spaces.replaceAll("\t", "    ").length;
}
