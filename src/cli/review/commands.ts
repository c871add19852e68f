import { Option, type Command } from "commander";
import { markFalsePositive } from "../../reviews/false-positive";
import { labelLine } from "../../reviews/label";
import { lineLabels, type LineLabel } from "../../reviews/read/line-labels";
import { addCommand, addGroup, choiceOption } from "../command";
import { addModelOptions } from "../options/model";
import { vaultOption } from "../options/open-vault";
import { finish, type Result } from "../terminal";
import { check, show } from "./check";
import { exportFindings, importLog } from "./exchange";
import { diskFiles } from "./files";
import { run } from "./run";

const repoHelp =
  "the code that is cited (default: the plugin's setting, or the git repository around the file)";
const reviewFile = "the review, a Markdown file";

function onFile<Options>(work: (file: string, options: Options) => Promise<Result>) {
  return async (file: string, options: Options & { json?: boolean }): Promise<void> =>
    finish(await work(file, options), options);
}

export function addReviewCommands(program: Command): void {
  const review = addGroup(program, {
    usage: "review",
    summary: "have a plan reviewed, and check a review's evidence",
    details:
      "A review is a Markdown file with a verdict and findings, which cite the plan or the code.",
    examples: ["annals review run plan.md", "annals review check plan.review-1.md"],
  });

  addCommand(review, {
    usage: "show <file>",
    summary: "show a review's verdict and findings as written",
    arguments: { file: reviewFile },
    examples: ["annals review show plan.review-1.md"],
  }).action(onFile(show));

  addCommand(review, {
    usage: "check <file>",
    summary: "check a review's evidence and verdict",
    details:
      "It looks up each citation in the code or the plan, and exits with 1 when the review fails or is undecided.",
    arguments: { file: reviewFile },
    examples: [
      "annals review check plan.review-1.md",
      "annals review check review.md --repo ~/shop --commit v2.1",
    ],
  })
    .option("--repo <dir>", repoHelp)
    .option("--commit <commit>", "read the code at this commit, branch or tag")
    .option("--plan <file>", "the reviewed plan (default: the one beside the review)")
    .option("--strict", "fail on warnings too, such as a citation that does not hold")
    .action(onFile(check));

  addModelOptions(
    addCommand(review, {
      usage: "run <plan>",
      summary: "have a model review a plan",
      details:
        "It sends the plan, and code that the plan cites, to the endpoint. The review is checked, and written beside the plan.",
      arguments: { plan: "the plan, a Markdown file" },
      examples: ['annals review run plan.md --request "Drop the legacy id"'],
    }),
  )
    .option("--repo <dir>", repoHelp)
    .addOption(
      new Option("--request <text>", "what the plan was asked to achieve").conflicts("requestFile"),
    )
    .option("--request-file <file>", "the same, from a file")
    .option(
      "--patterns <file>",
      'a note of mistakes to look for (default: "Review patterns.md" beside the plan)',
    )
    .option("--allow-same-model", "let the model that wrote the plan review it")
    .option("--another-round", "review it again though it has failed three times")
    .action(onFile(run));

  addCommand(review, {
    usage: "false-positive <file> <finding>",
    summary: "mark a finding as a false positive, with a reason",
    arguments: { file: reviewFile, finding: 'its id, as "annals review show" lists it' },
    examples: ['annals review false-positive plan.review-1.md A2 --reason "Step 4 covers it"'],
  })
    .requiredOption("--reason <text>", "why the finding is wrong")
    .action(async (file: string, id: string, options: { reason: string; json?: boolean }) => {
      await diskFiles.update(file, (text) => markFalsePositive(text, id, options.reason));
      finish(
        { text: `Marked ${id} as a false positive in ${file}.`, json: { file, finding: id } },
        options,
      );
    });

  addCommand(review, {
    usage: "label <file> <line>",
    summary: "say what a line is that was not read",
    details: "It adds a hidden comment to that line.",
    arguments: { file: reviewFile, line: 'its number, as "annals review show" lists it' },
    examples: [
      "annals review label audit.md 41 --as high",
      'annals review label audit.md 7 --as "no finding"',
    ],
  })
    .addOption(
      choiceOption(
        "--as <what>",
        "a finding's severity, or that it is none",
        lineLabels,
      ).makeOptionMandatory(),
    )
    .action(async (file: string, typed: string, options: { as: LineLabel; json?: boolean }) => {
      const line = Number(typed);
      await diskFiles.update(file, (text) => labelLine(text, line, options.as));
      finish(
        {
          text: `Line ${line} of ${file} now counts as ${options.as}.`,
          json: { file, line, label: options.as },
        },
        options,
      );
    });

  addCommand(review, {
    usage: "import <log>",
    summary: "turn a SARIF log into a review note",
    arguments: { log: "the SARIF file that a linter or scanner wrote" },
    examples: ["annals review import results.sarif --out Reviews/lint.md"],
  })
    .option("--out <file>", "the new note (default: beside the log)")
    .action(onFile(importLog));

  addCommand(review, {
    usage: "export [file]",
    summary: "export findings as SARIF or CSV",
    arguments: { file: "a review (default: every finding in the vault)" },
    examples: [
      "annals review export review.md > review.sarif",
      "annals review export review.md --out findings.csv",
      'annals review export --vault ~/Notes --filter "status: open" --out open.csv',
    ],
  })
    .addOption(vaultOption())
    .option(
      "--filter <line>",
      'with a vault: only findings that match, such as "status: open"; repeat it for more',
      (line: string, earlier: string[] | undefined) => [...(earlier ?? []), line],
    )
    .addOption(
      choiceOption("--format <format>", "by default the ending of --out decides, or else sarif", [
        "sarif",
        "csv",
      ]),
    )
    .option("--out <file>", "a new file (default: standard output)")
    .action(onFile(exportFindings));
}
