import { bareWords } from "./outline";
import {
  colourIn,
  knownSeverityIn,
  nonBlocking,
  rankOf,
  severitiesIn,
  severityOf,
  severityPhrase,
  warningColourIn,
} from "./severities";

export const nouns =
  /\b(?:issues|findings|defects|vulnerabilities|bugs|concerns|problems|blockers|weaknesses|flaws|violations)\b|问题|problemas|hallazgos|achados/i;
const listed = new RegExp(
  `${nouns.source}|\\b(?:notes|observations|suggestions|improvements|gaps|risks|items|fixes|changes|comments|recommendations|actions|points|nits|nitpicks|warnings|errors|enhancements|feedback|considerations|omissions|inconsistencies|mismatches|bottlenecks|failures|mistakes|ideas|revisions|refinements|conditions|polish|cleanups?|debt|optimi[sz]ations)\\b|^(?:level|tier)$`,
  "i",
);
const opensRated = new RegExp(
  `^(?:(?:new|remaining|open|unresolved|potential|other|additional|some|one|two|three) )?(${severityPhrase})`,
  "iu",
);
/** These name a list and its severity at once. */
const ownNoun =
  /\b(?:blockers|nits|nitpicks|suggestions)$|^(?:(?:new|remaining|fixed|open|other) )?warnings$|^(?:error|critical|high|major|medium|minor|low)s$|\b(?:must|should)[ -](?:fix|address|be)|nice[ -]to|non-?block|^required (?:changes|fixes|amendments|revisions|before)/i;
export const suggested = /^suggested (?:improvements|changes|enhancements|modifications)/i;
const ordinary =
  /^(?:(?:major|significant|important) (?:changes|features)|(?:major|significant) improvements|important notes)$/i;

/** `High`, `Warnings` or `Critical security issues`, but not `High memory use`. */
function groupSeverity(words: string): string | undefined {
  const [opening = "", phrase = ""] = opensRated.exec(words) ?? [];
  const rest = words.slice(opening.length).trim();
  const length = words.split(" ").length;
  if (/^no\b/i.test(words) || /\d/.test(rest.replace(/^before .*/i, ""))) return undefined;
  if (phrase && length < 8 && (rest === "" || listed.test(rest) || ownNoun.test(words)))
    return severityOf(phrase);
  return length < (nouns.test(words) ? 7 : 5) && ownNoun.test(words)
    ? severitiesIn(words).at(-1)
    : undefined;
}

/** The same for a name of several parts, such as `Edge cases & minor notes`. */
function jointSeverity(name: string): string | undefined {
  const parts = name.split(/ ?\/ ?| (?:&|and|or) /);
  const [first = ""] = parts;
  // "Issues and suggestions" leaves open which is which, and "Info and links" is a topic.
  const isUnrated = nouns.test(first)
    ? !groupSeverity(first)
    : / (?:&|and|or) /.test(name) && !listed.test(name) && severitiesIn(name).length < 2;
  return isUnrated ? undefined : parts.map(groupSeverity).find(Boolean);
}

/** As in "High: the key is logged", and unlike "High: 2 issues" or "P1: must fix". */
function isFindingTitle(words: string): boolean {
  const [opening] = opensRated.exec(words) ?? [];
  const after =
    opening && /^(?: ?\([^()]*\))?(?: [—–-]{1,2} |: )(.+)/.exec(words.slice(opening.length))?.[1];
  return (
    !!after &&
    !ownNoun.test(after) &&
    !/^\d+(?: \w+)?$|^none/i.test(after) &&
    (!knownSeverityIn(after) || /^error/i.test(after))
  );
}

/** The severity that a title gives to all below it, as `Warnings (5)` and `Gaps (P1)` do. */
export function sectionSeverity(title: string): string | undefined {
  const words = bareWords(title)
    .replace(/^(?:\d+(?:\.\d+)*(?:[.)]|\u20E3)?|(?:[A-Z]|[IVX]{2,4})[.)]) /, "")
    .replace(/^(?:priority|tier|part|section) \w[:.]? (?:[—–-] |\((?=\w))?(?=\w)/i, "")
    .replace(/(severity|priority|程度)[:：] ?/i, "$1 ");
  if (ordinary.test(words) || isFindingTitle(words)) return undefined;
  const [name = "", remark = ""] = words
    .split(/ ?[(（]| [—–-]{1,2} |[:：]/i)
    .map((part) => part.replace(/[)）]/, "").trim());
  const aside = groupSeverity(remark.replace(/ ?[,;/].*/, ""));
  if (suggested.test(name)) return aside && aside !== nonBlocking ? aside : "suggestion";
  const own = jointSeverity(name);
  if (own === nonBlocking)
    return severitiesIn(words).find((word) => rankOf(word) > 1 && word !== own) ?? own;
  // These words head other things too.
  if (own)
    return /^(?:error|note|none)$/i.test(own) && !colourIn(title) && !/^errors$/i.test(name)
      ? undefined
      : own;
  const isList =
    (listed.test(name) || /(?:priority|severity)$/i.test(words)) &&
    name.split(" ").length < 5 &&
    !/\d/.test(name);
  const dot = nouns.test(name) ? warningColourIn(title) : undefined;
  return isList ? (aside ?? dot) : undefined;
}
