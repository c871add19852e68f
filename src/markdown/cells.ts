import type { Span } from "./edits";

/** Text for a table's cell: each bar has one backslash before it, however many it had. */
export function withEscapedBars(text: string): string {
  return text.replace(/\\+\|?|\|/g, (found) => (found.endsWith("|") ? "\\|" : found));
}

/** The cells of a row that begins at `offset`, between their bars. */
export function cellsOf(row: string, offset = 0): Span[] {
  const cells: Span[] = [];
  let from = /^\s*\|/.exec(row)?.[0].length ?? 0;
  for (const { 0: mark, index } of row.matchAll(/\\.|\|/g)) {
    if (mark !== "|" || index < from) continue;
    cells.push({ from: offset + from, to: offset + index });
    from = index + 1;
  }
  if (row.slice(from).trim()) cells.push({ from: offset + from, to: offset + row.length });
  return cells;
}
