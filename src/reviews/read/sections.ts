import { bareWords } from "./outline";
import {
  colourIn,
  knownSeverityIn,
  nonBlocking,
  rankOf,
  severitiesIn,
  severityOf,
  severityPhrase,
} from "./severities";
import { mentionsFixed, saysOpen } from "./statuses";

/** Why something that looks like a finding does not count as one. */
export const setAsideFor = {
  resolved: "an earlier round's finding, resolved",
  legend: "a legend",
  passed: "a strength or a passed check",
  repeat: "it repeats or sums up findings",
  total: "a total",
  notes: "the review's own notes",
  remedy: "a remedy for the concerns above it",
  labelled: "a person says that it is no finding",
} as const;

/** What a heading, and those above it, say of the items below. */
export interface Section {
  severity?: string;
  /** `lookBack` may list open findings among resolved ones, and `recap` mostly repeats findings. */
  kind: "plain" | "findings" | "recap" | "lookBack" | "resolved" | "legend" | "passed" | "notes";
  /** Its findings are this review's, and have been fixed. */
  isFixed?: boolean;
  /** The words of its heading or label. */
  title?: string;
}

const nouns =
  /\b(?:issues|findings|defects|vulnerabilities|bugs|concerns|problems|blockers|weaknesses|flaws|violations)\b|问题|problemas|hallazgos|achados/i;
const listed = new RegExp(
  `${nouns.source}|\\b(?:notes|observations|suggestions|improvements|gaps|risks|items|fixes|changes|comments|recommendations|actions|points|nits|nitpicks|warnings|errors|enhancements|feedback|considerations|omissions|inconsistencies|bottlenecks|failures|mistakes|ideas|revisions|refinements|polish|optimi[sz]ations)\\b`,
  "i",
);
const opensRated = new RegExp(
  `^(?:(?:new|remaining|open|unresolved|potential|other|additional) )?(${severityPhrase})`,
  "iu",
);
const ownNoun =
  /\b(?:blockers|nits|nitpicks|warnings|suggestions)$|^(?:error|critical|high|major|medium|minor|low)s$|\b(?:must|should)[ -](?:fix|address|be)|nice[ -]to|non-?block|^required (?:changes|fixes|amendments)/i;

const suggested = /^suggested (?:improvements|changes|enhancements)/i;

/** The severity that a title gives to all below it, as `Warnings (5)` and `Critical security issues` do. */
export function sectionSeverity(title: string): string | undefined {
  const words = bareWords(title)
    .replace(/^(?:\d+(?:\.\d+)*(?:[.)]|\u20E3)?|(?:[A-Z]|[IVX]{2,4})[.)]) /, "")
    .replace(/^(?:priority|tier|part|section) \w[:.]? (?:[—–-] |\((?=\w))?(?=\w)/i, "")
    .replace(/(severity|priority|程度)[:：] ?/i, "$1 ");
  const [main = "", ...asides] = words
    .split(/ ?[(（/]| [—–-]{1,2} |[:：]/i)
    .map((part) => part.replace(/[)）]/, "").trim());
  if (suggested.test(main))
    return severitiesIn(asides.join(" ")).find((word) => word !== nonBlocking) ?? "suggestion";
  const [opening = "", phrase] = opensRated.exec(main) ?? [];
  const rest = main.slice(opening.length).trim();
  const first = severityOf(phrase ?? "");
  const severity =
    first === nonBlocking
      ? (severitiesIn(words).find((word) => rankOf(word) > 1 && word !== first) ?? first)
      : first;
  const isOrdinary =
    (/^(?:error|note|none)$/i.test(severity ?? "") && !colourIn(title)) ||
    /\d/.test(rest) ||
    /^(?:(?:major|significant) (?:changes|improvements|features)|important notes)$/i.test(words);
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
    return severity;
  const isList =
    (listed.test(main) || /(?:priority|severity)$/i.test(words)) &&
    main.split(" ").length < 5 &&
    !/\d/.test(main);
  const said = asides
    .map((aside) => (isList && aside.split(" ").length < 7 ? knownSeverityIn(aside) : undefined))
    .filter((word) => !ownNoun.test(main) || word !== nonBlocking)
    .find(Boolean);
  return (
    said ??
    (main.split(" ").length < (nouns.test(main) ? 7 : 5) &&
    ownNoun.test(main) &&
    !/^no\b/i.test(main)
      ? severitiesIn(main).at(-1)
      : undefined)
  );
}

