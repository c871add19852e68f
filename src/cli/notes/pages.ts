import type { Command } from "commander";
import { updatePages } from "../../app/history";
import { describePages, remarksOn, type PagesReport } from "../../history/pages/report";
import { isProblem } from "../../sync/report";
import { folderSchema } from "../../sync/settings";
import { addCommand } from "../command";
import { parsedBy } from "../options/connections";
import { openVault, vaultOption, type VaultOptions } from "../options/open-vault";
import { exitCodes, finish, type Result } from "../terminal";

interface Options extends VaultOptions {
  folder?: string;
}

export function addPagesCommand(program: Command): void {
  addCommand(program, {
    usage: "pages",
    summary: "write an overview page for each project, person and week",
    details:
      "The pages are made from the task notes, and keep what you add to them. It also writes a few tables for Obsidian's Bases.",
    examples: ["annals pages --vault ~/Notes"],
  })
    .addOption(vaultOption())
    .option(
      "--folder <path>",
      'where in the vault new pages go (default: the vault\'s setting, or "Task Annals")',
      parsedBy(folderSchema),
    )
    .action(async (options: Options) => {
      const { annals } = await openVault(options);
      finish(pagesResult(await updatePages(annals, { restoreBases: true })), options);
    });
}

export function pagesResult(report: PagesReport): Result {
  return {
    text: [...remarksOn(report), describePages(report)].join("\n"),
    json: report,
    exitCode: report.items.some(isProblem) ? exitCodes.failed : exitCodes.done,
  };
}
