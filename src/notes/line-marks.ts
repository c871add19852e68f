import { wordHashesOf, type WordHashes } from "../markdown/word-hashes";
import { wordsOf } from "../markdown/words";
import { RunningHash } from "../values/hash";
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

const mostWrappedLines = 40;
const longestLine = 4000;

/**
 * The places of the lines that we wrote, and the marks that show it. A formatter may have broken
 * one of our lines into several, or joined several into one.
 */
export function writtenAmong(
  lines: readonly string[],
  marks: ReadonlySet<string>,
): { written: Set<number>; seen: Set<string> } {
  const found = { written: new Set<number>(), seen: new Set<string>() };
  const words = marks.size > 0 ? lines.map(wordsOf) : [];
  for (let from = 0; from < words.length; from++) {
    const mark = markOfLine(lines[from] ?? "");
    const run = marks.has(mark)
      ? { length: 1, marks: [mark] }
      : runFrom(words.slice(from, from + mostWrappedLines), marks);
    for (const one of run?.marks ?? []) found.seen.add(one);
    for (let at = 0; run && at < run.length; at++) found.written.add(from + at);
    from += (run?.length ?? 1) - 1;
  }
  return found;
}

/** The first few lines, where their words together are those of some of ours. */
function runFrom(
  words: string[],
  known: ReadonlySet<string>,
): { length: number; marks: string[] } | undefined {
  const tries = [{ hash: new RunningHash(), marks: [] as string[] }];
  for (const [at, line] of words.entries()) {
    if (line === "" || line.length > longestLine) return undefined;
    let ended: string[] | undefined;
    for (const unit of line.split("")) {
      ended = undefined;
      for (const { hash, marks } of tries) {
        const mark = hash.add(unit).result().slice(-width);
        if (known.has(mark)) ended ??= [...marks, mark];
      }
      if (ended && tries.push({ hash: new RunningHash(), marks: ended }) > 8) tries.shift();
    }
    if (ended) return { length: at + 1, marks: ended };
  }
  return undefined;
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
