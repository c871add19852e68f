import type { Command } from "commander";
import { join } from "node:path";
import { nodeSourceFiles } from "../../node/source-files";
import { describeAdoption } from "../../sync/adopt";
import { hasProblems } from "../../sync/report";
import { addCommand } from "../command";
import { connectionsOf, sourceOptions, type SourceOptions } from "../options/connections";
import { openVault, vaultOption, type VaultOptions } from "../options/open-vault";
import { exitCodes, finish } from "../terminal";
import { describeReport } from "./sync-report";
import { syncShown } from "./sync-shown";

export function addAdoptCommand(program: Command): void {
  const command = addCommand(program, {
    usage: "adopt",
    summary: "take over the task notes that RoboCo itself wrote into a vault",
    details: "Without --apply it only shows what it would do. What people wrote in them is kept.",
    examples: [
      "annals adopt --vault ~/Notes --source roboco:http://127.0.0.1:8000",
      "annals adopt --vault ~/Notes --source roboco:http://127.0.0.1:8000 --apply",
    ],
  }).option("--apply", "change the notes, then sync");
  for (const option of [vaultOption(), ...sourceOptions()]) command.addOption(option);
  command.action(async (options: VaultOptions & SourceOptions & { apply?: boolean }) => {
    const vault = await openVault(options);
    const [connection, another] = connectionsOf(vault);
    if (!connection || another)
      throw new Error('Choose the RoboCo source with "--name" or "--source".');
    const adoption = await vault.annals.adopt(connection, {
      dryRun: !options.apply,
      modifiedAt: async (path) => (await nodeSourceFiles.stat(join(vault.root, path)))?.modified,
    });
    const adopts = adoption.items.some(({ outcome }) => outcome === "adopted");
    const report = options.apply && adopts ? await syncShown(vault, connection, {}) : undefined;
    const lines = [
      ...adoption.items.flatMap(({ outcome, path, message }) =>
        message ? [`${outcome}: ${path}: ${message}`] : [],
      ),
      ...adoption.warnings.map((warning) => `warning: ${warning}`),
      `${describeAdoption(adoption)}.${adoption.dryRun && adopts ? ' Nothing was written: add "--apply" to go ahead.' : ""}`,
      ...(report ? [describeReport(report)] : []),
    ];
    const needsWork = adoption.items.some(({ outcome }) =>
      ["ambiguous", "duplicate", "failed"].includes(outcome),
    );
    const exitCode =
      needsWork || (report && hasProblems(report)) ? exitCodes.failed : exitCodes.done;
    finish({ text: lines.join("\n"), json: { ...adoption, sync: report }, exitCode }, options);
  });
}
