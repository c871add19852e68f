import { foldWords } from "../timeline/entry";

/** Chinese and Japanese have no spaces, so each of their characters is a word. */
const unspaced = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
/** Bounded, as a run of millions of letters would overflow the stack of the pattern's engine. */
export const word = new RegExp(
  String.raw`[${unspaced}]\p{M}{0,1000}|(?:(?![${unspaced}])[\p{L}\p{M}\p{N}]){1,1000}`,
  "gu",
);

/** Longer runs are encoded data, and would only swell the index. */
const longestTerm = 64;
export const longestQuery = 1000;

const fillers = new Set(
  `a about an and any are as at be by can did do does for from had has have how i if in is it its
  of on or our so that the their there this to was we were what when where which who why will with`.split(
    /\s+/,
  ),
);

export function wordsIn(text: string): string[] {
  // Letters beyond ASCII are rare in most notes, and take several times as long to look for.
  return text.match(/[^\0-\x7F·…→–—‘’“”]/.test(text) ? word : /[a-z\d]+/gi) ?? [];
}

/** A word as the index holds it: without case, accents or an English plural. */
export function termOf(written: string): string | undefined {
  if (written.length > longestTerm) return undefined;
  const bare = /^\w+$/.test(written)
    ? written
    : written.normalize("NFKD").replace(/[\u0300-\u036F]|[^\p{L}\p{M}\p{N}]/gu, "");
  const term = bare.toLowerCase();
  if (term.length < 4 || !term.endsWith("s")) return term || undefined;
  return term.replace(/(..)ies$/, "$1y").replace(/(ss|x|sh)es$|([^su])s$/, "$1$2");
}

/** The terms that a query asks for. Words such as "the" count only when there are no others. */
export function queryTerms(query: string): string[] {
  const words = wordsIn(query);
  const telling = words.filter((one) => !fillers.has(one.toLowerCase()));
  return [...new Set((telling.length > 0 ? telling : words).flatMap((one) => termOf(one) ?? []))];
}

/** A test of whether one of some texts has each phrase that a query puts in quotation marks. */
export function phraseTest(query: string): (texts: (string | undefined)[]) => boolean {
  const spelt = (text = ""): string => ` ${wordsIn(foldWords(text)).join(" ")} `;
  const phrases = (query.match(/["“”„«»][^"“”„«»]*["“”„«»]/g) ?? []).map(spelt);
  return (texts) =>
    phrases.every((phrase) => !phrase.trim() || texts.some((text) => spelt(text).includes(phrase)));
}

export function checkQuery(query: string): void {
  if (query.length > longestQuery) {
    throw new Error(`A search has at most ${longestQuery} characters. Use fewer words.`);
  }
}
