import type { Command } from "commander";
import { describeTied, setTied } from "../../app/commits";
import { addCommand, taskArgument } from "../command";
import { addRepoOption, sourceOptions } from "../options/connections";
import { openVault, vaultOption, type VaultOptions } from "../options/open-vault";
import { finish, warn } from "../terminal";

export function addTieCommand(program: Command): void {
  const command = addCommand(program, {
    usage: "tie <task> <commit>",
    summary: "say that a commit is a task's work, or is not",
    details: "The vault keeps your word, and every later sync follows it.",
    arguments: { task: taskArgument, commit: "at least 7 digits of the commit's hash" },
    examples: [
      "annals tie shop-42 3f2a9c1 --vault ~/Notes --repo ~/code/shop",
      "annals tie shop-42 3f2a9c1 --vault ~/Notes --remove",
    ],
  });
  for (const option of [vaultOption(), ...sourceOptions()]) command.addOption(option);
  addRepoOption(command)
    .option("--remove", "say that it is not; for a root, that covers its subtasks")
    .action(async (task: string, commit: string, options: VaultOptions & { remove?: boolean }) => {
      const { annals } = await openVault(options);
      const tied = await setTied(annals, await annals.find(task), commit, !options.remove);
      tied.warnings.forEach(warn);
      finish({ text: describeTied(tied), json: tied }, options);
    });
}
