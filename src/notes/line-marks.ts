import { wordHashesOf, type WordHashes } from "../markdown/word-hashes";
import { compareText } from "../values/order";
import { isEdited, type Region } from "./markers";

const width = 6;

/**
 * By a region's exact hash, a short hash for each line that we wrote in it. With these, a
 * person's lines can be told from ours long after the tracker's text has changed.
 */
export type LineMarks = Record<string, string>;

/** Empty for a line with no words. */
export function markOfLine(line: string): string {
  const { whole, lines } = wordHashesOf(line);
  return lines.length > 0 ? whole.slice(-width) : "";
}

export function marksOfText(text: string): string {
  return marksIn(wordHashesOf(text));
}

export function marksIn({ lines }: WordHashes): string {
  return lines.map((hash) => hash.slice(-width)).join("");
}

export function splitMarks(marks: string): string[] {
  return marks.match(new RegExp(`.{${width}}`, "g")) ?? [];
}

/** Marks that are known stay, so that a formatter's new line breaks change nothing. */
export function lineMarksOf(regions: Iterable<Region>, known: LineMarks = {}): LineMarks {
  const entries = [...regions].flatMap((region) => {
    const marks = known[region.exactHash] ?? (isEdited(region) ? "" : marksOfText(region.content));
    return marks ? [[region.exactHash, marks] as const] : [];
  });
  return sortedMarks(entries);
}

export function sortedMarks(entries: (readonly [exactHash: string, marks: string])[]): LineMarks {
  // With no prototype it is a plain table, and the engine makes no class for each set of keys.
  const marks = Object.create(null) as LineMarks;
  for (const [hash, own] of entries.sort(([a], [b]) => compareText(a, b))) marks[hash] = own;
  return marks;
}
