import type { Command } from "commander";
import { repairPages } from "../../history/pages/repair-page";
import { annalsIdOf } from "../../tasks/identity";
import { messageOf } from "../../wording/phrases";
import { addCommand, taskArgument } from "../command";
import { openVault, vaultOption, type VaultOptions } from "../options/open-vault";
import { exitCodes, finish } from "../terminal";

export function addRepairCommand(program: Command): void {
  addCommand(program, {
    usage: "repair [task]",
    summary: "mend notes and pages whose markers or properties are damaged",
    details: "Markers are the comments around the generated parts. All your words are kept.",
    arguments: { task: `${taskArgument} (default: every damaged note and page)` },
    examples: ["annals repair --vault ~/Notes", "annals repair shop-42 --vault ~/Notes"],
  })
    .addOption(vaultOption())
    .action(repair);
}

async function repair(reference: string | undefined, options: VaultOptions): Promise<void> {
  const { annals, ports } = await openVault(options);
  const chosen = reference === undefined ? await annals.notes() : [await annals.find(reference)];
  const notes = [];
  for (const { source, id, path, flaw, damage = flaw } of chosen) {
    if (!damage) continue;
    const error = await annals.repair(path).then(() => undefined, messageOf);
    notes.push({ id: annalsIdOf(source, id), path, damage, error });
  }
  const pages = reference === undefined ? await repairPages(ports.vault, chosen) : [];

  const all = [...notes, ...pages];
  const lines = [
    ...all.map(({ path, damage, error }) =>
      error ? `failed: ${path}: ${error}` : `repaired: ${path}: ${damage}`,
    ),
    ...(notes.length > 0 ? ["The next sync brings the generated parts up to date."] : []),
    ...(pages.length > 0 ? ['"annals pages" brings the pages up to date.'] : []),
  ];
  const exitCode = all.some(({ error }) => error) ? exitCodes.failed : exitCodes.done;
  finish(
    { text: lines.join("\n") || "Nothing needs repair.", json: { notes, pages }, exitCode },
    options,
  );
}
