import {
  hasKnownSeverity,
  isBlocking,
  isOpen,
  isSevere,
  severityRank,
  type Finding,
} from "../../tasks/finding";
import { bareWords, saysNothing } from "../read/outline";
import { findingsOf, maxIssues, type Review, type Signal, type Verdict } from "../review";
import type { CheckedFinding } from "./check-finding";
import { fails, placeName } from "./citation";
import type { Judgement } from "./judge";

/** An error fails the check whatever the verdict. */
export interface Problem {
  level: "error" | "warning";
  rule:
    | "citation"
    | "fix"
    | "signal"
    | "severity"
    | "limit"
    | "verdict"
    | "evidence"
    | "commit"
    | "false-positive"
    | "unread";
  message: string;
  /** The id of the finding that it concerns. */
  finding?: string;
}

export function verdictFrom(findings: Finding[]): Verdict {
  return findings.some(isBlocking) ? "FAIL" : "PASS";
}

export function hasSpecificFix({ fix = "" }: Finding): boolean {
  const vague =
    /^(?:please )?(?:fix|address|resolve|improve|rework|reconsider|investigate|see above)(?: (?:it|this|that|the (?:issue|problem|bug|plan)))?\W*$/i;
  return !saysNothing(fix) && !vague.test(bareWords(fix));
}

export function problemsOf(
  review: Review,
  checked: CheckedFinding[],
  { verdict, reasons }: Judgement,
): Problem[] {
  const problems = checked.flatMap((one) => findingProblems(review, one));
  for (const { line, reason } of review.unread)
    problems.push({
      level: "warning",
      rule: "unread",
      message: `Line ${line} was not read: ${reason}.`,
    });
  if (review.origin === "sarif") return problems;
  const warn = (rule: Problem["rule"], message: string): number =>
    problems.push({ level: "warning", rule, message });

  if (checked.length > maxIssues) {
    warn(
      "limit",
      `It has ${checked.length} issues, ${checked.length - maxIssues} more than the limit of ${maxIssues}. All are shown.`,
    );
  }
  if (review.verdict?.value === "PASS" && verdict === "FAIL") {
    warn("verdict", `It states ${review.verdict.word}, but a blocking issue is open.`);
  } else if (verdict === "PASS" && reasons.length > 0) {
    warn("verdict", reasons.join(" "));
  } else if (verdict === "PASS" && checked.every(({ level }) => level === 3)) {
    warn("evidence", "No quoted line and no output of a run stands behind this PASS.");
  }
  const messages = review.signal ? disagreements(review, review.signal) : [];
  return [
    ...problems,
    ...messages.map((message): Problem => ({ level: "error", rule: "signal", message })),
  ];
}

function findingProblems(review: Review, { finding, citations }: CheckedFinding): Problem[] {
  const { id } = finding;
  const problems = (isOpen(finding) ? citations.filter(fails) : []).map((citation): Problem => {
    const message = `${id}: ${placeName(citation)} ${citation.note}.`;
    return { level: "warning", rule: "citation", finding: id, message };
  });
  if (!hasKnownSeverity(finding)) {
    const message = `${id} has the unknown severity "${finding.severity}". Use CRITICAL, HIGH, MEDIUM or LOW.`;
    problems.push({ level: "error", rule: "severity", finding: id, message });
  }
  if (review.origin === "review" && isBlocking(finding) && !hasSpecificFix(finding)) {
    const message = `${id} blocks the plan but names no specific fix. Add a "Suggested fix".`;
    problems.push({ level: "error", rule: "fix", finding: id, message });
  }
  return problems;
}

/** The signal lists only the two upper ranks, so only those of the prose are compared with it. */
export function disagreements(review: Review, signal: Signal): string[] {
  const messages: string[] = [];
  const emptyFail = signal.verdict === "FAIL" && signal.mustFix.length === 0;
  if (review.verdict && review.verdict.value !== (emptyFail ? "PASS" : signal.verdict)) {
    messages.push(
      emptyFail
        ? "The signal's FAIL has an empty must_fix, which counts as PASS. List what must be fixed."
        : `The prose says ${review.verdict.word}, but the signal says ${signal.verdict}.`,
    );
  }
  const prose = new Map(findingsOf(review).map((finding) => [finding.id, finding]));
  const listed = new Set(signal.issues.map(({ id }) => id));
  for (const issue of signal.issues) {
    const written = prose.get(issue.id);
    if (!written) messages.push(`${issue.id} is in the signal but not in the prose.`);
    else if (severityRank(written) !== severityRank(issue)) {
      messages.push(
        `${issue.id} is ${written.severity} in the prose but ${issue.severity} in the signal.`,
      );
    }
  }
  for (const finding of prose.values()) {
    if (isSevere(finding) && isOpen(finding) && !listed.has(finding.id)) {
      messages.push(
        `${finding.id} is ${finding.severity} in the prose but missing from the signal.`,
      );
    }
  }
  const unlisted = signal.mustFix.filter((id) => !listed.has(id));
  return [
    ...messages,
    ...unlisted.map((id) => `must_fix names ${id}, which is not among the signal's issues.`),
  ];
}
