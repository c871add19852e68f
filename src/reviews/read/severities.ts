import { severityRank, severityWords } from "../../tasks/finding";
import { bareWords } from "./outline";

/** It says that a finding does not block, and not how severe it is. */
export const nonBlocking = "non-blocking";

/** Other spellings and other languages, as the words that we rank. */
const spellings: Record<string, string> = {
  critical:
    "crit|crític[oa]s?|critic[oa]s?|critiques?|kritische?|критическ\\p{L}+|критичн\\p{L}+|严重|嚴重|关键|致命|重大|치명적?|심각",
  blocker: "bloqueantes?|bloquants?|阻塞|阻断|show-?stoppers?",
  high: "highest|significant|severe|alt[oa]s?|hoch|hohe|haute?|élevée?|majeure?s?|высок\\p{L}+|高危?|重要|높음",
  "must-fix":
    "must[ _-](?:address|change|be (?:fixed|addressed))|must[ _]fix|required (?:changes?|fix(?:es)?|amendments?|revisions?|before)",
  medium: "med|m[eé]di[oa]s?|mittel|mittlere|moyen(?:ne)?s?|средн\\p{L}+|中[危等]?|중간|보통",
  minor: "menor(?:es)?|mineure?s?",
  "should-fix": "should[ _](?:fix|address|be (?:fixed|addressed))",
  warning: "warn|警告",
  low: "lower(?= priority)|baix[oa]s?|baj[oa]s?|niedrige?|faibles?|basse|низк\\p{L}+|低危?|轻微|낮음",
  nit: "cosmetic",
  suggestion: "nice[ -]to[ -](?:have|fix)|optional|advisory|建议",
  [nonBlocking]: "non[ -]?block(?:ing|ers?)",
};
const respelt = Object.entries(spellings).map(
  ([word, forms]) => [word, new RegExp(`^(?:${forms})$`, "iu")] as const,
);

/** It has no group of its own. */
export const severityWord = `(?:${[...severityWords].sort((a, b) => b.length - a.length).join("|")}|${Object.values(spellings).join("|")})`;
const wordEnd = String.raw`(?![\p{L}\d]|-(?!(?:severity|priority|risk|impact|\d|${severityWord})))`;
const qualifier = String.raw`(?:[ -]?(?:severity|priority|risk|impact|优先[级度]|優先度|风险))?(?:问题)?`;
const lead = String.raw`(?:very )?(?:(?:severity|priority|risk|severidade?|prioridade?|严重程?度|优先级)[:：]? ?)?`;

/** `High`, `HIGH RISK`, `Low-Medium` or `Severity: high`. `severityOf` gives its word. */
export const severityPhrase = String.raw`${lead}${severityWord}${qualifier}(?:(?:[-–]| ?/ ?| (?:to|bis) | [-–] (?=\w+\W*$))${severityWord}${qualifier})?${wordEnd}`;

const anyWord = new RegExp(
  `(?:^|[^\\p{L}\\d])(${severityWord})(?:s?${wordEnd}|(?=优先|優先|风险|问题))`,
  "giu",
);
const leading = new RegExp(`^[[(]?(${severityPhrase})`, "iu");

/** The severities that a text names, in its order. English ones keep their letter case. */
export function severitiesIn(text: string): string[] {
  // Most texts are empty or one plain word, and the search is slow to start.
  if (text === "") return [];
  if (severityWords.includes(text.toLowerCase())) return [text];
  return [
    ...text
      .replace(/严重程?度/, "")
      .replace(/\blower(?= priority)/i, "low")
      .matchAll(anyWord),
  ].map(({ 1: word = "" }) => respelt.find(([, forms]) => forms.test(word))?.[0] ?? word);
}

export const rankOf = (severity: string): number => severityRank({ severity });

/** Medium or low. A word that we do not know is neither. */
export const isLesser = (severity: string): boolean => [2, 3].includes(rankOf(severity));

/** Of a range, the upper end. `P2` or "blocking" beside a word only repeats it, unless it alone blocks. */
export function severityOf(phrase: string): string | undefined {
  const all = severitiesIn(phrase).sort((a, b) => rankOf(a) - rankOf(b));
  const word = all.find((one) => !/^(?:p\d|blocking|blocker)$/i.test(one));
  return word && (rankOf(word) < 2 || rankOf(all[0] ?? "") > 1) ? word : all[0];
}

/** The severity with which a field's value or a cell opens. */
export function knownSeverityIn(value: string): string | undefined {
  // A score may come first, as in "7.5 (High)".
  // A severity that was changed counts as it stands now.
  const words = bareWords(value)
    .replace(/^(?:~~\w+~~|\w+ ?(?:→|->)) ?/, (old, _at, whole: string) =>
      leading.test(whole.slice(old.length)) ? "" : old,
    )
    .replace(/^(?:~~|(?:CVSS )?\d[\d./]{0,6}\W{1,3}|S\d\W{1,3})/, "");
  return severityOf(leading.exec(words)?.[1] ?? "");
}

/** The same, but a word that we do not know is kept. */
export function severityIn(value: string): string | undefined {
  if (/^style\b/i.test(bareWords(value))) return "nit";
  if (/^observation\b/i.test(bareWords(value))) return nonBlocking;
  return (
    knownSeverityIn(value) ??
    byLetter[/^[A-Z]$/.exec(bareWords(value))?.[0] ?? ""] ??
    colourIn(value) ??
    // A sentence describes the harm, and does not rate it.
    /^[^\p{L}\d]*([\p{L}\d][\p{L}\d-]*)(?!(?: \p{L}+){3}|[\p{L}\d-])/u.exec(bareWords(value))?.[1]
  );
}

export const byLetter: Partial<Record<string, string>> = {
  C: "critical",
  H: "high",
  M: "medium",
  L: "low",
  I: "info",
  NC: "info",
};

const colours: Record<string, string> = {
  "🔴": "critical",
  "🟠": "high",
  "🟡": "medium",
  "🟢": "low",
  "🔵": "low",
};

/** A coloured dot may as well be a status, so it counts only where no word does. */
export function colourIn(text: string): string | undefined {
  return colours[/[🔴🟠🟡🟢🔵]/u.exec(text.slice(0, 30))?.[0] ?? ""];
}

/** Above a list, a green dot marks strengths as often as slight faults. */
export function warningColourIn(text: string): string | undefined {
  return colours[/^\W{0,4}?([🔴🟠🟡])/u.exec(text)?.[1] ?? ""];
}
