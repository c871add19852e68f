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
  /** It needs evidence to block, and what it gives could not be checked. */
  isInDoubt?: true;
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

/** A CRITICAL becomes a MEDIUM when it gives no evidence, or when all that it gives fails. */
export function withDowngrade(
  checked: CheckedFinding,
  { isElsewhere = false } = {},
): CheckedFinding {
  const { finding, citations, level } = checked;
  if (severityRank(finding) > 0 || !isOpen(finding)) return checked;
  const failed = citations.find(fails);
  const lines = citations.filter((one) => one.line !== undefined && !fails(one));
  const isSeen = (one: CheckedCitation): boolean =>
    one.outcome !== "unchecked" || (isQuotedLine(one) && !isElsewhere);
  const showsCode = /(?:```|~~~)\w{0,20}[ \t]{0,80}\n[ \t]{0,80}[^\s`~$]/.test(
    `${finding.description ?? ""}${finding.evidence ?? ""}`,
  );
  if (lines.some(isSeen) || (!failed && (level === 1 || showsCode))) return checked;
  if (lines.length > 0) return { ...checked, isInDoubt: true };
  const reason = failed
    ? `${placeName(failed)} ${failed.note}`
    : "it rests on reasoning alone, with no cited line and no output of a run";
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
  const { quote, isLoose } = (cited.length === 0 && line !== undefined && quoteAt(evidence)) || {};
  return [{ path: file, line, endLine, quote, isLoose }, ...cited];
}
