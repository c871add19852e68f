import { Option, type Command } from "commander";
import { markFalsePositive } from "../../reviews/false-positive";
import { addCommand } from "../command";
import { addModelOptions } from "../model";
import { vaultOption } from "../open-vault";
import { finish, type Result } from "../terminal";
import { check, show } from "./check";
import { exportFindings, importLog } from "./exchange";
import { diskFiles } from "./files";
import { run } from "./run";

const repoHelp = "the code that is cited (default: the git repository around the file)";

function onFile<Options>(work: (file: string, options: Options) => Promise<Result>) {
  return async (file: string, options: Options & { json?: boolean }): Promise<void> =>
    finish(await work(file, options), options);
}

export function addReviewCommands(program: Command): Command {
  const review = program.command("review").description("read, check and run reviews of plans");

  addCommand(review, {
    usage: "show <file>",
    summary: "show a review's verdict and findings as written",
    examples: ["annals review show plan.review-1.md"],
  }).action(onFile(show));

  addCommand(review, {
    usage: "check <file>",
    summary: "check a review's evidence and verdict. Exits with 1 when it fails",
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
      summary: "have a model review a plan, and write the checked review beside it",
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
      'the patterns note (default: "Review patterns.md" beside the plan)',
    )
    .option("--allow-same-model", "let the plan's author review it")
    .option("--another-round", "go on after the third FAIL")
    .action(onFile(run));

  addCommand(review, {
    usage: "false-positive <file> <finding>",
    summary: "mark a finding as a false positive, with a reason",
    examples: ['annals review false-positive plan.review-1.md A2 --reason "Step 4 covers it"'],
  })
    .requiredOption("--reason <text>", "why the finding is wrong")
    .action(async (file: string, id: string, options: { reason: string; json?: boolean }) => {
      await diskFiles.update(file, (text) => markFalsePositive(text, id, options.reason));
      finish({ text: `Marked ${id} as a false positive in ${file}.`, json: { file, id } }, options);
    });

  addCommand(review, {
    usage: "import <log>",
    summary: "turn a SARIF log into a review note",
    examples: ["annals review import results.sarif --out Reviews/lint.md"],
  })
    .option("--out <file>", "the new note (default: beside the log)")
    .action(onFile(importLog));

  addCommand(review, {
    usage: "export [file]",
    summary: "export a review's findings, or a whole vault's, as SARIF or CSV",
    examples: [
      "annals review export review.md > review.sarif",
      "annals review export review.md --out findings.csv",
      'annals review export --vault ~/Notes --filter "status: open" --out open.csv',
    ],
  })
    .addOption(vaultOption())
    .option(
      "--filter <line>",
      'a line of an "annals" block, for a vault; repeat it for more',
      (line: string, earlier: string[] | undefined) => [...(earlier ?? []), line],
    )
    .addOption(
      new Option("--format <format>", "default: by the name of --out, or sarif").choices([
        "sarif",
        "csv",
      ]),
    )
    .option("--out <file>", "a new file (default: standard output)")
    .action(onFile(exportFindings));

  return program;
}
