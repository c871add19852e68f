import { falsePositive } from "../../tasks/finding";
import { bareWords, leadLength } from "./outline";

const done =
  /fixed|resolved|addressed|remediated|corrected|closed|done|resolvid[oa]|corrigid[oa]|resuelt[oa]|已修复|已解决/;
const doubt =
  /\b(?:not|no|never|still|open|reopened|partial(?:ly)?|partly|mostly|incorrect(?:ly)?|wrong(?:ly)?|incomplete(?:ly)?|but|except|pending|planned|scheduled|future|once|claimed|awaiting|duplicate|\d of \d|deferred|skipped|reverted|unchanged|follow-up|according|would|should|for \w+ only|remain(?:s|ing)?|outstanding|persists?|regressed|un(?:fixed|resolved|addressed)|to be|must be|will be|needs?)\b|n['’]t\b|\?|❌/i;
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

const findings =
  /\b(?:issues?|findings?|bugs?|defects|vulnerabilities|problems|concerns|blockers|items|gaps|warnings|fixes|improvements|criticals?|high|major|important|medium|minor|low|p\d)\b/i;
const findingsOrDone = new RegExp(`${findings.source}|${done.source}`, "gi");
const when =
  /\b(?:all|now|fully|already|verified|confirmed|previous(?:ly)?|prior|earlier|last|this|the|in|in-\w+|from|during|since|post-\w+|before verdict|security|(?:must|should)[ -]fix|round|review|audit|pass|session|phase|pr|commit|what|was|were|ha(?:s|ve) been|found(?: and)?|and verified|v?\d\w*)\b/gi;

/**
 * Whether a heading says that the findings below it are fixed. It may hold no other words than a
 * topic before them, since "Closed accounts" and "What I'd like fixed" close nothing.
 */
export function headsFixed(words: string): boolean {
  if (!anywhere.test(words) || /^were\b/i.test(words)) return false;
  const topic = words.slice(0, Math.max(0, words.search(findings)));
  const isTopic =
    !anywhere.test(topic) && !saysOpen(topic) && !/\b(?:none|some|most|few|were)\b/i.test(topic);
  const rest = (isTopic ? words.slice(topic.length) : words)
    .replace(findingsOrDone, "")
    .replace(when, "");
  return !/\p{L}/u.test(rest);
}

const reopened = /\b(?:reopened|regressed|is back|open again|still (?:open|outstanding))\b/i;
const unmended =
  /\b(?:reverted|disagree|still (?:there|present|reproduc\w+|vulnerable|broken|fails)|can (?:still )?reproduce)\b|❌/i;

/** More words say so where the text is known to be `aboutFinding`. */
export function saysReopened(text: string, aboutFinding: boolean): boolean {
  const words = text.replace(/\b(?:no|not|never|none|nothing)\b[^,.]{0,30}/gi, "");
  return (
    reopened.test(words) ||
    (aboutFinding &&
      (unmended.test(words) || /\bfix (?:does not|doesn['’]t|did not|was never)\b/i.test(text)))
  );
}

export function saysOpen(text: string): boolean {
  return doubt.test(
    text.slice(0, leadLength).replace(/\bno (?:longer|further \w+ needed)\b/gi, ""),
  );
}

export function statusOf(value: string | undefined, isMarkedFixed: boolean): string {
  // A value runs on to the next field, and only its first paragraph is the status.
  const words = bareWords(value?.replace(/\n\s*(?:\n|```)[^]*/, "") ?? "")
    .toLowerCase()
    .replace(/^\[/, "");
  if (/^false.positive(?!\?)/.test(words) && !/ruled out|rejected/.test(words))
    return falsePositive;
  if (/^waived\b(?!\?)/.test(words)) return "waived";
  return saysFixed(words) || (isMarkedFixed && !saysOpen(words)) ? "addressed" : "open";
}
