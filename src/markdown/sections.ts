import type { Span } from "./edits";
import { FenceTracker } from "./fences";
import { linesOf, type Line } from "./lines";

export interface Section extends Span {
  heading: Line;
}

export interface SectionSearch {
  from?: number;
  /** Further lines that end a section, even inside an unclosed fence. */
  isBoundary?: (line: string) => boolean;
}

/** 0 when the line is no heading. */
export function headingLevel(line: string): number {
  return /^ {0,3}(#{1,6})(?:[ \t]|$)/.exec(line)?.[1]?.length ?? 0;
}

/** Whether a line is this top heading, whatever a formatter did to its case, level or stop. */
export function isHeadingOf(line: string, title: string): boolean {
  if (![1, 2].includes(headingLevel(line))) return false;
  return (
    line
      .replace(/[\s#*_:.]+/g, " ")
      .trim()
      .toLowerCase() === title.toLowerCase()
  );
}

/** The first `## title` section: all that follows its heading, up to the next one of its rank. */
export function findSection(
  text: string,
  title: string,
  search: SectionSearch = {},
): Section | undefined {
  const lines = linesOf(text, search.from);
  const isBoundary = search.isBoundary ?? (() => false);
  const isTitle = (line: Line): boolean => isHeadingOf(line.text, title);
  // A fence left open above the heading must not hide it for good.
  const heading = proseAmong(lines, isBoundary).find(isTitle) ?? lines.find(isTitle);
  if (!heading) return undefined;

  const rank = headingLevel(heading.text);
  const end = proseAmong(lines.slice(lines.indexOf(heading) + 1), isBoundary).find(
    (line) => isBoundary(line.text) || (headingLevel(line.text) || Infinity) <= rank,
  );
  return { heading, from: heading.next, to: end?.from ?? text.length };
}

function proseAmong(lines: Line[], isBoundary: (line: string) => boolean): Line[] {
  let fences = new FenceTracker();
  return lines.filter((line) => {
    if (isBoundary(line.text)) fences = new FenceTracker();
    return fences.next(line.text) === "prose";
  });
}
