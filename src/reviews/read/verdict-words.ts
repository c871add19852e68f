import type { Span } from "../../markdown/edits";
import type { StatedVerdict, Verdict } from "../review";
import { leadLength } from "./outline";

const shipping =
  "(?:to|for) (?:be )?(?:merg|impl|prod|done|exec|rel|ship|deploy|proceed|dev)[a-z]*";
const failing =
  /fail(?:ed)?|no[ -]?go|reject(?:ed)?|(?:(?:major|minor) )?(?:changes|revisions?|fixes)[ _-](?:requested|required|needed)|request(?:ed|ing|s)?[ _-](?:changes|revisions?)|not[ _](?:yet )?(?:approved|mergeable|safe to merge|(?:production[ -]|merge[ -])?ready)|(?:needs?|requires?)[ _-](?:\w+ )?(?:changes|revisions?|work|rework|improvements?|fix(?:es)?)|revise|do(?: not|n't) (?:merge|ship|deploy|approve)|(?:should not|must not|cannot) be (?:merged|approved)|block(?:ed)?(?! ?\p{L})/u;
const passing = String.raw`(?:pass|approved?)[ _-]with[ _-]\w+|conditional(?:ly)?[ _](?:approv(?:ed?|al)|pass|go)|lgtm|clean(?! ?[\p{L},])|(?:production|merge)[ -]ready|ready(?! (?:to|for) )|(?:ready|safe|good|ok)[ _]${shipping.replace(" ", "[ _]")}|can be merged|recommend (?:merg|approv)\w+|pass(?:ed)?|approved?|accept(?:ed)?|ship(?: it)?|(?:merge|proceed)(?= ?(?:$|[^\p{L} ]|as))|go(?! ?\/)`;
const word = new RegExp(
  `^((?:[ *]{0,6}~~[^~]{1,40}~~|\\W{0,4}\\[x\\])?[^\\p{L}\\d]*)(?:(${failing.source})|(${passing}))(?![\\p{L}\\d?]| ?[/|] ?(?:pass|fail)| or (?:pass|fail))`,
  "iu",
);
/** "Ready to merge? No" */
export const asked = new RegExp(
  String.raw`^(\W*)(?:(?:ready|safe) ${shipping}|approved|production[ -]ready)[*_]*[?:][^\p{L}]*(?:(no|not)|yes|with)\b`,
  "iu",
);

/** The verdict with which the text at an offset opens. */
export function verdictAt(text: string, from: number, to: number): StatedVerdict | undefined {
  const words = text.slice(from, Math.min(to, from + leadLength)).replace(/\n[^]*/, "");
  const match = asked.exec(words) ?? word.exec(words);
  if (!match) return undefined;
  const [whole, lead = "", fail] = match;
  const value: Verdict = fail ? "FAIL" : "PASS";
  return {
    value,
    word: whole.slice(lead.length).replaceAll("*", ""),
    from: from + lead.length,
    to: from + whole.length,
  };
}

/** What decides even in the middle of a sentence. */
const decides = new RegExp(
  `^(?:approved(?: with .*)?|approve with .*|rejected|lgtm|production-ready|(?:recommend|not|do|don't|\\w+(?: not)? be) .*|re.* changes|\\w+ ${shipping})$`,
  "i",
);
const clause = /[.,;:—–(] ?|\b(?:is(?: now)?|are|and|I|we) | (?=(?:can|cannot|should|must) )|^/g;
const promise = /\b(?:once|after|when|if|until|will|would|before|not|with (?:these|those|the))\b/i;

/**
 * As in "The plan is approved", but not "Once that is mended, it is ready to merge". Where a label
 * announces a verdict, "Sound in outline. Needs work" is one too.
 */
export function verdictWithin(
  text: string,
  { from, to }: Span,
  isAnnounced: boolean,
): StatedVerdict | undefined {
  const words = text.slice(from, Math.min(to, from + leadLength));
  const found = [...words.matchAll(clause)].flatMap(({ index, 0: lead }) => {
    const verdict = verdictAt(text, from + index + lead.length, to);
    const counts =
      verdict &&
      (decides.test(verdict.word) ||
        (isAnnounced && /^(?:PASS|FAIL|[Nn]eeds )/.test(verdict.word)));
    return counts && !promise.test(words.slice(0, index).split(". ").at(-1) ?? "") ? verdict : [];
  });
  return found.find(({ value }) => value === "FAIL") ?? found[0];
}
