export interface Line {
  /** Without its line end. */
  text: string;
  from: number;
  /** Where the next line begins. */
  next: number;
}

/** The lines from an offset on, with their places. A byte-order mark is no part of the first. */
export function linesOf(text: string, start = 0): Line[] {
  const lines: Line[] = [];
  let from = start === 0 && text.startsWith("\uFEFF") ? 1 : start;
  while (from < text.length) {
    const feed = text.indexOf("\n", from);
    const next = feed < 0 ? text.length : feed + 1;
    const end = feed < 0 ? next : text[feed - 1] === "\r" && feed > from ? feed - 1 : feed;
    lines.push({ text: text.slice(from, end), from, next });
    from = next;
  }
  return lines;
}

export function lineEndOf(text: string): "\n" | "\r\n" | "\r" {
  const feed = text.indexOf("\n");
  if (feed < 0 && text.includes("\r")) return "\r";
  return text[feed - 1] === "\r" ? "\r\n" : "\n";
}

/** Counted from 1. It reads all text before the offset, so for many offsets use `lineNumbersIn`. */
export function lineNumberAt(text: string, offset: number): number {
  return lineNumbersIn(text)(offset);
}

/** Gives the line of each offset, and counts on from the last one while they rise. */
export function lineNumbersIn(saved: string): (offset: number) => number {
  const text = withoutMacLineEnds(saved);
  let [line, reached, feed] = [1, 0, text.indexOf("\n")];
  return (offset) => {
    if (offset < reached) [line, feed] = [1, text.indexOf("\n")];
    for (; feed >= 0 && feed < offset; line++) feed = text.indexOf("\n", feed + 1);
    reached = offset;
    return line;
  };
}

/** Whether the lines and table cells together are more than a limit. Each costs a reader memory. */
export function hasMoreLinesThan(text: string, limit: number): boolean {
  if (text.length <= limit) return false;
  const ends = /\r\n?|[\n|]/g;
  let found = 0;
  while (found <= limit && ends.test(text)) found++;
  return found > limit;
}

/** Old Mac line ends become line feeds, which moves no offset. */
export function withLineFeeds(text: string): string {
  return text.replace(/\r(?!\n)/g, "\n");
}

/** The same for a file that was saved so, as its first line shows. Any other keeps a stray return. */
export function withoutMacLineEnds(text: string): string {
  return /^[^\r\n]*\r(?!\n)/.test(text) ? withLineFeeds(text) : text;
}
