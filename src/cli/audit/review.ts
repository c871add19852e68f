import { basename, relative, resolve, sep } from "node:path";
import { createInterface } from "node:readline/promises";
import { progressLine } from "../../audits/describe";
import { readAudit } from "../../audits/read/read";
import { describeSkipped, newCatalogue, partsRead } from "../../audits/review/catalogue";
import { without } from "../../audits/review/codebase";
import { runReview } from "../../audits/review/review";
import { overBudget, surveyCodebase, type Limits } from "../../audits/review/survey";
import { openCodebase } from "../../node/codebase";
import { updateTextFile } from "../../node/text-file";
import { count } from "../../wording/phrases";
import { requiredModel, type ModelOptions } from "../options/model";
import { vaultNear } from "../options/nearby-vault";
import { exitCodes, interruption, showProgress, warn, type Result } from "../terminal";
import { about, countsJson, createFile, readIfPresent, readInput } from "./files";

export interface ReviewOptions extends ModelOptions, Limits {
  out: string;
  dryRun?: boolean;
  yes?: boolean;
}

export async function review(folder: string, options: ReviewOptions): Promise<Result> {
  const { out } = options;
  const model = requiredModel(options, vaultNear(folder));
  const existing = await readIfPresent(out);
  const read = await about(out, () =>
    existing === undefined ? new Set<string>() : partsRead(existing),
  );
  const own = relative(folder, out).split(sep).join("/");
  const survey = await about(folder, async () =>
    surveyCodebase(without(await openCodebase(folder), own), read, options),
  );
  const files = [...new Set(survey.requests.flat().map(({ path }) => path))];
  const beyondBudget = survey.skipped.some(({ reason }) => reason === overBudget);
  if (files.length === 0 && (beyondBudget || existing === undefined)) {
    const remedy = beyondBudget ? 'Raise "--budget".' : "Name a folder that holds code.";
    throw new Error(
      [`${folder}: There is nothing to send. ${remedy}`, ...describeSkipped(survey.skipped)].join(
        "\n  ",
      ),
    );
  }

  const notice = `To send to ${model.name} at ${model.endpoint}: ${count(files.length, "file")} in ${count(survey.requests.length, "request")}, about ${count(survey.tokens, "token")}.`;
  const unread = (skipped: typeof survey.skipped): string[] =>
    describeSkipped(skipped).map((line) => `Not read: ${line}`);
  const sent = { endpoint: model.endpoint, model: model.name, files, tokens: survey.tokens };
  if (options.dryRun) {
    const text = [notice, ...files.map((path) => `  ${path}`), ...unread(survey.skipped)].join(
      "\n",
    );
    return { text, json: { ...sent, notRead: survey.skipped } };
  }
  if (survey.alreadyRead > 0) warn(`Resuming: ${count(survey.alreadyRead, "file")} already read.`);
  warn(notice);
  if (files.length > 0 && process.stdin.isTTY && !options.yes && !(await agreed())) {
    return {
      text: "Nothing was sent.",
      json: { ...sent, files: [], tokens: 0 },
      exitCode: exitCodes.failed,
    };
  }

  if (existing === undefined)
    await createFile(out, newCatalogue(basename(resolve(folder)), model.name));
  const report = await runReview(survey, {
    model,
    update: (change) => about(out, () => updateTextFile(out, change)),
    onProgress: (done, total) => showProgress(`Request ${done + 1} of ${total}…`),
    signal: interruption(),
  });
  const { failures, droppedCitations, droppedQuestions, notRead } = report;
  const audit = readAudit(await readInput(out));
  for (const failure of new Set([...failures, report.advice ?? []].flat())) warn(failure);
  const lines = [`Wrote ${out}: ${progressLine(audit)}`, ...unread(notRead)];
  if (droppedCitations + droppedQuestions > 0) {
    lines.push(
      `Dropped ${count(droppedCitations, "citation")} of lines that do not exist, and ${count(droppedQuestions, "question")} left with none.`,
    );
  }
  if (failures.length > 0 || beyondBudget) lines.push("Run the same command again to go on.");
  const dropped = { droppedCitations, droppedQuestions };
  return {
    text: lines.join("\n"),
    json: { file: out, ...countsJson(audit), ...sent, notRead, ...dropped, failures },
    exitCode: failures.length > 0 ? exitCodes.failed : exitCodes.done,
  };
}

async function agreed(): Promise<boolean> {
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  const reply = await lines.question('Send them? "--dry-run" lists them. [y/N] ').catch(() => "");
  lines.close();
  return /^y(?:es)?$/i.test(reply.trim());
}
