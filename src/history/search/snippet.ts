import type { Span } from "../../markdown/edits";
import { termOf, word } from "./terms";

/** Plain text on one line. Show it as text, never as Markdown or HTML. */
export interface Snippet {
  text: string;
  /** Where the words of the query stand in `text`. */
  matches: Span[];
}

type Match = Span & { term: string };

/** Enough to choose a passage from, in a text of any length. */
const mostMatches = 200;

/** The passage of about `length` characters that holds the most of the terms. */
export function snippetOf(text: string, terms: ReadonlySet<string>, length: number): Snippet {
  const matches = matchesIn(text, terms);
  const lead = Math.floor(length / 5);
  let best = { at: 0, terms: 0 };
  for (const { from } of matches) {
    const near = matches.filter((one) => one.from >= from && one.to <= from + length - lead);
    const distinct = new Set(near.map(({ term }) => term)).size;
    if (distinct > best.terms) best = { at: from, terms: distinct };
  }
  const start = Math.max(0, Math.min(best.at - lead, text.length - length));
  const space = text.indexOf(" ", start);
  const from = start === 0 ? 0 : space >= 0 && space < best.at ? space + 1 : best.at;
  const to = endNear(text, from + length, from + length / 2);
  const opening = from > 0 ? "…" : "";
  const shift = opening.length - from;
  return {
    text: `${opening}${text.slice(from, to)}${to < text.length ? "…" : ""}`,
    matches: matches
      .filter((one) => one.from >= from && one.to <= to)
      .map((one) => ({ from: one.from + shift, to: one.to + shift })),
  };
}

function matchesIn(text: string, terms: ReadonlySet<string>): Match[] {
  const matches: Match[] = [];
  for (const { 0: written, index } of terms.size > 0 ? text.matchAll(word) : []) {
    const term = termOf(written);
    if (term && terms.has(term)) matches.push({ from: index, to: index + written.length, term });
    if (matches.length === mostMatches) break;
  }
  return matches;
}

/** At a space where there is one, and never within a surrogate pair. */
function endNear(text: string, latest: number, earliest: number): number {
  if (latest >= text.length) return text.length;
  const space = text.lastIndexOf(" ", latest);
  if (space > earliest) return space;
  return /[\uDC00-\uDFFF]/.test(text.charAt(latest)) ? latest - 1 : latest;
}
