import type { Command } from "commander";
import { oneLine } from "../../markdown/escape";
import { triage } from "../../oversight/triage";
import { clip, count } from "../../wording/phrases";
import { addCommand } from "../command";
import { openVault, vaultOption, type VaultOptions } from "../options/open-vault";
import { finish } from "../terminal";

export function addTriageCommand(program: Command): void {
  addCommand(program, {
    usage: "triage",
    summary: "list the tasks that need a look, and why",
    details: 'It reads only the notes, and changes nothing. To cover open work, sync with "--all".',
    examples: ["annals triage --vault ~/Notes"],
  })
    .addOption(vaultOption())
    .action(listTriage);
}

async function listTriage(options: VaultOptions): Promise<void> {
  const { annals, ports } = await openVault(options);
  const notes = await annals.notes();
  const items = triage(notes, ports.clock.now());
  const rows = items.map(({ id, title, reasons }) =>
    [
      `${oneLine(id)}  ${clip(oneLine(title), 80)}`,
      ...reasons.map(({ why }) => `  ${oneLine(why)}`),
    ].join("\n"),
  );
  const tally =
    notes.length === 0
      ? 'This vault has no task notes yet. Run "annals sync" first.'
      : `${count(items.length, "task needs", "tasks need")} a look, of ${count(notes.length, "task")} in this vault.`;
  finish({ text: [...rows, tally].join("\n\n"), json: { items } }, options);
}
