import { oneLine } from "../../markdown/escape";
import { checkReview, passes } from "../../reviews/evidence/check-review";
import { countsText, statedText } from "../../reviews/phrases";
import { findingsOf } from "../../reviews/review";
import { exitCodes, type Result } from "../terminal";
import { loadReview, planFor, repositoryFor } from "./files";
import {
  accountJson,
  checkedJson,
  checkedText,
  findingJson,
  findingText,
  unreadBlock,
} from "./report";

export async function show(file: string): Promise<Result> {
  const review = await loadReview(file);
  const findings = findingsOf(review);
  const head = `Verdict: ${statedText(review.verdict)}\n${countsText(findings)}`;
  return {
    text: [head, ...findings.map((finding) => findingText(finding)), ...unreadBlock(review)].join(
      "\n\n",
    ),
    json: {
      verdict: review.verdict?.value ?? null,
      word: review.verdict?.word ?? null,
      round: review.round ?? null,
      findings: findings.map(findingJson),
      patterns: review.patterns,
      ...accountJson(review),
    },
  };
}

export interface CheckOptions {
  repo?: string;
  commit?: string;
  plan?: string;
  strict?: boolean;
}

export async function check(file: string, options: CheckOptions): Promise<Result> {
  const review = await loadReview(file);
  const { repository, folder } = await repositoryFor(file, options.repo);
  const commit =
    options.commit === undefined ? undefined : await repository.findCommit(options.commit);
  if (options.commit !== undefined && !commit) {
    throw new Error(
      `${repository.root} has no commit ${options.commit}. Fetch it, or leave out --commit.`,
    );
  }
  const plan = await planFor(file, review, options.plan);
  const checked = await checkReview(review, { repository, folder, commit, plan });
  const { verdict, reasons, findings, problems } = checked;
  const passed = passes(checked, options.strict);
  const blocks = [
    ...findings.map(checkedText),
    ...unreadBlock(review),
    problems
      .flatMap(({ rule, level, message }) =>
        rule === "unread" || reasons.includes(message) ? [] : `${level}: ${message}`,
      )
      .join("\n"),
    [
      `${countsText(findings.map(({ finding }) => finding))}, checked against ${repository.root}${checked.commit ? ` at ${checked.commit.slice(0, 12)}` : ""}`,
      `Stated verdict:  ${statedText(review.verdict)}`,
      `Checked verdict: ${verdict}${verdict === "PASS" && !passed ? ", but the problems above fail the check" : ""}`,
      ...reasons.map((reason) => `  ${oneLine(reason)}`),
    ].join("\n"),
  ];
  return {
    text: blocks.filter(Boolean).join("\n\n"),
    json: {
      verdict,
      stated: review.verdict?.value ?? null,
      reasons,
      ...accountJson(review),
      ok: passed,
      commit: checked.commit ?? null,
      findings: findings.map(checkedJson),
      problems: problems.map(({ rule, level, message }) => ({
        code: rule,
        severity: level,
        message,
      })),
    },
    exitCode: passed ? exitCodes.done : exitCodes.failed,
  };
}
