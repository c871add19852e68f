import { bareWords } from "./outline";
import { nouns, sectionSeverity, suggested } from "./section-severity";
import { rankOf, warningColourIn } from "./severities";
import { headsFixed, saysOpen } from "./statuses";

/** Why something that looks like a finding does not count as one. */
export const setAsideFor = {
  resolved: "an earlier round's finding, resolved",
  legend: "a legend",
  passed: "a strength or a passed check",
  repeat: "it repeats or sums up findings",
  withdrawn: "the review withdraws it",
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
  /** The words of its heading or label. */
  title?: string;
  parent?: Section;
}

const kinds: [Section["kind"], RegExp][] = [
  [
    "notes",
    /^(?:check notes|since round)\b|^(?:false positives|dismissed|withdrawn|refuted)(?: \w*(?:findings|issues|claims|candidates|dismissed)| ?[(:—–-].*)?$|\b(?:accumulated patterns|not findings)\b/i,
  ],
  [
    "legend",
    /\blegend\b|\b(?:severity|priority|risk|rating)(?: \w+)? (?:definitions?|levels|scale|key|guide|classification|criteria|ratings)\b|\blevels mean\b|^ratings used|^how (?:I|we) rate|^methodology(?!.*(?:findings|issues|results))/i,
  ],
  [
    "passed",
    /\b(?:strengths|positives?|praise|passed|working well|(?:verified|validated|compliance)(?!.*(?:gaps|issues|findings|violations))|highlights|non-issues|done well|works well|went well|looks good|what'?s (?:good|right|working))\b|(?:^no (?:\w+ )?|\(not? )(?:issues|findings|vulnerabilities|weaknesses)\b|^confirmed claims/i,
  ],
  [
    "lookBack",
    /\b(?:previous(?:ly)?|prior|earlier|original|last) (?:\w+ )?(?:round|review|findings|issues|iteration|audit|feedback|concerns)|\b(?:regression check|fix verification)\b|^(?!.*(?:and|&) resolution).*\bresolution\b/i,
  ],
  [
    "recap",
    /\b(?:tl;?dr|summary|overview|recommend\w+|actions?|next steps?|priorit(?:y|ized) (?:order|list|fix\w*|matrix|\w+ order)|roadmap|remediation (?:plan|priorit\w+|timeline)|conclusions?|verdict|checklist|metrics|statistics|scorecard|follow-?ups?|timeline|change ?log|consensus|risk (?:assessment|analysis|matrix|register)|quick wins|todos?|scores?|priority of \w+|(?:priority )?ranking|consolidated \w+ table|files to review|table of contents|(?:test|fix|implementation) plan|task list)\b|^future\b|^feature (?:suggestions|ideas|requests)|^overall(?!:)|^risks?\b|^severit(?:y|ies)$|结论|总结|优先级|결론/i,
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

/** As in "🔴 Broken", where the heading above only says "Findings". */
function dotAmongFindings({ kind, severity }: Section, title: string): string | undefined {
  const isName = kind === "findings" && !severity && bareWords(title).split(" ").length < 3;
  return isName ? warningColourIn(title) : undefined;
}

export function sectionUnder(
  parent: Section,
  title: string,
  isLaterRound: boolean,
  severity = sectionSeverity(title) ?? dotAmongFindings(parent, title),
): Section {
  const words = bareWords(title)
    .replace(/^\d+[.)] /, "")
    .replace(/separation of concerns/i, "layering");
  // A remark, as in "Minor (no action required)", makes no list of actions.
  const name = severity
    ? words.replace(/ (?:\(|[—–-] ).*/, (remark) =>
        sectionSeverity(remark.slice(2)) ? remark : "",
      )
    : words;
  const [named] =
    kinds.find(([kind, pattern]) => pattern.test(kind === "recap" ? name : words)) ?? [];
  const isOpen = /\bnew\b/i.test(words) || (saysOpen(words) && !/^no\b/i.test(words));
  const isFixed = !isOpen && headsFixed(words);
  const listsFindings =
    nouns.test(words) ||
    severity !== undefined ||
    /^(?:major|important|significant) \w+s$/i.test(words);
  if (named === "notes" || named === "legend") return { kind: named, title: words };
  if (isFixed && (isLaterRound || named === "lookBack" || !listsFindings))
    return { kind: "resolved", severity };
  // "Priority" and "risk" are part of a severity's name, and "Issues and recommendations" holds findings.
  const isRecap =
    (suggested.test(words) && severity === "suggestion") ||
    (named === "recap" &&
      (severity
        ? /\b(?:actions?|recommendations|quick wins)\b|^f(?:u|ea)ture/i.test(words) &&
          !nouns.test(words)
        : !nouns.test(words) || /summary|overview/i.test(words)));
  const own = isRecap
    ? "recap"
    : named === "passed" && (!severity || rankOf(severity) === 3) && !isOpen
      ? "passed"
      : named === "lookBack" && !isOpen
        ? "lookBack"
        : undefined;
  const inherited =
    parent.kind === "plain" ||
    (isOpen && parent.kind !== "recap") ||
    (parent.kind === "notes" && /^(?:confirmed|real|true)\b/i.test(words)) ||
    (parent.kind === "passed" && listsFindings)
      ? undefined
      : parent.kind;
  const wantsLook =
    listsFindings || (isOpen && (named === "lookBack" || /resolved|fixed|open\b/i.test(words)));
  return {
    title: words,
    parent,
    kind: own ?? inherited ?? (wantsLook ? "findings" : "plain"),
    severity: severity ?? (own ? undefined : parent.severity),
    isFixed: isFixed || (parent.isFixed && !isOpen),
  };
}
