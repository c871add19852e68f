/** `1 note`, `1,200 notes`: the same in every locale. */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${String(amount).replace(/\B(?=(\d{3})+$)/g, ",")} ${amount === 1 ? noun : plural}`;
}

/** `a, b and c`, or `a, b and 3 more` past the limit. */
export function listOf(items: readonly string[], limit = Infinity, joint = "and"): string {
  const shown =
    items.length > limit + 1 ? [...items.slice(0, limit), `${items.length - limit} more`] : items;
  return shown.length < 2
    ? shown.join("")
    : `${shown.slice(0, -1).join(", ")} ${joint} ${shown.at(-1) ?? ""}`;
}

/** Cuts at a space where there is one, and marks the cut. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const space = text.lastIndexOf(" ", limit);
  const kept = text.slice(0, space > limit / 2 ? space : limit).replace(/[\uD800-\uDBFF]$/, "");
  return `${kept.trimEnd()}…`;
}

/** A tracker's `awaiting_qa` as `awaiting qa`. */
export function spoken(word: string): string {
  return word.replaceAll("_", " ");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
