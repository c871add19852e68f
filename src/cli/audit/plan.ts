import { dirname, join, relative, sep } from "node:path";
import { DateTime } from "luxon";
import { checkAudit } from "../../audits/check";
import { listedAsOpen, stateOf } from "../../audits/describe";
import { planAudit, type PlanOutcome } from "../../audits/plan/plan";
import { updateTextFile } from "../../node/text-file";
import { clip, count } from "../../wording/phrases";
import { exitCodes, type Result } from "../terminal";
import {
  about,
  createFile,
  folderName,
  loadAudit,
  problemJson,
  problemLine,
  readIfPresent,
  unreadJson,
  warnOfUnread,
} from "./files";

const mostListed = 10;

export interface PlanFlags {
  out?: string;
  partial?: boolean;
}

export async function plan(
  file: string,
  { out = join(dirname(file), "plan.md"), partial }: PlanFlags,
): Promise<Result> {
  const audit = await loadAudit(file);
  const source = relative(dirname(out), file).split(sep).join("/");
  const planOver = (existing?: string): PlanOutcome =>
    planAudit(audit, {
      source,
      name: folderName(file),
      today: DateTime.now().toISODate(),
      existing,
      partial,
    });
  warnOfUnread(file, audit);
  const existing = await readIfPresent(out);
  const outcome = await about(out, () => planOver(existing));
  if (outcome.kind === "unfinished") {
    const { open, problems } = outcome;
    const lines = [
      ...problems.map((problem) => problemLine(file, problem)),
      ...open
        .slice(0, mostListed)
        .map(
          (question) =>
            `${file}:${question.line}: ${question.id} (${stateOf(question)}) ${clip(question.title, 60)}`,
        ),
      ...(open.length > mostListed ? [`… and ${open.length - mostListed} more`] : []),
      open.length > 0 && !partial
        ? `No plan was written: ${count(open.length, "question needs", "questions need")} a verdict. Run "annals audit answer ${file}", or add "--partial" to plan the others.`
        : "No plan was written. Correct the audit first.",
    ];
    const json = { ok: false, open: open.map(({ id }) => id), problems: problems.map(problemJson) };
    return { text: lines.join("\n"), json, exitCode: exitCodes.failed };
  }

  if (existing === undefined) await createFile(out, outcome.text);
  else {
    await about(out, () =>
      updateTextFile(out, (text) => {
        const latest = text === existing ? outcome : planOver(text);
        return latest.kind === "planned" ? latest.text : text;
      }),
    );
  }
  const { problems, keptEdits, open } = outcome;
  const lines = [
    ...checkAudit(audit)
      .filter(({ severity }) => severity === "error")
      .map((problem) => problemLine(file, { ...problem, severity: "warning" })),
    ...problems.map((problem) => problemLine(out, problem)),
    `${outcome.text === existing ? `${out} is up to date` : `Wrote ${out}`}: ${count(outcome.packages.length, "work package")}.`,
  ];
  if (open.length > 0) lines.push(listedAsOpen(open));
  if (keptEdits > 0)
    lines.push(
      `The audit changed under ${count(keptEdits, "line")} that you had edited or removed. Your words stay, beside any new line.`,
    );
  const ok = problems.every(({ severity }) => severity !== "error");
  const packages = outcome.packages.map(({ name, question }) => ({ name, question: question.id }));
  return {
    text: lines.join("\n"),
    json: {
      ok,
      file: out,
      open: open.map(({ id }) => id),
      unread: unreadJson(audit),
      packages,
      keptEdits,
      problems: problems.map(problemJson),
    },
    exitCode: ok ? exitCodes.done : exitCodes.failed,
  };
}
