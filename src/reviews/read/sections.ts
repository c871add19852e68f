import { bareWords } from "./outline";
import { colourIn, knownSeverityIn, severitiesIn, severityOf, severityPhrase } from "./severities";
import { mentionsFixed, saysOpen } from "./statuses";

/** Why something that looks like a finding does not count as one. */
export const setAsideFor = {
  resolved: "an earlier round's finding, resolved",
  legend: "a legend",
  passed: "a strength or a passed check",
  repeat: "it repeats or sums up findings",
  total: "a total",
  notes: "the review's own notes",
  labelled: "a person says that it is no finding",
} as const;

/** What a heading, and those above it, say of the items below. */
export interface Section {
  severity?: string;
  /** `lookBack` may list open findings among resolved ones, and `recap` mostly repeats findings. */
  kind: "plain" | "findings" | "recap" | "lookBack" | "resolved" | "legend" | "passed" | "notes";
  /** Its findings are this review's, and have been fixed. */
  isFixed?: boolean;
}

const nouns =
  /\b(?:issues|findings|defects|vulnerabilities|bugs|concerns|problems|blockers|weaknesses|flaws|violations)\b|问题|problemas|hallazgos|achados/i;
const listed = new RegExp(
  `${nouns.source}|\\b(?:notes|observations|suggestions|improvements|gaps|risks|items|fixes|changes|comments|recommendations|actions|points|nits|nitpicks|warnings|errors|enhancements|feedback)\\b`,
  "i",
);
const opensRated = new RegExp(
  `^(?:(?:new|remaining|open|unresolved|potential|other|additional) )?(${severityPhrase})`,
  "iu",
);
const ownNoun =
  /\b(?:blockers|nits|nitpicks|warnings|suggestions)$|^(?:error|critical|high|major|medium|minor|low)s$|\b(?:must|should)[ -](?:fix|address|be)|nice[ -]to|non-?block|^required (?:changes|fixes|amendments)/i;

/** The severity that a title gives to all below it, as `Warnings (5)` and `Critical security issues` do. */
export function sectionSeverity(title: string): string | undefined {
  const words = bareWords(title)
    .replace(/^(?:\d+(?:\.\d+)*(?:[.)]|\u20E3)?|[A-Z][.)]) /, "")
    .replace(/(severity|priority|程度)[:：] ?/i, "$1 ");
  const [main = "", ...asides] = words
    .split(/ ?[(（/]| [—–-]{1,2} |[:：]/i)
    .map((part) => part.replace(/[)）]/, "").trim());
  const [opening = "", phrase] = opensRated.exec(main) ?? [];
  const rest = main.slice(opening.length).trim();
  const severity = severityOf(phrase ?? "");
  const isOrdinary =
    (/^(?:error|note|none)$/i.test(severity ?? "") && !colourIn(title)) || /\d/.test(rest);
  // After a dash or a colon may come a finding's title.
  const after = /^(?: ?\([^()]*\))?(?: [—–-] |: )(.*)/.exec(words.slice(opening.length))?.[1] ?? "";
  const isTitled = !ownNoun.test(after) && !/^\d*$|^none/i.test(after) && !knownSeverityIn(after);
  if (
    severity &&
    !isOrdinary &&
    (rest === ""
      ? !isTitled
      : (listed.test(rest) ||
          ownNoun.test(rest) ||
          (/^(?:or|and|&) /.test(rest) && severitiesIn(rest).length > 0)) &&
        rest.split(" ").length < 6)
  )
    return /^must/i.test(severity)
      ? (severityOf(`${asides.join(" ")} ${severity}`.replace(severity, "")) ?? severity)
      : severity;
  const isList = listed.test(main) && main.split(" ").length < 5 && !/\d/.test(main);
  const said = asides
    .map((aside) => (isList && aside.split(" ").length < 7 ? knownSeverityIn(aside) : undefined))
    .find(Boolean);
  return (
    said ??
    (main.split(" ").length < 5 && ownNoun.test(main) && !/^no\b/i.test(main)
      ? severitiesIn(main).at(-1)
      : undefined)
  );
}

const kinds: [Section["kind"], RegExp][] = [
  ["notes", /^(?:check notes|since round|false positives)\b|\baccumulated patterns\b/i],
  [
    "legend",
    /\blegend\b|\b(?:severity|priority|risk|rating)(?: \w+)? (?:definitions?|levels|scale|key|guide|classification|criteria|ratings)\b|\blevels mean\b|^methodology/i,
  ],
  [
    "passed",
    /\b(?:strengths|positives?|praise|passed|verified|highlights|non-issues|compliance|done well|works well|went well|looks good|what'?s (?:good|right|working))\b|^no (?:\w+ )?(?:issues|findings)\b/i,
  ],
  [
    "lookBack",
    /\b(?:previous(?:ly)?|prior|earlier|original|last) (?:\w+ )?(?:round|review|findings|issues|iteration|audit|feedback|concerns)|\b(?:regression check|resolution|fix verification)\b/i,
  ],
  [
    "recap",
    /\b(?:tl;?dr|summary|overview|recommend\w+|actions?|next steps?|priorit(?:y|ized) (?:order|list|fix\w*|matrix|\w+ order)|roadmap|remediation (?:plan|priorit\w+|timeline)|conclusions?|verdict|checklist|metrics|statistics|scorecard|follow-?ups?|timeline|change ?log|consensus|risks?|files to review|table of contents|overall)\b|结论|总结|优先级|결론/i,
  ],
];

/** Whether a title only names a part of a review, and so cannot be a finding's. */
export function namesSection(title: string): boolean {
  const words = bareWords(title);
  return (
    words.split(" ").length < 6 &&
    (nouns.test(words) || kinds.some(([, pattern]) => pattern.test(words)))
  );
}

export function sectionUnder(parent: Section, title: string, isLaterRound: boolean): Section {
  const words = bareWords(title).replace(/^\d+[.)] /, "");
  const severity = sectionSeverity(title);
  const [named] = kinds.find(([, pattern]) => pattern.test(words)) ?? [];
  const isOpen = /\bnew\b/i.test(words) || (saysOpen(words) && !/^no\b/i.test(words));
  const isFixed = !isOpen && mentionsFixed(words);
  const listsFindings = nouns.test(words) || severity !== undefined;
  if (named === "notes" || named === "legend") return { kind: named };
  if (isFixed && (isLaterRound || named === "lookBack" || !listsFindings))
    return { kind: "resolved", severity };
  // "Priority" and "risk" are part of a severity's name, and "Issues and recommendations" holds findings.
  const isRecap =
    named === "recap" &&
    (severity
      ? /\bactions?\b|\brecommendations\b/i.test(words) && !nouns.test(words)
      : !nouns.test(words) || /summary|overview/i.test(words));
  const own = isRecap
    ? "recap"
    : named === "passed" && !severity && !isOpen
      ? "passed"
      : named === "lookBack" && !isOpen
        ? "lookBack"
        : undefined;
  const inherited =
    parent.kind === "plain" ||
    (isOpen && parent.kind !== "recap") ||
    (parent.kind === "passed" && listsFindings)
      ? undefined
      : parent.kind;
  const wantsLook =
    listsFindings || (isOpen && (named === "lookBack" || /resolved|fixed|open\b/i.test(words)));
  return {
    kind: own ?? inherited ?? (wantsLook ? "findings" : "plain"),
    severity: severity ?? (own ? undefined : parent.severity),
    isFixed: isFixed || (parent.isFixed && !isOpen),
  };
}
