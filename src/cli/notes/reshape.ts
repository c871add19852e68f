import type { Command } from "commander";
import { describeOffPattern, describeReshaping, reshape } from "../../app/reshape";
import { describeLabels, labelledNotes } from "../../app/shape-advice";
import { oneLine } from "../../markdown/escape";
import { canvasesIn, moveNote } from "../../node/move-note";
import { folderSchema } from "../../sync/settings";
import { addCommand } from "../command";
import { parsedBy } from "../options/connections";
import { openVault, vaultOption, type VaultOptions } from "../options/open-vault";
import { exitCodes, finish, interruption } from "../terminal";
import { capped } from "./sync-report";

interface Options extends VaultOptions {
  dryRun?: boolean;
  moveAll?: boolean;
  folder?: string;
}

const mostExamples = 3;

export function addReshapeCommand(program: Command): void {
  addCommand(program, {
    usage: "reshape",
    summary: "give existing notes the shape in the settings",
    details:
      'A shape sets the path, the names of properties, tags, links, sections and a template. Choose it in the plugin under "Shape of notes", or as "shape" in its data.json, such as {"properties": {"status": "task_status"}, "labels": "tags", "sectionsOff": ["graph"]}. New notes get it at once, and existing ones only from this command, which keeps your words and links. If it is stopped, run it again.',
    examples: ["annals reshape --vault ~/Notes --dry-run", "annals reshape --vault ~/Notes"],
  })
    .addOption(vaultOption())
    .option("--dry-run", "say what would change, and write nothing")
    .option(
      "--move-all",
      "also move the notes that you have moved or renamed, or whose title has changed",
    )
    .option(
      "--folder <path>",
      'the folder that the path pattern starts in (default: the vault\'s setting, or "Task Annals")',
      parsedBy(folderSchema),
    )
    .action(async (options: Options) => {
      const { annals, root, settings } = await openVault(options);
      const report = await reshape(annals, {
        ...options,
        move: (from, to) => moveNote(root, from, to),
        canvases: () => canvasesIn(root),
        signal: interruption(),
      });
      const { headline, changes } = describeReshaping(report);
      const moves = report.items.filter(({ movedTo }) => movedTo).slice(0, mostExamples);
      const labelled = settings.shape?.labels ? 0 : labelledNotes(await annals.model());
      const lines = [
        ...capped(
          report.items.flatMap(({ outcome, path, message }) =>
            message ? `${outcome}: ${path}: ${message}` : [],
          ),
        ),
        ...changes,
        ...moves.map(({ path, movedTo }) => `for example: ${path} → ${movedTo ?? ""}`),
        report.offPattern > 0 && `${describeOffPattern(report)} "--move-all" moves those too.`,
        labelled > 0 &&
          `${describeLabels(labelled)} Set "labels" in the shape to "tags" or "property".`,
        !settings.shape &&
          'The settings have no shape. "annals reshape --help" says how to choose one.',
        headline + (report.dryRun ? " (dry run: nothing was written)" : ""),
      ];
      const isUnfinished =
        report.cancelled ||
        report.items.some(
          ({ outcome, id }) => outcome === "failed" || (outcome === "skipped" && id),
        );
      finish(
        {
          text: lines.flatMap((line) => (line ? oneLine(line) : [])).join("\n"),
          json: report,
          exitCode: isUnfinished ? exitCodes.failed : exitCodes.done,
        },
        options,
      );
    });
}
