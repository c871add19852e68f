/** A small value takes far more memory than its bytes do. Real tasks have 9 to 85 values each. */
export const maxJsonValues = 10_000_000;
export const maxJsonItems = 1_000_000;
/** Millions of names take minutes to parse, and zod overflows the stack on 125,000 faulty ones. */
export const maxJsonNames = 50_000;
export const maxJsonDepth = 50_000;

const plainRun = /[^"\\\r\n]*/y;
const moreThan = (limit: number): string => `more than ${limit.toLocaleString("en-US")}`;

/**
 * Which limit a text of JSON or JSON Lines is past, as in "it has …". Ask before parsing. It takes
 * one pass, and no memory to speak of.
 */
export function jsonExcess(text: string): string | undefined {
  // A level takes two characters, and nothing reaches a limit with fewer.
  if (text.length <= 2 * maxJsonDepth) return undefined;
  // For each list or object that is open: its first character, and how many values it has so far.
  const kinds: string[] = [];
  const sizes: number[] = [];
  let size = 0;
  let values = 0;
  let isDue = true;
  for (let at = 0; at < text.length; at++) {
    const char = text.charAt(at);
    if (char <= " ") isDue ||= kinds.length === 0;
    else if (char === ",") isDue = true;
    else if (char === "]" || char === "}") {
      kinds.pop();
      size = sizes.pop() ?? 0;
      isDue = false;
    } else {
      if (isDue) {
        if (++values > maxJsonValues) return `${moreThan(maxJsonValues)} JSON values`;
        if (++size > maxJsonNames && kinds.at(-1) === "{")
          return `an object with ${moreThan(maxJsonNames)} names`;
        if (size > maxJsonItems && kinds.length > 0)
          return `a list of ${moreThan(maxJsonItems)} items`;
      }
      isDue = char === "[" || char === "{";
      if (isDue) {
        if (kinds.push(char) > maxJsonDepth) return `${moreThan(maxJsonDepth)} levels of nesting`;
        sizes.push(size);
        size = 0;
      } else if (char === '"') at = endOfString(text, at);
    }
  }
  return undefined;
}

/** A line's end closes it too, or one cut line of JSON Lines would hide the values of the rest. */
function endOfString(text: string, from: number): number {
  for (let at = from + 1; ; at++) {
    plainRun.lastIndex = at;
    plainRun.test(text);
    at = plainRun.lastIndex;
    if (text[at] !== "\\" || text.charAt(++at) < " ") return at;
  }
}
