import SearchableMap from "minisearch/SearchableMap";

/** By a document's key, how often it has a term. */
type Postings = Map<number, number>;

export interface Matching {
  /** One of the terms is enough. */
  any?: boolean;
  /** A long word may be one letter off. */
  misspelt?: boolean;
}

export interface Ranked {
  /** In no order. */
  results: { key: number; score: number }[];
  /** The indexed terms that the query stood for. */
  terms: Set<string>;
}

const bm25 = { saturation: 1.2, lengthWeight: 0.7, floor: 0.5 };
const weights = { prefix: 0.375, misspelt: 0.45 };

/**
 * BM25+ over MiniSearch's tree of terms. Its own search builds several objects for each term of
 * each match, which takes over 100 ms when the words are in all of 10,000 notes.
 */
export class Ranking {
  private readonly postings = new Map<string, Postings>();
  private readonly vocabulary = new SearchableMap<Postings>();
  /** By key, how many distinct terms a document has. Keys count up from 0. */
  private readonly lengths: number[] = [];
  private documents = 0;
  private totalLength = 0;

  add(key: number, counts: ReadonlyMap<string, number>): void {
    for (const [term, count] of counts) {
      let postings = this.postings.get(term);
      if (!postings) {
        this.postings.set(term, (postings = new Map<number, number>()));
        this.vocabulary.set(term, postings);
      }
      postings.set(key, count);
    }
    this.lengths[key] = counts.size;
    this.totalLength += counts.size;
    this.documents++;
  }

  remove(key: number, terms: Iterable<string>): void {
    for (const term of terms) {
      const postings = this.postings.get(term);
      if (!postings?.delete(key) || postings.size > 0) continue;
      this.postings.delete(term);
      this.vocabulary.delete(term);
    }
    this.totalLength -= this.lengths[key] ?? 0;
    this.documents--;
  }

  rank(query: readonly string[], matching: Matching): Ranked {
    const { saturation, lengthWeight, floor } = bm25;
    const averageLength = this.totalLength / this.documents;
    const scores = new Float64Array(this.lengths.length);
    const wordsMatched = new Uint16Array(this.lengths.length);
    const lastMatched = new Int16Array(this.lengths.length).fill(-1);
    const terms = new Set<string>();
    query.forEach((word, place) => {
      for (const [term, weight] of this.termsFor(word, matching)) {
        const postings = this.postings.get(term) ?? new Map<number, number>();
        const rarity = Math.log(1 + (this.documents - postings.size + 0.5) / (postings.size + 0.5));
        terms.add(term);
        postings.forEach((count, key) => {
          const length =
            1 - lengthWeight + (lengthWeight * (this.lengths[key] ?? 0)) / averageLength;
          const frequency = floor + (count * (saturation + 1)) / (count + saturation * length);
          scores[key] = (scores[key] ?? 0) + weight * rarity * frequency;
          if (lastMatched[key] !== place) wordsMatched[key] = (wordsMatched[key] ?? 0) + 1;
          lastMatched[key] = place;
        });
      }
    });

    const results: Ranked["results"] = [];
    wordsMatched.forEach((words, key) => {
      if (words >= (matching.any ? 1 : query.length))
        results.push({ key, score: words * (scores[key] ?? 0) });
    });
    return { results, terms };
  }

  /** Each with its weight, and in a fixed order, so that sums do not depend on what was read first. */
  private termsFor(word: string, { misspelt }: Matching): [string, number][] {
    const found = new Map<string, number>();
    const near = misspelt && /^\D{5,}$/.test(word) ? this.vocabulary.fuzzyGet(word, 1).keys() : [];
    for (const term of near) found.set(term, (weights.misspelt * term.length) / (term.length + 1));
    for (const term of word.length >= 3 ? this.vocabulary.atPrefix(word).keys() : []) {
      found.set(
        term,
        (weights.prefix * term.length) / (term.length + 0.3 * (term.length - word.length)),
      );
    }
    if (this.postings.has(word)) found.set(word, 1);
    return [...found].sort(([a], [b]) => (a < b ? -1 : 1));
  }
}
