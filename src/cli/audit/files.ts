import { mkdir, stat } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { AuditError, progressOf, type Audit } from "../../audits/audit";
import { checkAudit, noQuestions, type Problem } from "../../audits/check";
import { refuseIfTooLarge } from "../../audits/limits";
import { readAudit } from "../../audits/read/read";
import { explainFileError, isMissing } from "../../node/file-errors";
import { createTextFile, readTextFile } from "../../node/text-file";
import { warn } from "../terminal";

/** Puts the file's name before whatever goes wrong. */
export async function about<T>(path: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw new Error(`${path}: ${explainFileError(error)}`, { cause: error });
  }
}

export function readInput(path: string): Promise<string> {
  return about(path, async () => {
    refuseIfTooLarge((await stat(path)).size);
    const text = await readTextFile(path);
    if (text.includes("\0"))
      throw new AuditError(
        "It holds a NUL character. Remove that, or save the file as UTF-8 text.",
      );
    return text;
  });
}

export async function readIfPresent(path: string): Promise<string | undefined> {
  return (await stat(path).then(() => false, isMissing)) ? undefined : readInput(path);
}

export async function loadAudit(path: string): Promise<Audit> {
  const audit = readAudit(await readInput(path));
  if (audit.questions.length === 0) throw new Error(`${path}: ${noQuestions}`);
  return audit;
}

export function createFile(path: string, text: string): Promise<void> {
  return about(path, async () => {
    await mkdir(dirname(path), { recursive: true });
    await createTextFile(path, text);
  });
}

export function folderName(file: string): string {
  return basename(dirname(resolve(file)));
}

export function countsJson({ questions }: Audit): Record<string, number> {
  const { total, answered, decided } = progressOf(questions);
  return { questionCount: total, answeredCount: answered, verdictCount: decided };
}

export function problemLine(path: string, { line, severity, message }: Problem): string {
  return `${path}:${line}: ${severity}: ${message}`;
}

export function problemJson({ code, severity, line, message, question, fix }: Problem): unknown {
  return { code, severity, line, message, question: question ?? null, fixable: fix !== undefined };
}

export function warnOfUnread(path: string, audit: Audit): void {
  for (const problem of checkAudit(audit)) {
    if (problem.code === "unread" || problem.code === "total") warn(problemLine(path, problem));
  }
}

export function unreadJson({ unread }: Audit): unknown[] {
  return unread.map(({ line, text, why }) => ({ line, text, why }));
}
