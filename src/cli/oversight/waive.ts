import type { Command } from "commander";
import { findingNamed, waiveFinding } from "../../app/desk";
import { annalsIdOf } from "../../tasks/identity";
import { addCommand } from "../command";
import { sourceOptions, type SourceOptions } from "../options/connections";
import { openVault, vaultOption, type VaultOptions } from "../options/open-vault";
import { exitCodes, finish } from "../terminal";

interface Options extends VaultOptions, SourceOptions {
  note: string;
  by?: string;
  local?: boolean;
}

export function addWaiveCommand(program: Command): void {
  const command = addCommand(program, {
    usage: "waive <finding>",
    summary: "let a minor finding or a nit stand, and record why",
    details:
      "A finding is a reviewer's objection to a task. A source that keeps waivers, such as RoboCo, is told.",
    arguments: { finding: "the finding's id, as its task's note shows it" },
    examples: [
      'annals waive F-82eddee9 --vault ~/Notes --note "Riders asked for alerts at any hour."',
    ],
  })
    .requiredOption("--note <text>", "why the finding can stand")
    .option("--by <name>", "who waives it (default: your name in the plugin)")
    .option("--local", "record it in the vault only, and tell the source nothing");
  for (const option of [vaultOption(), ...sourceOptions()]) command.addOption(option);
  command.action(async (reference: string, options: Options) => {
    const { annals } = await openVault({ ...options, name: options.source && options.name });
    const found = await findingNamed(annals, reference);
    const { source, id } = found.note;
    const { note, by, local } = options;
    if (options.source && !local && !annals.setup.sources().some(({ name }) => name === source))
      throw new Error(`The finding is from the source named "${source}". Add "--name ${source}".`);
    const outcome = await waiveFinding(annals, found, { note, by, local });
    finish(
      {
        text:
          outcome.recorded === "local"
            ? outcome.message
            : `${outcome.accepted ? "Waived at the source" : "Refused"}: ${outcome.message}`,
        json: { finding: found.finding.id, task: annalsIdOf(source, id), ...outcome },
        exitCode: outcome.accepted ? exitCodes.done : exitCodes.failed,
      },
      options,
    );
  });
}
