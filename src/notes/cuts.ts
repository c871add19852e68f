/** How many characters two texts share at their start. */
function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

function sharedEnd(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a.at(-1 - length) === b.at(-1 - length)) length++;
  return length;
}

/** Whether a line is the start of one of these and the end of one: all that a deletion has left. */
export function isCutFrom(line: string, wholes: readonly string[]): boolean {
  const longest = (shared: typeof sharedStart): number =>
    Math.max(0, ...wholes.map((whole) => shared(line.trim(), whole)));
  return longest(sharedStart) + longest(sharedEnd) >= line.trim().length;
}

/** The same after any number of deletions: it is made of long pieces of the text, in their order. */
export function isRemainsOf(line: string, text: string): boolean {
  const lettersOf = (some: string): string => some.replace(/[\s\p{P}>|]+/gu, "");
  const [letters, whole] = [lettersOf(line), lettersOf(text)];
  let pieces = 0;
  for (let at = 0, from = 0; at < letters.length; pieces++) {
    let length = 0;
    while (at + length < letters.length && whole.includes(letters.slice(at, at + length + 1), from))
      length++;
    if (length === 0) return false;
    from = whole.indexOf(letters.slice(at, at + length), from) + 1;
    at += length;
  }
  return pieces <= Math.max(3, letters.length / 5);
}
