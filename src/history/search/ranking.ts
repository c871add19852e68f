import { addTo } from "../../values/groups";
import { compareText } from "../../values/order";
import type { SearchDocument } from "./documents";
import { termOf, wordsIn } from "./terms";

/** A document's terms in the form that is stored and scanned: ` refund:6 rounding:1`. */
export interface Counted {
  terms: string;
  /** How many distinct terms it has. */
  length: number;
}

export interface Matching {
  /** One of the terms is enough. */
  any?: boolean;
  /** A long word may be one letter off. */
  misspelt?: boolean;
}

export interface Ranked<Entry> {
  scores: Map<Entry, number>;
  /** The indexed terms that the query stood for. */
  terms: Set<string>;
}

const bm25 = { saturation: 1.2, lengthWeight: 0.7, floor: 0.5 };
const weights = { prefix: 0.375, misspelt: 0.45 };

/** A word in a telling part counts several times. */
export function counted({ title, narrative, findings, names, text }: SearchDocument): Counted {
  const counts = new Map<string, number>();
  for (const [part = "", weight] of [
    [title, 5],
    [narrative, 3],
    [findings, 1],
    [names, 1],
    [text, 1],
  ] as const) {
    for (const term of wordsIn(part).map(termOf))
      if (term) counts.set(term, (counts.get(term) ?? 0) + weight);
  }
  const terms = Array.from(counts, ([term, count]) => ` ${term}:${count}`).join("");
  return { terms, length: counts.size };
}

/** BM25+. Scanning each entry's terms is quick enough to need no inverted index, and so no time to build one. */
export function rank<Entry extends Counted>(
  entries: readonly Entry[],
  query: readonly string[],
  matching: Matching,
): Ranked<Entry> {
  const { saturation, lengthWeight, floor } = bm25;
  const averageLength = entries.reduce((sum, { length }) => sum + length, 0) / entries.length;
  const sums = new Float64Array(entries.length);
  const wordsMatched = new Uint16Array(entries.length);
  const terms = new Set<string>();
  for (const word of query) {
    const postings = new Map<string, [place: number, count: number][]>();
    const pattern = patternFor(word, matching);
    entries.forEach((entry, place) => {
      let found = pattern.exec(entry.terms);
      if (found) wordsMatched[place] = (wordsMatched[place] ?? 0) + 1;
      for (; found; found = pattern.exec(entry.terms))
        addTo(postings, found[1] ?? "", [place, Number(found[2])]);
    });
    // In a fixed order, so that sums do not depend on what was read first.
    for (const [term, places] of [...postings].sort(([a], [b]) => compareText(a, b))) {
      const rarity = Math.log(1 + (entries.length - places.length + 0.5) / (places.length + 0.5));
      const weight = weightOf(term, word) * rarity;
      terms.add(term);
      for (const [place, count] of places) {
        const length =
          1 - lengthWeight + (lengthWeight * (entries[place]?.length ?? 0)) / averageLength;
        const frequency = floor + (count * (saturation + 1)) / (count + saturation * length);
        sums[place] = (sums[place] ?? 0) + weight * frequency;
      }
    }
  }
  const scores = new Map<Entry, number>();
  entries.forEach((entry, place) => {
    const words = wordsMatched[place] ?? 0;
    if (words >= (matching.any ? 1 : query.length)) scores.set(entry, words * (sums[place] ?? 0));
  });
  return { scores, terms };
}

/** A term holds only letters and digits, so it needs no escaping. */
function patternFor(word: string, { misspelt }: Matching): RegExp {
  const letters = misspelt && /^\D{5,}$/.test(word) ? word.split("") : [];
  const near = letters.map(
    (letter, at) => `${word.slice(0, at)}(?:[^:]?|[^:]${letter})${word.slice(at + 1)}`,
  );
  return new RegExp(
    ` (${[word.length >= 3 ? `${word}[^:]*` : word, ...near].join("|")}):(\\d+)`,
    "g",
  );
}

function weightOf(term: string, word: string): number {
  if (term === word) return 1;
  return term.startsWith(word)
    ? (weights.prefix * term.length) / (term.length + 0.3 * (term.length - word.length))
    : (weights.misspelt * term.length) / (term.length + 1);
}
