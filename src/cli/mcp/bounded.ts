import { clip } from "../../wording/phrases";

/** In characters: about 10,000 tokens. */
export const replyLimit = 32_000;

/** Ever tighter limits on a text's length and a list's. */
const cuts = [
  [4000, 200],
  [1500, 100],
  [600, 60],
  [300, 30],
  [200, 12],
  [120, 4],
] as const;

/** Of a page. It leaves room for the masking of private links, which can lengthen a text. */
const pageLimit = replyLimit - 2000;

interface Paging {
  offset: number;
  limit?: number;
}

/**
 * The same stretch of each list, as long as fits a reply beside `rest`. It has at least one item,
 * so that following `nextOffset` reaches them all.
 */
export function pageOfLists(
  lists: Record<string, readonly unknown[]>,
  { offset, limit = Infinity }: Paging,
  rest: object = {},
): object {
  const total = Math.max(...Object.values(lists).map(({ length }) => length));
  let [end, size] = [offset, JSON.stringify(rest).length];
  for (; end < Math.min(total, offset + limit); end++) {
    size += JSON.stringify(Object.values(lists).flatMap((list) => list.slice(end, end + 1))).length;
    if (size > pageLimit && end > offset) break;
  }
  const stretches = Object.entries(lists).map(
    ([name, list]) => [name, list.slice(offset, end)] as const,
  );
  const nextOffset = end < total ? end : undefined;
  return { ...rest, total, nextOffset, ...Object.fromEntries(stretches) };
}

/** A text from `offset` on, up to the last whole line that fits a reply. */
export function pageOfText(text: string, offset: number): string {
  if (text.length - offset <= replyLimit) return text.slice(offset);
  const page = text.slice(offset, offset + pageLimit);
  const shown = page.slice(0, page.lastIndexOf("\n") + 1) || page;
  return `${shown}\nThere is more. Ask again with "offset": ${offset + shown.length}.`;
}

/** A reply within the limit. JSON stays valid, and each cut says what it left out. */
export function bounded(reply: string | object): string {
  const whole = typeof reply === "string" ? reply : JSON.stringify(reply);
  if (whole.length <= replyLimit) return whole;
  const cut = "This reply was too long, so its longest parts are shortened.";
  for (const [longestText, longestList] of typeof reply === "string" ? [] : cuts) {
    const json = JSON.stringify({ cut, ...(reply as object) }, (_key, value: unknown) => {
      if (typeof value === "string") return clip(value, longestText);
      if (!Array.isArray(value) || value.length <= longestList) return value;
      return [
        ...(value as unknown[]).slice(0, longestList),
        `… ${value.length - longestList} more`,
      ];
    });
    if (json.length <= replyLimit) return json;
  }
  return `${clip(whole, replyLimit - 100)}\n${cut}`;
}
