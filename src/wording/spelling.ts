/** Letter case, `_` for a space and the form of accents make no difference in a filter. */
export function fold(text: string): string {
  return text.normalize().toLowerCase().replaceAll("_", " ");
}

/** ` Did you mean "x"?` when one of the words is a slip of the fingers away, or else nothing. */
export function didYouMean(typed: string, words: Iterable<string>): string {
  let best: string | undefined;
  let least = Math.min(3, Math.floor(typed.length / 3) + 1);
  for (const word of words) {
    const slips = slipsBetween(fold(typed), fold(word), least);
    if (slips < least) [best, least] = [word, slips];
  }
  return best === undefined ? "" : ` Did you mean "${best}"?`;
}

/** Added, dropped, wrong and swapped letters, counted up to a limit. */
function slipsBetween(a: string, b: string, limit: number): number {
  if (a === b) return 0;
  if (limit <= 1 || Math.abs(a.length - b.length) >= limit) return limit;
  let at = 0;
  while (a[at] === b[at]) at++;
  const after = (inA: number, inB: number): number =>
    1 + slipsBetween(a.slice(at + inA), b.slice(at + inB), limit - 1);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at];
  return Math.min(after(1, 0), after(0, 1), after(1, 1), isSwap ? after(2, 2) : limit);
}
