import type { Span } from "./edits";
import { linesOf, type Line } from "./lines";
import { headingLevel, scanLines, type ScannedLine, type ScanOptions } from "./scan";

export interface Section extends Span {
  heading: Line;
}

/** A boundary also ends a section. */
export interface SectionSearch extends ScanOptions {
  from?: number;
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
  const isTitle = (line: Line): boolean => isHeadingOf(line.text, title);
  const firstAmong = (some: Line[]): Section | undefined => {
    let heading: ScannedLine | undefined;
    for (const line of scanLines(some, search)) {
      if (!heading) heading = line.level && isTitle(line) ? line : undefined;
      else if (search.isBoundary?.(line.text) || (line.level || Infinity) <= heading.level)
        return { heading, from: heading.next, to: line.from };
    }
    return heading && { heading, from: heading.next, to: text.length };
  };
  const shown = firstAmong(lines);
  // Between a note's markers, a stray fence or comment mark must not hide a heading for good.
  const hidden = shown || !search.isBoundary ? -1 : lines.findIndex(isTitle);
  return hidden < 0 ? shown : firstAmong(lines.slice(hidden));
}
