import { Info } from "luxon";
import { stemOf } from "../../git/message";

export interface Claim {
  kind: "id" | "file" | "date" | "number" | "name";
  /** As the draft has it. */
  text: string;
}

const months = Info.months("long", { locale: "en-GB" });
const shortMonths = months.map((name) => name.slice(0, 3));
const month = `(?:${months.join("|")}|(?:Sept|${shortMonths.join("|")})\\b\\.?)`;
const day = "\\d{1,2}(?:st|nd|rd|th)?";
const year = "\\d{4}(?!-)";
const date = new RegExp(
  `\\b(?:\\d{4}-\\d\\d-\\d\\d|(?:${day} ${month}|${month} ${day})(?:,? ${year})?|${month} ${year})\\b`,
  "g",
);
/** A word, or several that punctuation joins into one id, path or number. */
const token = /#?[\p{L}\p{N}_]+(?:(?:[./:-]|,(?=\d{3}\b))[\p{L}\p{N}_]+)*/gu;
const numberWords = new Map([
  ..."two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"
    .split(" ")
    .map((word, place) => [word, String(place + 2)] as const),
  ["twice", "2"],
]);
/** These often open a sentence right before a name, and are no part of it. */
const opener =
  /^(?:The|An?|In|On|At|By|For|From|To|With|Without|After|Before|During|Since|Until|When|While|Once|Then|Later|Now|Next|First|Finally|Also|And|But|So|As|If|Because|Although|Though|However|Meanwhile|Both|Only|This|That|These|Those|Its?|They|Their)$/;
/** Words of the trade, which name nobody. */
const commonCapitals = new Set("i qa pr pm api ui ux ci".split(" "));

/**
 * The ids, files, dates, numbers and names in a draft that the facts do not contain. It finds
 * what was made up, not what was misread: a true number in a false sentence passes.
 */
export function unsupportedClaims(
  draft: string,
  facts: string,
  ids: readonly string[] = [],
): Claim[] {
  const stems = new Set(ids.map(stemOf));
  // An id may have no digit. It then begins as the tracker's do, or ends in what is no word.
  const isId = (text: string): boolean =>
    /^[a-z]+-[a-z]{3,8}$/.test(text) &&
    (stems.has(stemOf(text)) || /^[a-z]{2,4}-[^aeiou]{2}[^aeiouy]*y?[^aeiouy]$/.test(text));
  const known = new Known(facts);
  const claims: Claim[] = [];
  const undated = draft.replace(date, (text) => {
    if (!known.hasDate(text)) claims.push({ kind: "date", text });
    return "then";
  });
  for (const { 0: text, index } of undated.matchAll(token)) {
    const opensSentence = /(?:^|[.!?:\n])[\s"'“‘(*_]*$/.test(
      undated.slice(Math.max(0, index - 40), index),
    );
    // A capital at the start of a sentence says nothing, unless the next word has one too.
    const isPlain = opensSentence && !/^ \p{Lu}\p{Ll}/u.test(undated.slice(index + text.length));
    const kind = isId(text) ? "id" : kindOf(text, isPlain || opener.test(text));
    if (kind && !known.has(text, kind)) claims.push({ kind, text });
  }
  return [...new Map(claims.map((claim) => [claim.text, claim])).values()];
}

function kindOf(text: string, mayBePlain: boolean): Claim["kind"] | undefined {
  if (/^\d+(?:[.,:]\d+)*(?:-?\p{L}{1,5})?$/u.test(text) && !isHash(text)) return "number";
  if (numberWords.has(text.toLowerCase().replace(/-.*/, ""))) return "number";
  if (/\p{L}{2}.*\.\p{L}\w{1,4}(?::\d+)?$|\/.*[/.]/u.test(text)) return "file";
  if (/\d/.test(text) || isHash(text)) return "id";
  if (/\p{Ll}\p{Lu}|\w_\w/u.test(text)) return "name";
  return /^\p{Lu}/u.test(text) && !mayBePlain ? "name" : undefined;
}

function isHash(text: string): boolean {
  return /^(?=.*\d)(?=.*[a-f])[\da-f]{7,}$/.test(text);
}

class Known {
  private readonly text: string;
  private readonly tokens = new Set<string>();
  private readonly numbers = new Set<string>();
  private readonly days: string[];

  constructor(facts: string) {
    this.text = facts.toLowerCase();
    this.days = [...new Set(facts.match(/\b\d{4}-\d\d-\d\d\b/g))];
    // The parts of a date or a hash would make nearly every small number look true.
    for (const found of this.text.replace(/\b\d{4}-\d\d-\d\d\b/g, " ").match(token) ?? []) {
      // Encoded data is no word, and would take the patterns far too long.
      if (found.length > 300) continue;
      for (const part of [found, ...found.split(/[#./:-]/)]) this.tokens.add(part);
      if (kindOf(found, true) === "number") this.numbers.add(numberIn(found));
      const lineOrIssue = /[#:/](\d+)$/.exec(found)?.[1];
      if (lineOrIssue) this.numbers.add(lineOrIssue);
    }
    for (const known of this.days) {
      this.numbers.add(known.slice(0, 4));
      const name = months[Number(known.slice(5, 7)) - 1]?.toLowerCase() ?? "";
      this.tokens.add(name).add(name.slice(0, 3));
    }
  }

  has(claimed: string, kind: Claim["kind"]): boolean {
    const text = claimed.toLowerCase();
    if (kind === "number") return this.numbers.has(numberIn(text));
    if (this.tokens.has(text)) return true;
    if (kind === "file")
      return [...this.tokens].some((known) => `/${known}:`.includes(`/${text}:`));
    if (kind === "id") {
      const bare = text.replace(/^(?:#|f-)/, "");
      return isHash(bare) ? this.text.includes(bare) : this.numbers.has(bare);
    }
    const isKnown = (word: string): boolean =>
      [word, word.replace(/s$/, ""), `${word}s`].some(
        (form) => this.tokens.has(form) || commonCapitals.has(form),
      );
    // In "Safari-only", the name is the part with the capital.
    const parts = claimed
      .split(/[/-]/)
      .filter((part, place) => place === 0 || /\p{Lu}/u.test(part));
    return parts.every((part) => isKnown(part.toLowerCase()));
  }

  hasDate(text: string): boolean {
    if (this.text.includes(text.toLowerCase())) return true;
    const place = shortMonths.findIndex((name) => text.includes(name)) + 1;
    const inYear = /\d{4}/.exec(text)?.[0];
    const dayOfMonth = /\b\d{1,2}(?!\d)/.exec(text)?.[0];
    return this.days.some((known) => {
      const [y, m, d] = known.split("-").map(Number);
      return m === place && Number(inYear ?? y) === y && Number(dayOfMonth ?? d) === d;
    });
  }
}

function numberIn(text: string): string {
  return numberWords.get(text.replace(/-.*/, "")) ?? text.replace(/,|-?\p{L}+$/gu, "");
}