const kinds: [Section["kind"], RegExp][] = [
  [
    "notes",
    /^(?:check notes|since round|false positives|dismissed|withdrawn|refuted)\b|\baccumulated patterns\b/i,
  ],
  [
    "legend",
    /\blegend\b|\b(?:severity|priority|risk|rating)(?: \w+)? (?:definitions?|levels|scale|key|guide|classification|criteria|ratings)\b|\blevels mean\b|^methodology/i,
  ],
  [
    "passed",
    /\b(?:strengths|positives?|praise|passed|(?:verified|compliance)(?!.*(?:gaps|issues|findings|violations))|highlights|non-issues|done well|works well|went well|looks good|what'?s (?:good|right|working))\b|^no (?:\w+ )?(?:issues|findings)\b/i,
  ],
  [
    "lookBack",
    /\b(?:previous(?:ly)?|prior|earlier|original|last) (?:\w+ )?(?:round|review|findings|issues|iteration|audit|feedback|concerns)|\b(?:regression check|fix verification)\b|^(?!.*(?:and|&) resolution).*\bresolution\b/i,
  ],
  [
    "recap",
    /\b(?:tl;?dr|summary|overview|recommend\w+|actions?|next steps?|priorit(?:y|ized) (?:order|list|fix\w*|matrix|\w+ order)|roadmap|remediation (?:plan|priorit\w+|timeline)|conclusions?|verdict|checklist|metrics|statistics|scorecard|follow-?ups?|timeline|change ?log|consensus|risks?|files to review|table of contents|overall|(?:test|fix|implementation) plan|task list)\b|^future\b|^severit(?:y|ies)$|结论|总结|优先级|결론/i,
  ],
];

/** Whether a title only names a part of a review, and so cannot be a finding's. */
export function namesSection(title: string): boolean {
  const words = bareWords(title);
  return (
    words.split(" ").length < 6 &&
    (nouns.test(words) ||
      (!/ (?:in|on|when|is|not) /.test(words) && kinds.some(([, pattern]) => pattern.test(words))))
  );
}

export function sectionUnder(
  parent: Section,
  title: string,
  isLaterRound: boolean,
  severity = sectionSeverity(title),
): Section {
  const words = bareWords(title).replace(/^\d+[.)] /, "");
  const [named] = kinds.find(([, pattern]) => pattern.test(words)) ?? [];
  const isOpen = /\bnew\b/i.test(words) || (saysOpen(words) && !/^no\b/i.test(words));
  const isFixed = !isOpen && mentionsFixed(words);
  const listsFindings =
    nouns.test(words) ||
    severity !== undefined ||
    /^(?:major|important|significant) \w+s$/i.test(words);
  if (named === "notes" || named === "legend") return { kind: named };
  if (isFixed && (isLaterRound || named === "lookBack" || !listsFindings))
    return { kind: "resolved", severity };
  // "Priority" and "risk" are part of a severity's name, and "Issues and recommendations" holds findings.
  const isRecap =
    (suggested.test(words) && severity === "suggestion") ||
    (named === "recap" &&
      (severity
        ? /\b(?:actions?|recommendations)\b|^future/i.test(words) && !nouns.test(words)
        : !nouns.test(words) || /summary|overview/i.test(words)));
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
    title: words,
    kind: own ?? inherited ?? (wantsLook ? "findings" : "plain"),
    severity: severity ?? (own ? undefined : parent.severity),
    isFixed: isFixed || (parent.isFixed && !isOpen),
  };
}
