import { checkAudit, fixesOf } from "../../audits/check";
import { checkPlan, isPlan } from "../../audits/plan/check";
import { withAuditProperties } from "../../audits/properties";
import { readAudit } from "../../audits/read/read";
import { applyEdits } from "../../markdown/edits";
import { updateTextFile } from "../../node/text-file";
import { count } from "../../tasks/phrases";
import { exitCodes, type Result } from "../terminal";
import {
  about,
  countsJson,
  folderName,
  problemJson,
  problemLine,
  progressLine,
  readInput,
} from "./files";

export interface CheckOptions {
  fix?: boolean;
  addProperties?: boolean;
  strict?: boolean;
}

export async function check(file: string, options: CheckOptions): Promise<Result> {
  const text = await readInput(file);
  const plan = isPlan(text);
  let audit = readAudit(text);
  let fixed: string[] = [];
  const repair = (current: string): string => {
    audit = readAudit(current);
    // With questions out of sight, the body's counts are no truer than the stated ones.
    const blind = checkAudit(audit).some(
      ({ code, severity }) =>
        severity === "error" && (code === "unclosed" || code === "no-questions"),
    );
    const problems = options.fix && !blind ? checkAudit(audit) : [];
    fixed = problems.flatMap((problem) => problem.fix?.label ?? []);
    audit = readAudit(applyEdits(current, fixesOf(problems)));
    const complete =
      options.addProperties && !blind ? withAuditProperties(audit, folderName(file)) : audit.text;
    if (complete !== audit.text) fixed.push("Add the properties");
    audit = readAudit(complete);
    return complete;
  };
  if (!plan && (options.fix || options.addProperties))
    await about(file, () => updateTextFile(file, repair));

  const problems = plan ? checkPlan(text) : checkAudit(audit);
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const ok = (options.strict ? problems.length : errors) === 0;
  const tally = `${count(errors, "error")}, ${count(problems.length - errors, "warning")}.`;
  const lines = [
    ...fixed.map((label) => `Fixed: ${label}.`),
    ...problems.map((problem) => problemLine(file, problem)),
    plan ? tally : `${progressLine(audit)} ${tally}`,
  ];
  if (!options.fix && problems.some((problem) => problem.fix))
    lines.push('Add "--fix" to correct the counts and ids.');
  return {
    text: lines.join("\n"),
    json: { ok, ...(plan ? {} : countsJson(audit)), problems: problems.map(problemJson), fixed },
    exitCode: ok ? exitCodes.done : exitCodes.failed,
  };
}
