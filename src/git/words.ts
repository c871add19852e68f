const everyday = new Set(
  `the and for with from into that this when not are all any can its use via new add fix feat chore docs
  test make task update implement create support improve ensure should issue bug src lib index main`
    .split(/\s+/)
    .map(rootOf),
);

/** How many of a title's telling words a text has too, and what share of them that is. */
export function wordsShared(title: string, text: string): { amount: number; share: number } {
  const [wanted, present] = [tellingWords(title), tellingWords(text)];
  const amount = [...wanted].filter((word) => present.has(word)).length;
  return { amount, share: amount / (wanted.size || 1) };
}

function tellingWords(text: string): Set<string> {
  const words =
    text
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .match(/\p{L}{3,}/gu) ?? [];
  return new Set(words.map(rootOf).filter((word) => !everyday.has(word)));
}

function rootOf(word: string): string {
  return word.replace(/(...)(?:ing|e[sd]?|s)$/, "$1").slice(0, 6);
}
