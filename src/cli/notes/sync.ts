import type { Command } from "commander";
import { join } from "node:path";
import * as z from "zod/mini";
import { updatePages } from "../../app/history";
import { refreshReports } from "../../app/report";
import { labelledNotes } from "../../app/shape-advice";
import { buildStamp } from "../../node/build-stamp";
import type { Connection } from "../../sync/connection";
import { hasProblems, type SyncReport } from "../../sync/report";
import { folderSchema, sinceSchema } from "../../sync/settings";
import { count } from "../../wording/phrases";
import { addCommand } from "../command";
import {
  addRepoOption,
  connectionsOf,
  parsedBy,
  sourceOptions,
  sourcesFromFlags,
  type SourceOptions,
} from "../options/connections";
import { addModelOptions } from "../options/model";
import { openVault, vaultOption, type OpenVault, type VaultOptions } from "../options/open-vault";
import { exitCodes, finish, interruption, warn } from "../terminal";
import { pagesResult } from "./pages";
import { describeReport } from "./sync-report";
import { explainSyncError, syncShown, type SourceResult } from "./sync-shown";
import { watch, type WatchOptions } from "./watch";

interface Options extends VaultOptions, SourceOptions, WatchOptions {
  watch?: boolean;
  dryRun?: boolean;
  recover?: boolean;
}

const intervalMessage = "Give a number of seconds from 0.1 to 86400.";
const intervalSchema = z.coerce
  .number(intervalMessage)
  .check(z.minimum(0.1, intervalMessage), z.maximum(86_400, intervalMessage));

export function addSyncCommand(program: Command): void {
  const command = addCommand(program, {
    usage: "sync",
    summary: "write a note for each task of the finished work in a tracker",
    details:
      "It also brings earlier notes up to date, keeps what you wrote in them, and deletes none. Without --source it reads the sources in the plugin's settings, or the one that --name picks.",
    examples: [
      "annals sync --vault ~/Notes --source beads:~/code/shop",
      "annals sync --vault ~/Notes --source roboco:http://127.0.0.1:8000 --watch",
      "annals sync --dry-run",
    ],
  });
  for (const option of [vaultOption(), ...sourceOptions()]) command.addOption(option);
  command
    .option(
      "--watch",
      "keep running: sync whenever work is finished, tell of alerts, and sweep on the vault's schedule",
    )
    .option(
      "--interval <seconds>",
      "with --watch: time between checks (default: the vault's setting, or 30)",
      parsedBy(intervalSchema),
    )
    .option("--no-sweeps", "with --watch: write no scheduled sweep")
    .option(
      "--drafts",
      "with --watch: have a model draft a narrative for each root that is completed after this flag's first use here",
    )
    .option("--all", "open and cancelled work too")
    .option(
      "--since <date>",
      "only work completed on or after this day, such as 2026-03-01 (UTC)",
      parsedBy(sinceSchema),
    )
    .option("--project <name>", "only work with a task in this project")
    .option(
      "--lone [tag-or-folder]",
      'check boxes with no subtasks too: all, or those with a "#tag" or in a folder; repeat it for several',
      (wish, earlier: unknown) => [...(Array.isArray(earlier) ? (earlier as string[]) : []), wish],
    )
    .option(
      "--folder <path>",
      'where in the vault new notes go (default: the vault\'s setting, or "Task Annals")',
      parsedBy(folderSchema),
    )
    .option("--cost", "also read what each finished task cost (RoboCo)")
    .option("--journals", "also read the agents' journal entries about each task (RoboCo)")
    .option(
      "--run-bd",
      "ask bd itself, since its export file can lag; this device remembers it for the project (Beads)",
    )
    .option("--no-run-bd", "go back to reading the export file (Beads)")
    .option(
      "--pages",
      "then update the project, people and week pages (default: the vault's setting)",
    )
    .option("--no-pages", "leave the pages alone, whatever the vault's setting")
    .option("--no-git", "read no commits; notes keep those that they have")
    .option(
      "--recover",
      'also bring back finished tasks that the tracker pruned, from git; preview it with "--dry-run"',
    )
    .option("--dry-run", "say what would change, and write nothing")
    .option("--same-source", "confirm that a known source has moved to this address")
    .option("--separate", "give a new source its own notes, though another has the same tasks");
  addModelOptions(addRepoOption(command)).action(async (options: Options) => {
    if (options.drafts && !options.watch)
      throw new Error(
        '"--drafts" goes with "--watch". For one task, use "annals narrate --draft".',
      );
    if (options.watch && options.dryRun)
      throw new Error('"--watch" writes notes, so leave out "--dry-run".');
    if (options.watch && options.recover)
      throw new Error('"--recover" is done once, so leave out "--watch".');
    const hasSource = sourcesFromFlags(options).length > 0;
    const vault = await openVault(
      options,
      !hasSource ? "refuse" : options.dryRun ? "pretend" : "create",
    );
    const connections = connectionsOf(vault);
    await (options.watch ? watch : syncOnce)(vault, connections, options);
  });
}

async function syncOnce(
  vault: OpenVault,
  connections: Connection[],
  options: Options,
): Promise<void> {
  const signal = interruption();
  const build = buildStamp();
  const results: SourceResult[] = [];
  for (const connection of connections) {
    const result = await syncShown(vault, connection, { ...options, build, signal }).catch(
      (error: unknown) => ({
        source: connection.name,
        error: signal.aborted ? "Stopped before anything was written." : explainSyncError(error),
      }),
    );
    if ("error" in result) warn(`${result.source}: ${result.error}`);
    results.push(result);
  }
  const reports = results.flatMap((result) => ("error" in result ? [] : [result]));
  const wantsPages = (options.pages ?? vault.settings.pages) && !options.dryRun && !signal.aborted;
  const pages =
    wantsPages && reports.length > 0 ? pagesResult(await updatePages(vault.annals)) : undefined;
  if (reports.length > 0 && !options.dryRun && !signal.aborted)
    (await refreshReports(vault.annals)).forEach(warn);
  const isClean =
    !pages?.exitCode &&
    reports.length === results.length &&
    !reports.some((report) => report.cancelled || hasProblems(report));
  const exitCode = isClean
    ? exitCodes.done
    : reports.length > 0
      ? exitCodes.failed
      : exitCodes.unusable;
  const hidesLabels = reports.some(isFirstSync) && !vault.settings.shape?.labels;
  const labelled = hidesLabels ? labelledNotes(await vault.annals.model()) : 0;
  const text = [
    ...reports.map(describeReport),
    pages?.text,
    reports.some(isFirstSync) &&
      `The notes are in "${join(vault.root, vault.settings.folder)}". "annals pending" lists those that wait for a narrative.`,
    labelled > 0 &&
      `${count(labelled, "task has", "tasks have")} labels. "annals reshape --help" says how to get them as tags or a property.`,
    reports.some(isFirstSync) &&
      connections.some(({ couldRun }) => couldRun) &&
      'The export file of Beads can miss the last changes. Add "--run-bd" to ask bd itself.',
  ]
    .filter(Boolean)
    .join("\n");
  finish({ text, json: { sources: results, pages: pages?.json }, exitCode }, options);
}

function isFirstSync({ dryRun, counts }: SyncReport): boolean {
  return !dryRun && counts.created > 0 && counts.updated + counts.unchanged === 0;
}
