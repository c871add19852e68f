import { leadLength } from "./outline";
import { colourIn, severityOf, severityPhrase, severityWord } from "./severities";
import { headsFixed, saysFixed } from "./statuses";

const marks = "[*_`]{0,3}";
const remark = String.raw`(?: ?\([^()]{1,60}\))?`;
/** "Important note" only stresses what follows, where "Minor note" rates it. */
const stressed = "(?:important|critical|major|significant) (?:note|point|observation)";
/** "(High confidence)" and "(Major changes)" rate something else. */
const bracketed = String.raw`[[(（【]\W{0,4}(${severityPhrase})(?:(?: ?[,;:/—–|(-]| (?:gap|issue|bug|finding|fix|concern|for|if|but|in|before|\d))[^()[\]]{0,50})?[\])）】]`;
const tagFirst = new RegExp(
  String.raw`^${marks}(?:${bracketed}${marks}\s*[:—–·-]?|(${severityPhrase}) (?:issue|bug|finding|concern)${marks}$|(?!${stressed})(${severityPhrase})(?: (?:issue|bug|finding|gap|concern|problem|note|nit|point|observation))?${remark}(?:${marks}${remark}(?:\s*[:：—–·|]|\s+--?\s|\.\s)|\*\*))[*_]{0,3}\s*`,
  "iu",
);
const tagLast = new RegExp(
  String.raw`\s*${marks}(?:${bracketed}|(?:\s[—–|·-]{1,2}|\p{Extended_Pictographic}\uFE0F?) \W{0,6}(${severityPhrase})${remark})${marks}(?:, [\w ]{1,20})?[\p{Extended_Pictographic}\uFE0F\s.]*$`,
  "iu",
);
/** Anywhere, if marks set it off on both sides: `**No retry** (perf, HIGH) — …`. */
const tagWithin = new RegExp(
  String.raw`^(?<kept>.{0,200}?)${marks}(?:[[(](?:[\w /&-]{1,30}[,;/|—–] ?)?(${severityPhrase})(?:[,;/|][^()[\]]{1,40})?(?:\]|\)(?! \p{L}))|(?: [—–|·] ${marks}|\*\*)(${severityPhrase})(?=${marks}(?: [—–|·] |$)|\*\*[:.]))${marks}`,
  "iu",
);
/** In capitals it needs no punctuation. */
const shouted =
  /^[*_]{0,3}(CRIT(?:ICAL)?|BLOCKER|HIGH|MAJOR|MED(?:IUM)?|MINOR|LOW|NIT)[*_]{0,3} (?!priority|severity|risk|issues|findings|and |or )(?=[\w`#])/;
const id =
  /[A-Z]{1,8}(?:-[A-Z]{1,8}){0,2}-?\d{1,6}(?:[.-]\d{1,3})?[a-z]?|[A-Z]-[0-9a-f]{8}(?:-\d+)?/.source;
const counted = String.raw`(?:[Ii]ssue|ISSUE|[Ff]inding|FINDING|[Bb]ug|BUG|Vuln(?:erability)?|Concern|Problem|Risk|Gap|问题) ?#?`;
const leadingId = new RegExp(
  String.raw`^${marks}(?:${counted}(\d+(?:\.\d+)*|${id}|[A-Z](?=[.:]))|\[?((?:${id})(?:/(?:${id}))*)\]?|#?(\d{1,4}(?:[A-Za-z]|(?:\.\d+)*))(?=\\?[.):、]| [—–-] )|#(\d{1,4})|(\d{1,2}(?:\.\d{1,2})+))(?![\w-])\\?[.):：、]?${marks}:?(?:\s+[—–·-](?=\s))?(?:\s+|$)`,
);
/** As in `Critical Issue 1` and `HIGH-2`. */
const ratedId = new RegExp(
  String.raw`^${marks}\[?(${severityWord}(?:-(?:[A-Z]{1,4}-?)?\d{1,3}(?:\.\d+)?|-[A-Z](?=:)|(?:[ -]priority)? (?:issue |finding |bug )?#?\d{1,3}(?=\]?(?:[.:)]| [—–-]))))\]?(?![\w-])(?:[.:)]| [—–-])?${marks}\s*`,
  "iu",
);
const lead =
  /^(?:\p{Extended_Pictographic}|\uFE0F|\s|\[[ xX]\]|\[AI-Review\]|\d\uFE0F?\u20E3|[一二三四五六七八九十]{1,3}、)+/u;
const closing =
  /, (fixed)$|\s(?:✅\s?(\S.*)$|(?:[—–-] (\*{0,2}\p{Lu}[\p{L} ]{1,30}\*{0,2})|[*_]{0,2}[[(]([^()[\]]{1,40})[\])][*_]{0,2})[ ✅]{0,6}$)/u;
const opening =
  /^[*_]{0,2}(?:\[(\w{4,12})\]|(FIXED|RESOLVED|OPEN|Fixed|Resolved|Open)(?=:| [A-Z]+-?\d))[:*_]{0,3}\s*/;

export interface Title {
  id?: string;
  severity?: string;
  fixed: boolean;
  words: string;
}

/** Splits `2. HIGH - State is not checked ✅ FIXED`. A row's title `hasId` in another cell. */
export function readTitle(line: string, hasId = false): Title {
  const isWhole = line.length <= leadLength;
  let rest = line
    .slice(0, leadLength)
    .replace(/^\*\*(?=\p{Extended_Pictographic})/u, "")
    .replace(lead, "");
  const take = (
    pattern: RegExp,
    fits: (said: string) => boolean = () => true,
  ): string | undefined => {
    const match = pattern.exec(rest);
    const said = match?.slice(match.groups ? 2 : 1).find(Boolean);
    if (!said || !fits(said)) return undefined;
    rest = rest
      .replace(pattern, match?.groups ? "$<kept>" : "")
      .replace(lead, "")
      .replace(/ [—–]\s*$/, "")
      .trimEnd();
    return said;
  };
  // A longer remark after a dash is a part of the title.
  const isMark = (said: string): boolean =>
    saysFixed(said) &&
    (rest.includes("✅") ||
      headsFixed(said) ||
      /^\w+ (?:in|by|on|via|—) .*[\])][*_]*$/.test(rest.slice(rest.lastIndexOf(said))));
  const marked = (isWhole && take(closing, isMark)) || take(opening, saysFixed);
  take(opening, (said) => /^open$/i.test(said));
  const rated = hasId ? undefined : take(ratedId);
  const early = rated ?? take(tagFirst) ?? take(shouted);
  const id = rated?.replaceAll(" ", "-") ?? (hasId ? undefined : take(leadingId));
  const fixed =
    Boolean(marked ?? take(opening, saysFixed)) ||
    /^\W*\w+\*{0,2} (?:\((?:fixed|resolved)\)\W{0,2}:|— (?:fixed|resolved)\. )/i.test(
      line.slice(0, 40),
    );
  // A line pasted from a ledger has a reader and a card of its own.
  const isPasted = /^F-[0-9a-f]{8}/.test(id ?? "");
  const tag =
    early ??
    take(tagFirst) ??
    take(shouted) ??
    (isWhole ? take(tagLast) : undefined) ??
    take(
      tagWithin,
      (said) => !isPasted && !/^(?:error|note|none|info|optional|non)|risk$/i.test(said),
    );
  const severity = severityOf(tag?.replace(/-[A-Z]$/, "") ?? "");
  // "Note: …" and "Error: …" open ordinary sentences too.
  const ordinary =
    !id &&
    !colourIn(line) &&
    !line.slice(0, 20).includes(`[${severity ?? ""}]`) &&
    !/^\*{0,2}\w+\*{0,2} [—–]/.test(line) &&
    /^(?:[Nn]ote|[Nn]one|[Ii]nfo|[Ee]rror|[Ss]uggestion)$/.test(severity ?? "");
  const words = rest.split("**").length === 2 ? rest.replace("**", "") : rest;
  return {
    id,
    severity: ordinary ? undefined : severity,
    fixed,
    words: words + line.slice(leadLength),
  };
}
