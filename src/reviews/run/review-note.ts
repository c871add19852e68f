import {
  codeSpan,
  inlineText,
  oneLine,
  plainText,
  propertyText,
  unicodeEscape,
} from "../../markdown/escape";
import { setProperties } from "../../markdown/properties";
import {
  isBlocking,
  locationOf,
  severityTally,
  summaryOf,
  type Finding,
} from "../../tasks/finding";
import { count } from "../../wording/phrases";
import { levelNames, type CheckedFinding } from "../evidence/check-finding";
import { fails, placeName } from "../evidence/citation";
import { signalMarker } from "../read/signal";
import { maxIssues, reviewProperties, type Verdict } from "../review";
import { writeFinding } from "../write-finding";
import type { RoundChanges } from "./rounds";

export interface FinishedReview {
  planName: string;
  planMarks: string;
  /** The name that the plan had in its first round, if it was another. */
  series?: string;
  model: string;
  round: number;
  verdict: Verdict;
  /** What the model said, before the check. */
  stated: Verdict;
  summary: string[];
  findings: CheckedFinding[];
  /** Past the limit of ten. */
  dropped: Finding[];
  patterns: string[];
  previous?: RoundChanges & { name: string; round: number };
  /** A person decides now. */
  escalated: boolean;
  /** What the reviewer did not see, and what was not checked. */
  caveats: string[];
}

export function reviewNote(review: FinishedReview): string {
  const { planName, model, round, stated, verdict, previous } = review;
  const after = previous ? `, after ${sibling(`round ${previous.round}`, previous.name)}` : "";
  const notes = checkNotes(review);
  const blocks = [
    `# Review of ${plainText(planName)}, round ${round}`,
    `Written by the model ${codeSpan(model)} for ${sibling(planName, planName)}${after}.`,
    review.escalated &&
      "> [!warning] A person decides now\n> The plan has failed three rounds in a row. Accept it as it is, change its approach, or drop it.",
    "## TL;DR",
    list(review.summary.map(inlineText)),
    "## Issues Found",
    review.findings.map((one) => writeFinding(one.finding, checkFields(one))).join("\n\n") ||
      "None.",
    previous && `## Since round ${previous.round}\n\n${changeList(previous)}`,
    "## Verdict",
    stated === verdict
      ? verdict
      : `${verdict}, by the check. The model said otherwise: see "Check notes".`,
    notes.length > 0 && `## Check notes\n\n${list(notes)}`,
    "## Accumulated Patterns",
    list(review.patterns.map(inlineText)),
    signalOf(
      verdict,
      review.findings.map(({ finding }) => finding),
    ),
  ];
  return setProperties(`\n${blocks.filter(Boolean).join("\n\n")}\n`, [
    [reviewProperties.origin, "plan"],
    [reviewProperties.plan, propertyText(planName)],
    [reviewProperties.round, round],
    [reviewProperties.model, propertyText(model)],
    [reviewProperties.series, review.series && propertyText(review.series)],
    [reviewProperties.planMarks, review.planMarks || undefined],
  ]);
}

export function checkNotes({
  stated,
  verdict,
  findings,
  dropped,
  caveats,
}: FinishedReview): string[] {
  const lowered = findings.flatMap(({ finding, downgrade }) =>
    downgrade ? ` ${finding.id} was lowered, because ${plainText(downgrade.reason)}.` : [],
  );
  return [
    ...(stated === verdict
      ? []
      : [
          `The model said ${stated}. The issues that survive the check give ${verdict}.${lowered.join("")}`,
        ]),
    ...(dropped.length > 0
      ? [
          `Dropped past the limit of ${maxIssues}: ${count(dropped.length, "issue")} (${severityTally(dropped)}).`,
        ]
      : []),
    ...caveats.map(inlineText),
  ];
}

function checkFields({ level, downgrade, citations }: CheckedFinding): [string, string][] {
  const places = citations
    .filter((citation) => citation.line !== undefined || fails(citation))
    .map((citation) => ` ${codeSpan(placeName(citation))} ${citation.note}.`);
  return [
    ["Checked", `Evidence of ${levelNames[level]}.${places.join("")}`],
    ["Downgraded", downgrade ? `From ${downgrade.from}, because ${downgrade.reason}.` : ""],
  ];
}

function changeList(changes: RoundChanges): string {
  const lines = (label: string, findings: Finding[]): string[] =>
    findings.map((finding) => `${label}: ${inlineText(summaryOf(finding))}`);
  return list([
    ...lines("New", changes.new),
    ...lines("Still there", changes.stillThere),
    ...lines("Fixed", changes.fixed),
  ]);
}

function list(items: string[]): string {
  return items.map((item) => `- ${item}`).join("\n") || "None.";
}

/** Relative, so that it resolves in a vault and on a code host alike. */
function sibling(label: string, name: string): string {
  const address = encodeURIComponent(name).replaceAll("(", "%28").replaceAll(")", "%29");
  return `[${plainText(label)}](./${address})`;
}

function signalOf(verdict: Verdict, findings: Finding[]): string {
  const short = (text = ""): string => oneLine(text).split(" ").slice(0, 15).join(" ");
  const issues = findings.filter(isBlocking).map((finding) => ({
    id: finding.id,
    severity: finding.severity,
    summary: short(summaryOf(finding)),
    location:
      finding.file && finding.line
        ? `${finding.file}:${finding.line}`
        : (locationOf(finding) ?? "plan"),
    fix_hint: short(finding.fix),
  }));
  const json = JSON.stringify({
    verdict,
    issues,
    must_fix: issues.map(({ id }) => id),
    false_positives: [],
  });
  // Nothing inside may close the comment, or act in Templater, Dataview or Obsidian.
  return `<!-- ${signalMarker}\n${json.replace(/[<>`%]|\[(?=\[)/g, unicodeEscape)}\n-->`;
}
