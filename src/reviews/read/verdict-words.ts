import type { Span } from "../../markdown/edits";
import type { StatedVerdict, Verdict } from "../review";
import { leadLength } from "./outline";

const shipping =
  "(?:to|for) (?:be |start |begin )?(?:merg|impl|prod|done|exec|rel|ship|deploy|proceed|dev|archiv|launch|mainnet|land|commit|publish)[a-z]*";
/** A space stands for a hyphen or an underscore too, as in `NEEDS_WORK`. */
const phrases = (...all: string[]): string => all.join("|").replaceAll(" ", "[ _-]");
const failing = phrases(
  "fail(?:ed)?|no ?go|reject(?:ed)?|revise|rework|fix (?:first|required|then \\w+)",
  "(?:(?:major|minor) )?(?:changes|revisions?|fixes) (?:requested|required|needed)",
  "request(?:ed|ing|s)? (?:changes|revisions?)",
  "(?:needs?|requires?) (?:[a-z]+ )?(?:changes|revisions?|work|rework|improvements?|fix(?:es)?)",
  "not (?:yet )?(?:approved|mergeable|releasable|shippable|safe to merge|(?:production |merge )?ready)",
  "do(?: not|n't) (?:merge|ship|deploy|approve|release|proceed|use .{0,20}in production)",
  "(?:should not|must not|cannot) be (?:merged|approved)",
);
const passing = phrases(
  "(?:pass|approved?|accept(?:ed)?|go|merge) with [a-z]+|proceed with (?:c[ah]|cond|minor|fix)[a-z]+",
  "conditional(?:ly)? (?:approv(?:ed?|al)|pass|go|(?:production )?ready)",
  `(?:production|merge|implementation) ready|(?:ready|safe|good(?: enough)?|ok|clear(?:ed)?) ${shipping}`,
  "can be merged|recommend (?:merg|approv)\\w+|lgtm|go ahead",
  "pass(?:ed)?|approv(?:ed?|able)|accept(?:ed)?|ship(?: it)?",
);
/** These are verdicts only where no sentence runs on from them. */
const bareFailing = String.raw`block(?:ed)?(?! ?\p{L})`;
const barePassing = String.raw`clean(?! ?[\p{L},])|ready(?! (?:to|for) )|(?:merge|proceed)(?= ?(?:$|[^\p{L} ]|as))|proceed(?= to \w+\.?\*\*)|go(?! ?\/)`;
const word = new RegExp(
  `^((?:[ *]{0,6}~~[^~]{1,40}~~|\\W{0,4}\\[x\\])?[^\\p{L}\\d]*)(?:(${failing}|${bareFailing})|(${passing}|${barePassing}))(?![\\p{L}\\d?]| ?[/|] ?(?:pass|fail)| or (?:pass|fail))`,
  "iu",
);
/** "Ready to merge? No" */
export const asked = new RegExp(
  String.raw`^(\W*)(?:ready (?:to|for) (?!review|test)[a-z]+|safe ${shipping}|approved|production[ -]ready)[*_]*[?:][^\p{L}]*(?:(no|not)|yes|with)\b`,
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
  `^(?:approved|(?:approve|accept|go|merge)\\w*.with.*|approvable|rejected|lgtm|production-ready|(?:recommend|not|do|don't|\\w+(?: not)? be) .*|re.* changes|\\w+(?: enough)? ${shipping})$`,
  "i",
);
const clause =
  /[.,;:—–(] ?|\b(?:is(?: now)?|are|and|I|we|remains) | (?=(?:can|cannot|should|must) )|^/g;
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
        (isAnnounced &&
          /^(?:PASS|FAIL|GO|[Nn]eeds |Production.Ready|PRODUCTION)/.test(verdict.word)));
    return counts && !promise.test(words.slice(0, index).split(". ").at(-1) ?? "") ? verdict : [];
  });
  return found.find(({ value }) => value === "FAIL") ?? found[0];
}
