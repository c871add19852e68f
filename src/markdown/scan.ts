import { FenceTracker, type Fence } from "./fences";
import { linesOf, type Line } from "./lines";

export interface ScannedLine extends Line {
  /** Fences count as code. A line with words before its comment is prose. */
  kind: "prose" | "code" | "comment";
  /** Of a heading that shows; otherwise 0. */
  level: number;
  title: string;
  /** The fence that is open after this line. */
  fence: Fence | undefined;
  /** It begins with a comment that never closes. */
  unclosed: boolean;
}

export interface ScanOptions {
  /** Lines that end any fence or comment that was left open above them. */
  isBoundary?: (line: string) => boolean;
  /** Further lines that no comment reaches past. */
  endsComment?: (line: string) => boolean;
  /** The fence that a line of prose opens in a looser format. */
  fenceIn?: (line: string) => string | undefined;
}

/** The comments within a phrase or a field. */
export const comments = /<!--[^]*?(?:-->|$)|%%[^]*?%%/g;

/** An escape, a code span or stray backticks, in which no mark opens a comment. */
export const literal = /\\.|(`{1,8})(?!`).{0,999}?[^`\n]\1(?!`)|`+/g;

const mayComment = /^\s*<!--|%%/;
const hasLoneMark = (line: string): boolean =>
  line.includes("%%") && line.replace(literal, "").split("%%").length % 2 === 0;

/** A whole comment further down is no end for one that was left open. */
const closers = {
  html: (line: string) => line.includes("-->") && !line.split("-->", 1)[0]?.includes("<!--"),
  block: hasLoneMark,
  // Within a sentence the mark is as likely a format string, so it needs a clear end.
  inline: (line: string) => hasLoneMark(line) && line.trimEnd().endsWith("%%"),
};

/**
 * Every reader of Markdown asks this what each line is. It follows Obsidian, except that a comment
 * which never closes hides nothing: a slip of the hand must not take the rest from a reader.
 */
export function* scanLines(
  source: string | readonly Line[],
  { isBoundary, endsComment, fenceIn }: ScanOptions = {},
): Generator<ScannedLine> {
  const lines = typeof source === "string" ? linesOf(source) : source;
  const fences = new FenceTracker();
  // A search that failed is not repeated, which keeps the scan linear.
  const searched = { html: 0, block: 0, inline: 0 };
  const endOf = (form: keyof typeof closers, start: number): number => {
    let at = Math.max(start + 1, searched[form]);
    for (let line; (line = lines[at]?.text) !== undefined; at++) {
      if (isBoundary?.(line) || endsComment?.(line)) break;
      if (closers[form](line)) return at;
    }
    searched[form] = at;
    return -1;
  };

  let [at, commentEnd] = [-1, -1];
  for (const { text, from, next } of lines) {
    let kind: ScannedLine["kind"] = "prose";
    let unclosed = false;
    if (fences.open && isBoundary?.(text)) fences.open = undefined;
    if (++at <= commentEnd) kind = "comment";
    else if (fences.next(text) !== "prose") kind = "code";
    else if (mayComment.test(text)) {
      const words = text.trim();
      const form = words.startsWith("<!--") ? "html" : words.startsWith("%%") ? "block" : "inline";
      const opens = form === "html" ? !words.includes("-->") : hasLoneMark(words);
      if (opens) commentEnd = endOf(form, at);
      unclosed = opens && commentEnd < 0 && form !== "inline";
      const isWhole = form === "html" || (form === "block" && (opens || words.endsWith("%%")));
      if (isWhole && !unclosed) kind = "comment";
    }
    const run = kind === "prose" && fenceIn?.(text);
    if (run) fences.next(run);
    const level = kind === "prose" ? headingLevel(text) : 0;
    const title = level ? titleOf(text.trimStart().slice(level)) : "";
    yield { text, from, next, kind, level, title, fence: fences.open, unclosed };
  }
}

/** The lines outside comments, for a reader whom a fence that was left open must not stop. */
export function uncommentedLines(text: string, from = 0): ScannedLine[] {
  return [...scanLines(linesOf(text, from))].filter(({ kind }) => kind !== "comment");
}

/** Of a line by itself, wherever it stands. 0 when it is no heading. */
export function headingLevel(line: string): number {
  return /^ {0,3}(#{1,6})(?:[ \t]|$)/.exec(line)?.[1]?.length ?? 0;
}

/** A heading's words, without closing hashes. */
export function titleOf(words: string): string {
  return words.trim().replace(/\s#+$/, "").trimEnd();
}

/** The run that would close the fence which a text leaves open. */
export function missingFence(text: string): string | undefined {
  return [...scanLines(text)].at(-1)?.fence?.run;
}
