import type { Command } from "commander";
import { resolve } from "node:path";
import { describeExport, exportHtml, type ExportScope } from "../../history/export/export";
import { periodForms, readPeriod } from "../../history/period";
import { addCommand, taskArgument } from "../command";
import { openVault, vaultOption, type VaultOptions } from "../options/open-vault";
import { exitCodes, finish } from "../terminal";
import { saveOutput } from "./save-output";

interface Options extends VaultOptions {
  period?: string;
  project?: string;
  out?: string;
  force?: boolean;
}

export function addExportCommand(program: Command): void {
  addCommand(program, {
    usage: "export [task]",
    summary: "write a task, or a period's work, as one HTML file",
    details:
      "It is for someone without Obsidian, and has the subtasks too. Give a task or --period.",
    arguments: { task: taskArgument },
    examples: [
      "annals export shop-42 --vault ~/Notes",
      "annals export --period 2026-03 --vault ~/Notes --out march.html",
    ],
  })
    .addOption(vaultOption())
    .option("--period <period>", `the work completed in ${periodForms} (in the vault's time zone)`)
    .option("--project <name>", "with --period: only work with a task in this project")
    .option(
      "--out <file>",
      "the .html file to write (default: named for its content, in this folder)",
    )
    .option("--force", "replace the file if it exists")
    .action(exportFile);
}

async function exportFile(reference: string | undefined, options: Options): Promise<void> {
  const { project, out } = options;
  if ((reference === undefined) === (options.period === undefined)) {
    throw new Error('Give either a task\'s id or "--period", such as "--period 2026-03".');
  }
  if (reference !== undefined && project !== undefined) {
    throw new Error('"--project" narrows a period. Leave it out to export a task.');
  }
  // So that a slip with "--force" can never replace a note.
  if (out !== undefined && !/\.html?$/i.test(out)) {
    throw new Error(`"${out}" is not the name of an HTML file. End it in ".html".`);
  }
  const { annals, ports } = await openVault(options);
  const period = options.period === undefined ? undefined : readPeriod(options.period, annals.zone);
  const scope: ExportScope = period
    ? { period, project }
    : { task: await annals.find(reference ?? "") };
  const exported = await exportHtml(scope, await annals.model(), ports);
  const path = resolve(out ?? `${exported.name}.html`);
  await saveOutput(path, exported.html, options.force);
  const { trees, tasks, problems } = exported;
  finish(
    {
      text: [...problems, describeExport(exported, path)].join("\n"),
      json: { file: path, trees, tasks, problems },
      exitCode: problems.length > 0 ? exitCodes.failed : exitCodes.done,
    },
    options,
  );
}
