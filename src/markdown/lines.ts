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

export function lineEndOf(text: string): "\n" | "\r\n" {
  return text[text.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n";
}

/** Counted from 1. */
export function lineNumberAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}
