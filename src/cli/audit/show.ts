import { byTheme, type Audit, type Question } from "../../audits/audit";
import { checkAudit } from "../../audits/check";
import { progressLine, stateOf } from "../../audits/describe";
import { referencesOf } from "../../audits/references";
import { clip } from "../../wording/phrases";
import { warn, type Result } from "../terminal";
import { countsJson, loadAudit, problemLine, unreadJson, warnOfUnread } from "./files";

export async function show(file: string): Promise<Result> {
  const audit = await loadAudit(file);
  for (const problem of checkAudit(audit)) {
    if (problem.severity === "error") warn(problemLine(file, problem));
  }
  warnOfUnread(file, audit);
  const width = audit.questions.reduce((most, { id }) => Math.max(most, id.length), 0);
  const themes = [...byTheme(audit.questions)].map(([theme, questions]) => {
    const rows = questions.map(
      (question) =>
        `  ${question.id.padEnd(width)}  ${stateOf(question).padEnd(20)}  ${clip(question.title, 70)}`,
    );
    return [theme, ...rows].filter(Boolean).join("\n");
  });
  const questions = audit.questions.map((question) => questionJson(audit, question));
  return {
    text: [...themes, progressLine(audit)].join("\n\n"),
    json: { ...countsJson(audit), questions, unread: unreadJson(audit), setAside: audit.setAside },
  };
}

export function questionJson(audit: Audit, question: Question): unknown {
  const { id, title, answered, verdict, reason, struck, line } = question;
  const references = referencesOf(audit, question).map(({ path, line }) => ({
    path,
    line: line ?? null,
  }));
  const theme = question.theme?.title ?? null;
  const unlabelled = question.unlabelled?.text ?? null;
  return {
    id,
    title,
    answered,
    verdict,
    reason,
    unlabelledAnswer: unlabelled,
    struck,
    theme,
    line,
    references,
  };
}
