import { applyEdits } from "../markdown/edits";
import { listOf } from "../wording/phrases";
import { labelMark, type LineLabel } from "./read/line-labels";
import { readReview } from "./read/read-review";

/** The same text with a hidden comment at the end of a line. `expected` guards against an edit meanwhile. */
export function labelLine(text: string, line: number, label: LineLabel, expected?: string): string {
  const { unread } = readReview(text);
  const item = unread.find((one) => one.line === line && one.text === (expected ?? one.text));
  if (!item) {
    const lines = listOf(
      unread.map((one) => String(one.line)),
      20,
    );
    throw new Error(
      `Line ${line} is not among the unread ones. ${lines ? `Those are ${lines}.` : "There are none."}`,
    );
  }
  // In a table it stays within the last cell.
  const at = item.from + text.slice(item.from, item.to).replace(/\s*\|$/, "").length;
  return applyEdits(text, [{ from: at, to: at, insert: ` ${labelMark(label)}` }]);
}
