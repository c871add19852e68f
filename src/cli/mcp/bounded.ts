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

/** A reply within the limit. JSON stays valid, and each cut says what it left out. */
export function bounded(reply: string | object): string {
  const whole = typeof reply === "string" ? reply : JSON.stringify(reply);
  if (whole.length <= replyLimit) return whole;
  const cut = "This reply was too long, and is shortened. Ask for less.";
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
