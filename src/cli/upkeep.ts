import type { Command } from "commander";
import type { TaskNote } from "../sync/catalog";
import { annalsIdOf } from "../tasks/identity";
import { messageOf } from "../tasks/phrases";
import { addCommand } from "./command";
import { openVault, vaultOption, type VaultOptions } from "./open-vault";
import { exitCodes, finish } from "./terminal";

export function addUpkeepCommands(program: Command): void {
  addCommand(program, {
    usage: "repair [task]",
    summary: "mend a note whose markers or properties are damaged, or all such notes",
    examples: ["annals repair --vault ~/Notes"],
  })
    .addOption(vaultOption())
    .action(repair);

  addCommand(program, {
    usage: "forget <task>",
    summary: "exclude a task and its subtasks from every later sync",
    examples: [
      "annals forget shop-42 --vault ~/Notes",
      "annals forget shop-42 --vault ~/Notes --undo",
    ],
  })
    .addOption(vaultOption())
    .option("--undo", "let the task back in")
    .action(forget);
}

async function repair(reference: string | undefined, options: VaultOptions): Promise<void> {
  const { annals } = await openVault(options);
  const chosen = reference === undefined ? await annals.notes() : [await annals.find(reference)];
  const repairOne = async ({
    source,
    id,
    path,
    damage,
  }: TaskNote): Promise<{ id: string; path: string; damage?: string; error?: string }> => {
    const error = await annals.repair(path).then(() => undefined, messageOf);
    return { id: annalsIdOf(source, id), path, damage, error };
  };
  const notes = [];
  for (const note of chosen) if (note.damage) notes.push(await repairOne(note));

  const lines = notes.map(({ path, damage = "", error }) =>
    error ? `failed: ${path}: ${error}` : `repaired: ${path}: ${damage}`,
  );
  const text = [
    ...lines,
    notes.length > 0
      ? "The next sync brings the generated parts up to date."
      : "Nothing needs repair.",
  ];
  const exitCode = notes.some(({ error }) => error) ? exitCodes.failed : exitCodes.done;
  finish({ text: text.join("\n"), json: { notes }, exitCode }, options);
}

async function forget(
  reference: string,
  options: VaultOptions & { undo?: boolean },
): Promise<void> {
  const { annals, settings } = await openVault(options);
  const task = await annals.nameTask(reference);
  await annals.setForgotten(task, !options.undo, settings.folder);
  const id = annalsIdOf(task.source, task.id);
  const text = options.undo
    ? `The next sync takes in ${id} again.`
    : `Syncs now leave out ${id} and its subtasks. Their notes stay until you delete them, and then do not come back.`;
  finish({ text, json: { id, forgotten: !options.undo } }, options);
}
