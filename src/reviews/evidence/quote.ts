import { withoutMacLineEnds } from "../../markdown/lines";

/** A file prepared for finding quotes, which seldom keep its spacing. */
export interface SearchableText {
  lines: string[];
  squeezed: string;
  /** Where each line begins in `squeezed`. */
  starts: number[];
}

export interface LineRange {
  line: number;
  endLine: number;
}

function squeeze(text: string): string {
  return text.normalize("NFC").replace(/\s+/g, "").replace(/[“”]/g, '"').replace(/[‘’]/g, "'");
}

export function searchable(text: string): SearchableText {
  const lines =
    text === ""
      ? []
      : withoutMacLineEnds(text)
          .replace(/^\uFEFF|\r?\n$/g, "")
          .split(/\r?\n/);
  const squeezed = lines.map(squeeze);
  let length = 0;
  const starts = squeezed.map((line) => (length += line.length) - line.length);
  return { lines, squeezed: squeezed.join(""), starts };
}

const maxGap = 2000;

/** The lines of the quote nearest to the cited ones. An ellipsis in it stands for left-out text. */
export function findQuote(
  file: SearchableText,
  quote: string,
  cited: LineRange,
): LineRange | undefined {
  const whole = squeeze(quote);
  const pieces = whole.split(/\.{3}|…/).filter(Boolean);
  return (
    nearest(file, [whole], cited) ??
    (pieces[0] === whole ? undefined : nearest(file, pieces, cited))
  );
}

function nearest(file: SearchableText, pieces: string[], cited: LineRange): LineRange | undefined {
  const [first, ...rest] = pieces;
  if (!first) return undefined;
  const { squeezed, starts } = file;
  const from = starts[cited.line - 1] ?? squeezed.length;
  const rangeAt = (start: number): LineRange[] => {
    if (start < 0) return [];
    let end = start + first.length;
    for (const piece of rest) {
      const gap = squeezed.slice(end, end + maxGap + piece.length).indexOf(piece);
      if (gap < 0) return [];
      end += gap + piece.length;
    }
    return [{ line: lineAt(starts, start), endLine: lineAt(starts, end - 1) }];
  };
  const around = [squeezed.indexOf(first, from), squeezed.lastIndexOf(first, from)];
  return around.flatMap(rangeAt).sort((a, b) => distance(a, cited) - distance(b, cited))[0];
}

/** 0 when the ranges share a line. */
export function distance(a: LineRange, b: LineRange): number {
  return Math.max(0, a.line - b.endLine, b.line - a.endLine);
}

function lineAt(starts: number[], offset: number): number {
  let [low, high] = [0, starts.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
