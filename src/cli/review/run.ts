import { sep } from "node:path";
import { readTextFile } from "../../node/text-file";
import { countsText } from "../../reviews/phrases";
import { checkNotes, type FinishedReview } from "../../reviews/run/review-note";
import { runReview } from "../../reviews/run/run-review";
import { requiredModel, type ModelOptions } from "../options/model";
import { vaultNear } from "../options/nearby-vault";
import { exitCodes, showProgress, warn, type Result } from "../terminal";
import { diskFiles, repositoryFor, withFile } from "./files";
import { checkedJson, checkedText } from "./report";

export interface RunFlags extends ModelOptions {
  repo?: string;
  request?: string;
  requestFile?: string;
  patterns?: string;
  allowSameModel?: boolean;
  anotherRound?: boolean;
}

const decide =
  "The plan has failed three rounds in a row, so a person decides now: accept it, change its approach or drop it. To review it again, add --another-round.";

export async function run(plan: string, flags: RunFlags): Promise<Result> {
  const model = requiredModel(flags, vaultNear(plan));
  const { requestFile, allowSameModel, anotherRound } = flags;
  const request = requestFile
    ? await withFile(requestFile, () => readTextFile(requestFile))
    : flags.request;
  const ports = { files: diskFiles, model, ...(await repositoryFor(plan, flags.repo)) };
  showProgress(`Asking ${model.name} at ${model.endpoint}…`);
  const outcome = await runReview(ports, {
    planPath: plan.replaceAll(sep, "/"),
    patternsPath: flags.patterns,
    request,
    allowSameModel,
    anotherRound,
  });
  switch (outcome.kind) {
    case "same-model":
      throw new Error(
        `${plan} records ${outcome.author} as its author, and a model tends to miss its own mistakes. Choose another with --model, or add --allow-same-model.`,
      );
    case "escalated":
      return {
        text: `${decide}\nThe last review is ${outcome.lastPath}.`,
        json: { verdict: "FAIL", escalated: true, written: false, file: outcome.lastPath },
        exitCode: exitCodes.failed,
      };
    case "written":
      if (outcome.patternsFault) warn(`The patterns were not collected. ${outcome.patternsFault}`);
      return written(outcome.path, outcome.review);
  }
}

function written(file: string, review: FinishedReview): Result {
  const { verdict, stated, round, escalated, findings, previous } = review;
  const changes = previous && {
    new: previous.new.length,
    stillThere: previous.stillThere.length,
    fixed: previous.fixed.length,
  };
  const closing = [
    `Round ${round}: ${verdict}. ${countsText(findings.map(({ finding }) => finding))}.`,
    changes &&
      `Since the last round: ${changes.new} new, ${changes.stillThere} still there, ${changes.fixed} fixed.`,
    ...checkNotes(review),
    `Wrote ${file}.`,
    escalated && decide,
  ];
  return {
    text: [...findings.map(checkedText), closing.filter(Boolean).join("\n")].join("\n\n"),
    json: {
      verdict,
      stated,
      escalated,
      written: true,
      file,
      round,
      findings: findings.map(checkedJson),
      dropped: review.dropped.length,
      changes: changes ?? null,
    },
    exitCode: verdict === "PASS" ? exitCodes.done : exitCodes.failed,
  };
}
