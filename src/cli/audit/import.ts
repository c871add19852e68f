import { basename } from "node:path";
import { progressLine } from "../../audits/describe";
import { importAudit } from "../../audits/import/import";
import type { Result } from "../terminal";
import { about, countsJson, createFile, readInput, unreadJson, warnOfUnread } from "./files";

export interface ImportOptions {
  out: string;
  adoptAnswers?: boolean;
}

export async function importFile(
  file: string,
  { out, adoptAnswers }: ImportOptions,
): Promise<Result> {
  const input = await readInput(file);
  const audit = await about(file, () => importAudit(input, { name: basename(file), adoptAnswers }));
  await createFile(out, audit.text);
  warnOfUnread(out, audit);
  const unlabelled = audit.questions.filter((question) => question.unlabelled).length;
  const lines = [`Wrote ${out}: ${progressLine(audit)}`];
  if (unlabelled > 0) {
    lines.push(
      `${unlabelled} more may be answered without a label. "annals audit answer" offers those words, and "--adopt-answers" takes them all.`,
    );
  }
  return {
    text: lines.join("\n"),
    json: {
      file: out,
      ...countsJson(audit),
      unlabelledCount: unlabelled,
      unread: unreadJson(audit),
    },
  };
}
