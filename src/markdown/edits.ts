import { lineEndOf } from "./lines";

export interface Span {
  from: number;
  to: number;
}

export interface Edit extends Span {
  insert: string;
}

/**
 * Applies edits that do not overlap, and keeps every other byte. Inserted text takes the file's
 * line ends. Insertions at one place keep their order.
 */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  const lineEnd = lineEndOf(text);
  let result = "";
  let copied = 0;
  for (const edit of [...edits].sort((a, b) => a.from - b.from || a.to - b.to)) {
    if (edit.from < copied) throw new Error("Two edits overlap.");
    result += text.slice(copied, edit.from) + edit.insert.replace(/\r?\n/g, lineEnd);
    copied = edit.to;
  }
  return result + text.slice(copied);
}

/** Puts a block at an offset between lines, with a blank line on each side of it. */
export function insertBlock(text: string, at: number, block: string): string {
  const before = text.slice(Math.max(0, at - 4), at).replaceAll("\r", "");
  const lead = at === 0 || before.endsWith("\n\n") ? "" : before.endsWith("\n") ? "\n" : "\n\n";
  const tail = at === text.length || /^\r?\n/.test(text.slice(at, at + 2)) ? "\n" : "\n\n";
  return applyEdits(text, [{ from: at, to: at, insert: lead + block + tail }]);
}

/** Removes a block with the rest of its last line and one blank line, where they are empty. */
export function removeBlock(text: string, block: Span): string {
  const rest = text.slice(block.to);
  const blankAbove = /\n\r?\n$/.test(text.slice(Math.max(0, block.from - 3), block.from));
  return text.slice(0, block.from) + rest.replace(blankAbove ? /^(\r?\n){1,2}/ : /^\r?\n/, "");
}
