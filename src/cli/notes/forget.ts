import type { Command } from "commander";
import { annalsIdOf } from "../../tasks/identity";
import { addCommand, taskArgument } from "../command";
import { openVault, vaultOption, type VaultOptions } from "../options/open-vault";
import { finish } from "../terminal";

export function addForgetCommand(program: Command): void {
  addCommand(program, {
    usage: "forget <task>",
    summary: "exclude a task and its subtasks from every later sync",
    details: "It deletes no note, but one that you delete no longer comes back.",
    arguments: { task: taskArgument },
    examples: [
      "annals forget shop-42 --vault ~/Notes",
      "annals forget shop-42 --vault ~/Notes --undo",
    ],
  })
    .addOption(vaultOption())
    .option("--undo", "let the task back in")
    .action(forget);
}

async function forget(
  reference: string,
  options: VaultOptions & { undo?: boolean },
): Promise<void> {
  const { annals, settings } = await openVault(options);
  const task = await annals.nameTask(reference, { forgotten: options.undo });
  await annals.setForgotten(task, !options.undo, settings.folder);
  const id = annalsIdOf(task.source, task.id);
  const text = options.undo
    ? `The next sync takes in ${id} again.`
    : `Syncs now leave out ${id} and its subtasks. Their notes stay until you delete them, and then do not come back.`;
  finish({ text, json: { id, forgotten: !options.undo } }, options);
}
