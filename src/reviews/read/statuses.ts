import { falsePositive } from "../../tasks/finding";
import { bareWords, leadLength } from "./outline";

const done =
  /fixed|resolved|addressed|remediated|corrected|closed|done|resolvid[oa]|corrigid[oa]|resuelt[oa]|已修复|已解决/;
const doubt =
  /\b(?:not|no|never|still|open|reopened|partial(?:ly)?|partly|mostly|incorrect(?:ly)?|wrong(?:ly)?|incomplete(?:ly)?|but|except|pending|remain(?:s|ing)?|outstanding|persists?|regressed|un(?:fixed|resolved|addressed)|to be|must be|should be|will be|needs?)\b|n['’]t\b|\?|❌/i;
const opening = new RegExp(
  `^[[(]?(?:(?:fully|now|verified|already) )?(?:${done.source})(?![\\p{L}-])`,
  "iu",
);
const anywhere = new RegExp(`(?:^|[^\\p{L}-])(?:${done.source})(?![\\p{L}-])`, "iu");

/** Any doubt keeps a finding open: "Fixed partially" and "Fixed? No" are not fixed. */
export function saysFixed(status: string): boolean {
  return opening.test(bareWords(status)) && !saysOpen(status);
}

export function mentionsFixed(text: string): boolean {
  return anywhere.test(text) && !saysOpen(text);
}

export function saysOpen(text: string): boolean {
  return doubt.test(text.slice(0, leadLength).replace(/\bno longer\b/gi, ""));
}

export function statusOf(value: string | undefined, isMarkedFixed: boolean): string {
  // A value runs on to the next field, and only its first paragraph is the status.
  const words = bareWords(value?.replace(/\n\s*\n[^]*/, "") ?? "")
    .toLowerCase()
    .replace(/^\[/, "");
  if (/^false.positive(?!\?)/.test(words)) return falsePositive;
  if (/^waived\b(?!\?)/.test(words)) return "waived";
  return saysFixed(words) || (isMarkedFixed && !saysOpen(words)) ? "addressed" : "open";
}
