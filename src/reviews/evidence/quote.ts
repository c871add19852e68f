import { withoutMacLineEnds } from "../../markdown/lines";
import { lineAt } from "../read/outline";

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
  // Whoever shortens a call closes its bracket, wherever they stop.
  const pieces = whole
    .replace(/(\.{3}|…)([^]{0,200}?)[)\]};]{1,8}$/, "$1$2")
    .split(/\.{3}|…/)
    .filter(Boolean);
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

/** `Order.refund` names a method that no line spells so, and a long excerpt may have its writer's remarks in it. */
export function isParaphrase({ squeezed }: SearchableText, quote: string): boolean {
  const isThere = (part: string): boolean => squeezed.includes(squeeze(part));
  if (/^[\w$]+(?:(?:\.|::|#)[\w$]+)*(?:\(\))?$/.test(quote))
    return quote.split(/\W+/).every(isThere);
  const lines = quote
    .split("\n")
    .filter((line) => line.trim().length > 8)
    .slice(0, 40);
  return lines.length > 2 && lines.filter(isThere).length >= lines.length / 2;
}
