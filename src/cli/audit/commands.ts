import { Option, type Command } from "commander";
import { defaultLimits } from "../../audits/review/survey";
import { taskForms } from "../../audits/tasks/forms";
import { verdicts } from "../../audits/verdicts";
import { addCommand, addGroup, atLeast } from "../command";
import { addOpenWorkOptions } from "../options/connections";
import { addModelOptions } from "../options/model";
import { vaultOption, type VaultOptions } from "../options/open-vault";
import { finish } from "../terminal";
import { answer, type AnswerOptions } from "./answer";
import { check, type CheckOptions } from "./check";
import { importFile, type ImportOptions } from "./import";
import { plan, type PlanFlags } from "./plan";
import { review, type ReviewOptions } from "./review";
import { show } from "./show";
import { status, tasks, type TasksOptions } from "./work";

interface Json {
  json?: boolean;
}

const auditFile = "the audit, a Markdown file such as questions.md";

export function addAuditCommands(program: Command): void {
  const audit = addGroup(program, {
    usage: "audit",
    summary: "answer questions about a codebase, and turn them into a plan",
    details:
      'An audit is a Markdown file of numbered questions, each of which gets a verdict. Only "status" needs a vault.',
    examples: [
      "annals audit import notes.md --out questions.md",
      "annals audit answer questions.md",
      "annals audit plan questions.md",
    ],
  });

  addCommand(audit, {
    usage: "show <file>",
    summary: "list the questions, with their verdicts",
    arguments: { file: auditFile },
    examples: ["annals audit show questions.md"],
  }).action(async (file: string, options: Json) => finish(await show(file), options));

  addCommand(audit, {
    usage: "check <file>",
    summary: "check an audit's form, or its plan's",
    details: "It looks at the properties, counts, ids and answers, and exits with 1 for an error.",
    arguments: { file: "the audit, or the plan that was made from it" },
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
      summary: "record a verdict, or go through the open questions",
      details: "With no question it asks for one verdict after another, and saves each at once.",
      arguments: { file: auditFile, question: "a question's id, such as Q7" },
      examples: [
        "annals audit answer questions.md --repo .",
        'annals audit answer questions.md Q7 --verdict bug --text "Reuse the key."',
      ],
    })
      .option("--verdict <verdict>", `one of ${verdicts.map((name) => `"${name}"`).join(", ")}`)
      .option("--text <text>", "the reason; words that the answer already has stay")
      .option("--replace", "put the reason in place of those words")
      .option(
        "--repo <dir>",
        "where the cited code is (default: the plugin's setting, or the audit's folder)",
      ),
  ).action(async (file: string, id: string | undefined, options: AnswerOptions) =>
    finish(await answer(file, id, options), options),
  );

  addCommand(audit, {
    usage: "import <file>",
    summary: "turn Markdown, HTML or CSV into an audit, keeping every word",
    arguments: { file: "the questions as you have them; this file stays as it is" },
    examples: ["annals audit import export.html --out questions.md"],
  })
    .requiredOption("--out <file>", "the audit to write; it must not exist")
    .option("--adopt-answers", "take replies that have no label as answers")
    .action(async (file: string, options: ImportOptions & Json) =>
      finish(await importFile(file, options), options),
    );

  addCommand(audit, {
    usage: "plan <file>",
    summary: "turn an audit's verdicts into a plan of work",
    details: "Run it again after a change: your edits to the plan are kept.",
    arguments: { file: auditFile },
    examples: ["annals audit plan questions.md", "annals audit plan questions.md --partial"],
  })
    .option("--out <file>", "the plan (default: plan.md beside the audit)")
    .option("--partial", "plan the questions that have a verdict, and list the rest")
    .action(async (file: string, options: PlanFlags & Json) =>
      finish(await plan(file, options), options),
    );

  addOpenWorkOptions(
    addCommand(audit, {
      usage: "tasks <plan>",
      summary: "write a plan's work packages as tasks for a tracker to import",
      details:
        'Each task names its question. Another run adds only the packages that the output lacks, and with "--vault" leaves out those that a tracker has.',
      arguments: { plan: "the plan, such as plan.md" },
      examples: ["annals audit tasks plan.md --format beads --out tasks.jsonl --prefix shop"],
    })
      .addOption(
        new Option("--format <form>", "what the tracker imports")
          .choices(taskForms)
          .makeOptionMandatory(),
      )
      .requiredOption("--out <path>", "the file to write or add to; a folder for backlog")
      .option(
        "--prefix <word>",
        "how the tracker's ids begin (default: audit, or task for backlog)",
      )
      .option("--first <number>", "for backlog, the first number that is free", atLeast(1))
      .option("--vault <dir>", "a vault whose sources show which packages have a task"),
  ).action(async (file: string, options: TasksOptions) =>
    finish(await tasks(file, options), options),
  );

  addOpenWorkOptions(
    addCommand(audit, {
      usage: "status <file>",
      summary: "show each question's work: none, planned, open or done",
      details: "It reads the plan, the notes and each source's open work, and changes nothing.",
      arguments: { file: auditFile },
      examples: ["annals audit status questions.md --vault ~/Notes"],
    })
      .option("--plan <file>", "its plan, if that is neither in the vault nor plan.md beside it")
      .addOption(vaultOption()),
  ).action(async (file: string, options: VaultOptions & { plan?: string }) =>
    finish(await status(file, options), options),
  );

  addModelOptions(
    addCommand(audit, {
      usage: "review <dir>",
      summary: "have a model write an audit of a codebase",
      details: "It sends the code to the endpoint, after saying how much and asking you.",
      arguments: { dir: "the folder of the code" },
      examples: [
        "annals audit review . --out questions.md --endpoint http://localhost:11434/v1 --model NAME --dry-run",
      ],
    })
      .requiredOption("--out <file>", "the audit to write, or to resume")
      .option(
        "--budget <tokens>",
        "the most to send in this run",
        atLeast(500),
        defaultLimits.budget,
      )
      .option(
        "--request-size <tokens>",
        "the most code in one request",
        atLeast(500),
        defaultLimits.requestSize,
      )
      .option("--dry-run", "list what would be sent, and send nothing")
      .option("--yes", "do not ask before sending"),
  ).action(async (folder: string, options: ReviewOptions & Json) =>
    finish(await review(folder, options), options),
  );
}
