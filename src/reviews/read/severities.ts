import { severityRank, severityWords } from "../../tasks/finding";
import { bareWords } from "./outline";

/** Other spellings and other languages, as the words that we rank. */
const spellings: Record<string, string> = {
  critical:
    "crit|crític[oa]s?|critic[oa]s?|critiques?|kritische?|критическ\\p{L}+|критичн\\p{L}+|严重|嚴重|关键|致命|重大|치명적?|심각",
  blocker: "bloqueantes?|bloquants?|阻塞|阻断|show-?stoppers?",
  high: "highest|alt[oa]s?|hoch|hohe|haute?|élevée?|majeure?s?|высок\\p{L}+|高危?|重要|높음",
  "must-fix": "must[ _](?:fix|be (?:fixed|addressed))|required (?:changes|fixes|amendments)",
  medium: "med|m[eé]di[oa]s?|mittel|mittlere|moyen(?:ne)?s?|средн\\p{L}+|中[危等]?|중간|보통",
  minor: "menor(?:es)?|mineure?s?",
  "should-fix": "should[ _](?:fix|address)",
  warning: "warn|警告",
  low: "baix[oa]s?|baj[oa]s?|niedrige?|faibles?|basse|низк\\p{L}+|低危?|轻微|낮음",
  suggestion: "nice[ -]to[ -](?:have|fix)|non-?block(?:ing|ers?)|建议",
};
const respelt = Object.entries(spellings).map(
  ([word, forms]) => [word, new RegExp(`^(?:${forms})$`, "iu")] as const,
);

/** It has no group of its own. */
export const severityWord = `(?:${[...severityWords].sort((a, b) => b.length - a.length).join("|")}|${Object.values(spellings).join("|")})`;
const wordEnd = String.raw`(?![\p{L}\d]|-(?!(?:severity|priority|risk|impact|\d|${severityWord})))`;
const qualifier = String.raw`(?:[ -]?(?:severity|priority|risk|impact|优先级|风险))?(?:问题)?`;
const lead = String.raw`(?:(?:severity|priority|risk|severidade?|prioridade?|严重程?度|优先级)[:：]? ?)?`;

/** `High`, `HIGH RISK`, `Low-Medium` or `Severity: high`. `severityOf` gives its word. */
export const severityPhrase = `${lead}${severityWord}${qualifier}(?:(?: ?[-–/] ?| (?:to|bis) )${severityWord}${qualifier})?${wordEnd}`;

const anyWord = new RegExp(
  `(?:^|[^\\p{L}\\d])(${severityWord})(?:s?${wordEnd}|(?=优先级|风险|问题))`,
  "giu",
);
const leading = new RegExp(`^[[(]?(${severityPhrase})`, "iu");

/** The severities that a text names, in its order. English ones keep their letter case. */
export function severitiesIn(text: string): string[] {
  // Most texts are empty or one plain word, and the search is slow to start.
  if (text === "") return [];
  if (severityWords.includes(text.toLowerCase())) return [text];
  return [...text.replace(/严重程?度/, "").matchAll(anyWord)].map(
    ({ 1: word = "" }) => respelt.find(([, forms]) => forms.test(word))?.[0] ?? word,
  );
}

export const rankOf = (severity: string): number => severityRank({ severity });

/** Of a range, the upper end. `P1` beside a word only repeats it. */
export function severityOf(phrase: string): string | undefined {
  const all = severitiesIn(phrase);
  const words = all.filter((word) => !/^(?:p\d|blocking|blocker)$/i.test(word));
  return (words.length > 0 ? words : all).sort((a, b) => rankOf(a) - rankOf(b))[0];
}

/** The severity with which a field's value or a cell opens. */
export function knownSeverityIn(value: string): string | undefined {
  return severityOf(leading.exec(bareWords(value))?.[1] ?? "");
}

/** The same, but a word that we do not know is kept. */
export function severityIn(value: string): string | undefined {
  if (/^(?:style|cosmetic)\b/i.test(bareWords(value))) return "nit";
  return (
    knownSeverityIn(value) ?? /[\p{L}\d][\p{L}\d-]*/u.exec(bareWords(value))?.[0] ?? colourIn(value)
  );
}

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
