import { checkAudit } from "../../audits/check";
import { progressLine } from "../../audits/describe";
import { checkPlan, isPlan } from "../../audits/plan/check";
import { readAudit } from "../../audits/read/read";
import { sayings } from "../../audits/read/scan";
import { repairAudit } from "../../audits/repair";
import { updateTextFile } from "../../node/text-file";
import { count } from "../../wording/phrases";
import { exitCodes, type Result } from "../terminal";
import {
  about,
  countsJson,
  folderName,
  problemJson,
  problemLine,
  readInput,
  unreadJson,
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
    const propertiesFor = options.addProperties ? folderName(file) : undefined;
    ({ audit, fixed } = repairAudit(current, { fix: options.fix, propertiesFor }));
    return audit.text;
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
  if (problems.some(({ code }) => code === "unread"))
    lines.push(`To say what a line is, end it with "${sayings.question}" or "${sayings.other}".`);
  const account = { unread: unreadJson(audit), setAside: audit.setAside };
  return {
    text: lines.join("\n"),
    json: {
      ok,
      ...(plan ? {} : { ...countsJson(audit), ...account }),
      problems: problems.map(problemJson),
      fixed,
    },
    exitCode: ok ? exitCodes.done : exitCodes.failed,
  };
}
