import type { Command } from "commander";
import { triage } from "../../app/desk";
import { oneLine } from "../../markdown/escape";
import { clip, count } from "../../wording/phrases";
import { addCommand } from "../command";
import { addOpenWorkOptions } from "../options/connections";
import { openVault, vaultOption, type VaultOptions } from "../options/open-vault";
import { finish, warn } from "../terminal";

export function addTriageCommand(program: Command): void {
  const command = addCommand(program, {
    usage: "triage",
    summary: "list the tasks that need a look, and why",
    details: "It reads the notes and each source's open work, and changes nothing.",
    examples: ["annals triage --vault ~/Notes"],
  }).addOption(vaultOption());
  addOpenWorkOptions(command).action(listTriage);
}

async function listTriage(options: VaultOptions): Promise<void> {
  const { items, model, warnings } = await triage((await openVault(options)).annals);
  const tasks = model.notes.length;
  warnings.forEach(warn);
  const rows = items.map(({ id, title, reasons }) =>
    [
      `${oneLine(id)}  ${clip(oneLine(title), 80)}`,
      ...reasons.map(({ why }) => `  ${oneLine(why)}`),
    ].join("\n"),
  );
  const tally =
    tasks === 0
      ? 'This vault has no task notes yet. Run "annals sync" first.'
      : `${count(items.length, "task needs", "tasks need")} a look, of ${count(tasks, "task")}.`;
  finish({ text: [...rows, tally].join("\n\n"), json: { items, warnings } }, options);
}
