/** Text for a table's cell: each bar has one backslash before it, however many it had. */
export function withEscapedBars(text: string): string {
  return text.replace(/\\+\|?|\|/g, (found) => (found.endsWith("|") ? "\\|" : found));
}
