import type { Command } from "commander";
import { Pages } from "../../history/pages/pages";
import { describePages, remarksOn, type PagesReport } from "../../history/pages/report";
import { isProblem } from "../../sync/report";
import { folderSchema } from "../../sync/settings";
import { addCommand } from "../command";
import { parsedBy } from "../options/connections";
import { openVault, vaultOption, type OpenVault, type VaultOptions } from "../options/open-vault";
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
      const update = pageUpdater(await openVault(options), { ...options, restoreBases: true });
      finish(await update(), options);
    });
}

/** Keep the function between updates: it remembers which files are pages. */
export function pageUpdater(
  { annals, ports, settings }: OpenVault,
  { folder = settings.folder, restoreBases }: { folder?: string; restoreBases?: boolean },
): () => Promise<Result & { json: PagesReport }> {
  const pages = new Pages(ports, () => annals.notes());
  const update = (): Promise<PagesReport> => pages.update({ folder, restoreBases });
  return async () => {
    const report = await (ports.exclusively?.(update) ?? update());
    return {
      text: [...remarksOn(report), describePages(report)].join("\n"),
      json: report,
      exitCode: report.items.some(isProblem) ? exitCodes.failed : exitCodes.done,
    };
  };
}
