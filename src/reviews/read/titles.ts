import { severityWords } from "../../tasks/finding";
import { bareWords, leadLength } from "./outline";

const word = [...severityWords].sort((a, b) => b.length - a.length).join("|");
const leadingWord = new RegExp(`^[[(]?(${word})(?![\\w-])`, "i");
const sectionName = new RegExp(
  `^(?:severity:? )?(${word})s?(?:[ -](?:severity|priority|risk))?(?: (?:issues?|findings?|defects?|problems?))?$`,
  "i",
);
const marks = "[*_]{0,3}";
const tagFirst = new RegExp(
  `^${marks}(?:\`?[[(](${word})[\\])]\`?${marks}\\s*[:—–·-]?|(${word})${marks}(?:\\s*[:—–·]|\\s+-\\s)|(${word})\\*\\*)${marks}\\s*`,
  "i",
);
const tagLast = new RegExp(
  `(?:[[(](?:severity: )?(${word})[\\])]|\\s[—–-] (${word}))${marks}$`,
  "i",
);
const id = /[A-Z]{1,6}(?:-[A-Z]{1,6})?-?\d{1,6}[a-z]?|[A-Z]-[0-9a-f]{8}(?:-\d+)?/.source;
const leadingId = new RegExp(
  `^${marks}(?:(?:Issue|Finding) #?(\\d+)|\\[?((?:${id})(?:/(?:${id}))*)\\]?|#?(\\d{1,4}(?:\\.\\d+)*)(?=\\\\?[.):]))(?![\\w-])\\\\?[.):]?${marks}(?:\\s+[—–·-](?=\\s))?(?:\\s+|$)`,
);
const emoji = /^(?:\p{Extended_Pictographic}|\uFE0F|\s)+/u;
const done = "(?:FIXED|RESOLVED|ADDRESSED)";
const fixedMark = new RegExp(`\\s(?:✅\\s?${done}\\b.*|[—–-] ${done}|[[(]${done}[\\])])$`, "i");

export interface Title {
  id?: string;
  severity?: string;
  fixed: boolean;
  words: string;
}

/** Splits `2. HIGH - State is not checked ✅ FIXED`. */
export function readTitle(line: string): Title {
  let rest = line.slice(0, leadLength).replace(emoji, "");
  const take = (pattern: RegExp): string | undefined => {
    const match = pattern.exec(rest);
    if (match) rest = rest.replace(pattern, "").replace(emoji, "").trimEnd();
    return match?.slice(1).find(Boolean) ?? match?.[0];
  };
  const fixed = line.length <= leadLength && take(fixedMark) !== undefined;
  const early = take(tagFirst);
  const id = take(leadingId);
  const tag = early ?? take(tagFirst) ?? take(tagLast);
  // "Note: …" and "Error: …" open ordinary sentences too.
  const ordinary = !id && /^(?:[Nn]ote|[Nn]one|[Ii]nfo|[Ee]rror)$/.test(tag ?? "");
  const words = rest.split("**").length === 2 ? rest.replace("**", "") : rest;
  const severity = ordinary ? undefined : tag;
  return { id, severity, fixed, words: words + line.slice(leadLength) };
}

/** The severity at the start of a field's value. A word that we do not know is kept. */
export function severityIn(value: string): string | undefined {
  const words = bareWords(value);
  return leadingWord.exec(words)?.[1] ?? /[\p{L}\d][\p{L}\d-]*/u.exec(words)?.[0];
}

/** The severity that a section's title gives to all below it, as `Warnings (5)` does. */
export function sectionSeverity(title: string): string | undefined {
  const words = bareWords(title).replace(/^\d+[.)] | ?:\W{0,20}$| ?\(.*/g, "");
  const severity = sectionName.exec(words)?.[1];
  return /^no[tn]e$/i.test(severity ?? "") ? undefined : severity;
}

/** Whether a section looks back at an earlier round, or holds something other than findings. */
export function holdsNoFindings(title: string): boolean {
  const words = bareWords(title);
  if (/\b(?:new|not (?:yet )?(?:resolved|fixed)|to be|must be)\b/i.test(words)) return false;
  return /\b(?:resolved|resolution|regression check|(?:previous|prior|earlier) (?:round|review|findings|issues)|since round|false positives|accumulated patterns|legend)\b|^(?:fixed|tl;?dr|check notes)\b/i.test(
    words,
  );
}
