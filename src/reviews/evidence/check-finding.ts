import { isOpen, severityRank, type Finding } from "../../tasks/finding";
import { citationsIn, quoteAt } from "../read/citations";
import type { Place } from "../review";
import { checkCitation, fails, placeName, type CheckedCitation } from "./citation";
import type { CitedFiles } from "./cited-files";

/** 1: the output of a run, which we take as claimed. 2: a line with its quote. 3: reasoning. */
export type EvidenceLevel = 1 | 2 | 3;

export const levelNames: Record<EvidenceLevel, string> = {
  1: "level 1, claimed output of a run",
  2: "level 2, quoted line",
  3: "level 3, reasoning",
};

export interface CheckedFinding {
  /** With its severity after the check. */
  finding: Finding;
  level: EvidenceLevel;
  citations: CheckedCitation[];
  downgrade?: { from: string; reason: string };
}

/** Checks a finding of any origin. A ledger's severity is its tracker's to change, so it stays. */
export async function checkEvidence(
  files: CitedFiles,
  finding: Finding,
  places: Place[] = placesOf(finding),
): Promise<CheckedFinding> {
  const prose = [finding.title, finding.description, finding.evidence].join("\n");
  const spans = prose.split("`").filter((span, at) => at % 2 === 1 && span.trim().length >= 8);
  const citations: CheckedCitation[] = [];
  for (const place of places) citations.push(await checkCitation(files, place, spans.slice(0, 20)));
  const quoted = citations.some(isQuotedLine);
  const level = hasRunOutput(finding.evidence ?? "") ? 1 : quoted ? 2 : 3;
  return { finding, level, citations };
}

/** A CRITICAL that rests on reasoning alone, or on a citation that fails, becomes a MEDIUM. */
export function withDowngrade(checked: CheckedFinding): CheckedFinding {
  const { finding, citations, level } = checked;
  if (severityRank(finding) > 0 || !isOpen(finding) || citations.some(isQuotedLine)) return checked;
  const failed = citations.find(fails);
  if (level === 1 && !failed) return checked;
  const reason = failed
    ? `${placeName(failed)} ${failed.note}`
    : "it rests on reasoning alone, with no quoted line and no output of a run";
  const downgrade = { from: finding.severity, reason };
  return { ...checked, finding: { ...finding, severity: "MEDIUM" }, downgrade };
}

/** A quote that we could not look up has not failed. */
function isQuotedLine({ outcome, quote }: CheckedCitation): boolean {
  return outcome === "holds" || outcome === "moved" || (outcome === "unchecked" && !!quote);
}

/** A command with something below it, or a block that is introduced as output. */
function hasRunOutput(evidence: string): boolean {
  if (/^[ \t]*\$ \S.*\n[ \t]*[^\s`~$]/m.test(evidence)) return true;
  const block = /(?:```|~~~)(\w{0,20})[ \t]*\n[ \t]*([^\s`~].*)/.exec(evidence);
  if (!block || block[2]?.startsWith("$ ")) return false;
  const lead = `${evidence.slice(0, block.index).replace(/`[^`]*`/g, "")} ${block[1] ?? ""}`;
  return /\b(?:ran|running|output|prints|printed|console|level 1)\b/i.test(lead);
}

function placesOf({ file, line, endLine, evidence = "" }: Finding): Place[] {
  const cited = citationsIn(evidence, { from: 0, to: evidence.length }, false);
  if (file === undefined || cited.some((place) => place.path === file && place.line === line)) {
    return cited;
  }
  const quote = cited.length > 0 || line === undefined ? undefined : quoteAt(evidence)?.quote;
  return [{ path: file, line, endLine, quote }, ...cited];
}
