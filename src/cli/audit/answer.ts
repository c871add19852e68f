import { answerQuestion } from "../../audits/answer";
import { progressLine } from "../../audits/describe";
import { keyOf, requireById, requireByKey } from "../../audits/locate";
import { readAudit } from "../../audits/read/read";
import { verdictNamed, verdicts } from "../../audits/verdicts";
import { updateTextFile } from "../../node/text-file";
import { listOf } from "../../wording/phrases";
import { didYouMean } from "../../wording/spelling";
import type { Result } from "../terminal";
import { about, countsJson, loadAudit } from "./files";
import { runSession, type SessionOptions } from "./session";
import { questionJson } from "./show";

export interface AnswerOptions extends SessionOptions {
  verdict?: string;
  text?: string;
  replace?: boolean;
}

export async function answer(
  file: string,
  id: string | undefined,
  options: AnswerOptions,
): Promise<Result> {
  const { text, replace } = options;
  if (id === undefined && (options.verdict ?? text ?? replace) === undefined)
    return runSession(file, options);
  if (id === undefined)
    throw new Error(`Name the question: annals audit answer ${file} Q1 --verdict bug`);
  const verdict = verdictNamed(options.verdict ?? "");
  if (!verdict) {
    const cause = options.verdict
      ? `"${options.verdict}" is not a verdict.${didYouMean(options.verdict, verdicts)}`
      : '"--verdict" is missing.';
    throw new Error(`${cause} The verdicts are ${listOf(verdicts.map((name) => `"${name}"`))}.`);
  }
  if (replace && text === undefined)
    throw new Error('"--replace" needs "--text", with the new words.');
  let audit = await loadAudit(file);
  let key = await about(file, () => keyOf(requireById(audit, id)));
  const seen = key;
  await about(file, () =>
    updateTextFile(file, (current) => {
      const change = answerQuestion(readAudit(current), seen, { verdict, text, replace });
      [audit, key] = [change.audit, change.undo.key];
      return audit.text;
    }),
  );
  return {
    text: `Saved ${key.id}: ${verdict}.\n${progressLine(audit)}`,
    json: { ...countsJson(audit), question: questionJson(audit, requireByKey(audit, key)) },
  };
}
