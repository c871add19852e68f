import { insertBlock, type Span } from "./edits";
import { FenceTracker } from "./fences";
import { linesOf, type Line } from "./lines";

export interface Section extends Span {
  heading: Line;
}

const topHeading = /^ {0,3}#{1,2}(?:[ \t]|$)/;

export function isTopHeading(line: string): boolean {
  return topHeading.test(line);
}

/** The title of a level-two heading, without the case and punctuation that formatters change. */
export function sectionTitle(line: string): string | undefined {
  if (!/^ {0,3}##[ \t]/.test(line)) return undefined;
  return line
    .replace(/[\s#*_:.]+/g, " ")
    .trim()
    .toLowerCase();
}

/**
 * The first `## title` section: all that follows its heading, up to the next heading of level one
 * or two. `isBoundary` names further lines that end a section, even inside an unclosed fence.
 */
export function findSection(
  text: string,
  title: string,
  options: { from?: number; isBoundary?: (line: string) => boolean } = {},
): Section | undefined {
  let fences = new FenceTracker();
  let heading: Line | undefined;
  for (const line of linesOf(text, options.from)) {
    const boundary = options.isBoundary?.(line.text) ?? false;
    if (boundary) fences = new FenceTracker();
    else if (fences.next(line.text) !== "prose") continue;
    if (heading && (boundary || isTopHeading(line.text))) {
      return { heading, from: heading.next, to: line.from };
    }
    if (sectionTitle(line.text) === title.toLowerCase()) heading = line;
  }
  return heading && { heading, from: heading.next, to: text.length };
}

/** Adds a block at the end of a section, or starts that section at `otherwiseAt`. */
export function appendToSection(
  text: string,
  section: Section | { title: string; otherwiseAt: number },
  block: string,
): string {
  return "heading" in section
    ? insertBlock(text, section.to, block)
    : insertBlock(text, section.otherwiseAt, `## ${section.title}\n\n${block}`);
}
