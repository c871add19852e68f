type FenceRole = "open" | "code" | "close" | "prose";

export interface Fence {
  /** What stands before the opening run: indentation, quote marks, a list marker. */
  prefix: string;
  run: string;
  info: string;
}

const opening = /^([\s>]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?)(`{3,}|~{3,})/;

/**
 * Tells, line by line, what is fenced code. Readers ask `scanLines`. This alone serves text that
 * is being escaped or moved, where a comment will hide nothing.
 */
export class FenceTracker {
  /** The fence that is open after the last line given. */
  open: Fence | undefined;

  next(line: string): FenceRole {
    const [found, prefix = "", run] = opening.exec(line) ?? [];
    const info = found ? line.slice(found.length) : "";
    if (this.open) {
      const closes = run?.startsWith(this.open.run) && !info.trim() && !/[^\s>]/.test(prefix);
      if (closes) this.open = undefined;
      return closes ? "close" : "code";
    }
    if (!run || (run.startsWith("`") && info.includes("`"))) return "prose";
    this.open = { prefix, run, info: info.trim() };
    return "open";
  }
}

/** A run of backticks that nothing in the text can close. */
export function backticksAround(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(least, longest + 1));
}
