import { InvalidArgumentError, type Command } from "commander";
import { defaultLimits } from "../../audits/review/survey";
import { verdicts } from "../../audits/verdicts";
import { addCommand } from "../command";
import { addModelOptions } from "../model";
import { finish } from "../terminal";
import { answer, type AnswerOptions } from "./answer";
import { check, type CheckOptions } from "./check";
import { importFile, type ImportOptions } from "./import";
import { plan } from "./plan";
import { review, type ReviewOptions } from "./review";
import { show } from "./show";

interface Json {
  json?: boolean;
}

export function addAuditCommands(program: Command): Command {
  const audit = program.command("audit").description("work through a questions.md audit");

  addCommand(audit, {
    usage: "show <file>",
    summary: "list the questions, with their verdicts",
    examples: ["annals audit show questions.md"],
  }).action(async (file: string, options: Json) => finish(await show(file), options));

  addCommand(audit, {
    usage: "check <file>",
    summary: "check an audit's properties, counts, ids and answers, or a plan's form",
    examples: ["annals audit check questions.md --fix"],
  })
    .option("--fix", "correct the counts, and renumber duplicate ids")
    .option("--add-properties", "add the required properties that are missing")
    .option("--strict", "fail on warnings too")
    .action(async (file: string, options: CheckOptions & Json) =>
      finish(await check(file, options), options),
    );

  addModelOptions(
    addCommand(audit, {
      usage: "answer <file> [question]",
      summary: "record a verdict. With no question, go through the open ones",
      examples: [
        "annals audit answer questions.md --repo .",
        'annals audit answer questions.md Q7 --verdict bug --text "Reuse the key."',
      ],
    })
      .option("--verdict <verdict>", verdicts.join(", "))
      .option("--text <text>", "the reason; words that the answer already has stay")
      .option("--replace", "put the reason in place of those words")
      .option("--repo <dir>", "where the cited code is (default: the audit's folder)"),
  ).action(async (file: string, id: string | undefined, options: AnswerOptions) =>
    finish(await answer(file, id, options), options),
  );

  addCommand(audit, {
    usage: "import <file>",
    summary: "turn Markdown, HTML or CSV into an audit, keeping every word",
    examples: ["annals audit import export.html --out questions.md"],
  })
    .requiredOption("--out <file>", "the audit to write; it must not exist")
    .option("--adopt-answers", "take replies that have no label as answers")
    .action(async (file: string, options: ImportOptions & Json) =>
      finish(await importFile(file, options), options),
    );

  addCommand(audit, {
    usage: "plan <file>",
    summary: "write the plan for a finished audit, keeping your edits to it",
    examples: ["annals audit plan questions.md"],
  })
    .option("--out <file>", "the plan (default: plan.md beside the audit)")
    .action(async (file: string, options: { out?: string } & Json) =>
      finish(await plan(file, options), options),
    );

  addModelOptions(
    addCommand(audit, {
      usage: "review <dir>",
      summary: "have a model write an audit of a codebase",
      examples: ["annals audit review . --out questions.md --dry-run"],
    })
      .requiredOption("--out <file>", "the audit to write, or to resume")
      .option("--budget <tokens>", "the most to send in this run", tokens, defaultLimits.budget)
      .option(
        "--request-size <tokens>",
        "the most code in one request",
        tokens,
        defaultLimits.requestSize,
      )
      .option("--dry-run", "list what would be sent, and send nothing")
      .option("--yes", "do not ask before sending"),
  ).action(async (folder: string, options: ReviewOptions & Json) =>
    finish(await review(folder, options), options),
  );

  return program;
}

function tokens(value: string): number {
  if (/^\d+$/.test(value) && Number(value) >= 500) return Number(value);
  throw new InvalidArgumentError("Give a whole number of at least 500.");
}
