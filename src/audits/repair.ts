import { applyEdits } from "../markdown/edits";
import type { Audit } from "./audit";
import { checkAudit, fixesOf, type Problem } from "./check";
import { withAuditProperties } from "./properties";
import { readAudit } from "./read/read";

export interface RepairOptions {
  fix?: boolean;
  /** Adds the properties that are missing, with a slug made from this name. */
  propertiesFor?: string;
}

/** The audit with every unambiguous fix made, and their labels. */
export function repairAudit(
  text: string,
  options: RepairOptions,
): { audit: Audit; fixed: string[] } {
  const read = readAudit(text);
  const found = checkAudit(read);
  if (found.some(hidesQuestions)) return { audit: read, fixed: [] };
  const problems = options.fix ? found : [];
  const fixed = problems.flatMap((problem) => problem.fix?.label ?? []);
  const audit = readAudit(applyEdits(text, fixesOf(problems)));
  const { propertiesFor: name } = options;
  const complete = name === undefined ? audit.text : withAuditProperties(audit, name);
  if (complete === audit.text) return { audit, fixed };
  return { audit: readAudit(complete), fixed: [...fixed, "Add the properties"] };
}

/** The problems, each with its fix only where that is safe to offer. */
export function problemsToShow(audit: Audit): Problem[] {
  const problems = checkAudit(audit);
  if (!problems.some(hidesQuestions)) return problems;
  return problems.map((problem) => ({ ...problem, fix: undefined }));
}

/** With questions out of sight, the body's counts and ids are no truer than the stated ones. */
function hidesQuestions({ code, severity }: Problem): boolean {
  return severity === "error" && (code === "unclosed" || code === "no-questions");
}
