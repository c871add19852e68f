import type { Command } from "commander";
import { sourceNameSchema } from "../../sync/settings";
import { count } from "../../wording/phrases";
import { didYouMean } from "../../wording/spelling";
import { addCommand } from "../command";
import { openVault, vaultOption, type VaultOptions } from "../options/open-vault";
import { finish } from "../terminal";

export function addRenameSourceCommand(program: Command): void {
  addCommand(program, {
    usage: "rename-source <name> <new-name>",
    summary: "give a source another name, and keep its notes",
    details: "Each note stays where it is, and its old id still finds it.",
    arguments: {
      name: "the source's name now, as it begins each annals_id",
      "new-name": 'the name to sync it under from now on, with "--name"',
    },
    examples: ["annals rename-source beads shop --vault ~/Notes"],
  })
    .addOption(vaultOption())
    .action(rename);
}

async function rename(from: string, to: string, options: VaultOptions): Promise<void> {
  const problem = sourceNameSchema.safeParse(to).error?.issues[0]?.message;
  if (problem) throw new Error(problem);
  const { annals, settings } = await openVault(options);
  const known = new Set((await annals.notes()).map(({ source }) => source));
  if (!known.has(from))
    throw new Error(
      `No note in this vault is from a source named "${from}".${didYouMean(from, known)}`,
    );
  const notes = await annals.renameSource(from, to);
  const next = settings.sources.some(({ name }) => name === from)
    ? `The plugin's settings still say "${from}": give the source its new name there, under "Edit".`
    : `Sync it with "--name ${to}" from now on.`;
  finish(
    {
      text: `Renamed the source of ${count(notes, "note")} to "${to}". ${next}`,
      json: { from, to, notes },
    },
    options,
  );
}
