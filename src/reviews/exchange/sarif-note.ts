import { plainText, propertyText } from "../../markdown/escape";
import { hasMoreLinesThan } from "../../markdown/lines";
import { setProperties } from "../../markdown/properties";
import { severityRank, severityTally } from "../../tasks/finding";
import { count, listOf } from "../../wording/phrases";
import { maxReviewLength, maxReviewLines } from "../read/read-review";
import { reviewProperties } from "../review";
import { writeFinding } from "../write-finding";
import type { ToolFindings } from "./read-sarif";

/** A tool's findings as a review note, most severe first. */
export function sarifNote({ tools, findings, skipped, fault, commit }: ToolFindings): string {
  const sorted = [...findings].sort((a, b) => severityRank(a) - severityRank(b));
  const summary = [
    ...(fault
      ? [`**The scan did not finish**, so findings may be missing: ${plainText(fault)}`]
      : []),
    `Imported from a SARIF log with ${count(findings.length, "finding")}${findings.length > 0 ? `: ${severityTally(findings)}` : ""}.`,
    ...(skipped > 0 ? [`Left out: ${count(skipped, "result")} with no failure.`] : []),
  ];
  const body = [
    `# Findings of ${plainText(listOf(tools) || "no tool")}`,
    "## TL;DR",
    summary.map((line) => `- ${line}`).join("\n"),
    "## Issues Found",
    sorted.map((finding) => writeFinding(finding)).join("\n\n") || "None.",
  ].join("\n\n");
  const note = setProperties(`\n${body}\n`, [
    [reviewProperties.origin, "sarif"],
    [reviewProperties.scanFault, fault && propertyText(fault)],
    [reviewProperties.commit, commit && propertyText(commit)],
  ]);
  if (note.length <= maxReviewLength && !hasMoreLinesThan(note, maxReviewLines)) return note;
  throw new Error(
    `Its ${count(findings.length, "finding")} would make a note of more than 8 MB or 250,000 lines. Run the tool on fewer files or rules.`,
  );
}

export function importedName(logName: string): string {
  return `${logName.replace(/(?:\.sarif)?(?:\.json)?$/i, "")}.review.md`;
}
