import type { Command } from "commander";
import * as z from "zod/mini";
import type { Connection } from "../sync/connection";
import { listen } from "../sync/listen";
import { hasProblems, isProblem, notesWritten, type SyncReport } from "../sync/report";
import { folderSchema, sinceSchema } from "../sync/settings";
import { UnfamiliarSourceError, type SyncOptions } from "../sync/source-sync";
import { messageOf } from "../tasks/phrases";
import { formatSpan } from "../tasks/time";
import { addCommand } from "./command";
import {
  connectionsFor,
  parsedBy,
  sourceOptions,
  sourcesFromFlags,
  type SourceOptions,
} from "./connections";
import { openVault, vaultOption, type OpenVault, type VaultOptions } from "./open-vault";
import { pageUpdater } from "./pages";
import { describeReport } from "./sync-report";
import {
  clearProgress,
  exitCodes,
  finish,
  interruption,
  say,
  showProgress,
  warn,
} from "./terminal";

interface Options extends VaultOptions, SourceOptions {
  watch?: boolean;
  interval?: number;
  dryRun?: boolean;
  sameSource?: boolean;
  pages?: boolean;
}

/** A source's report, or why there is none. */
type SourceResult = SyncReport | { source: string; error: string };

const intervalMessage = "Give a number of seconds from 0.1 to 86400.";
const intervalSchema = z.coerce
  .number(intervalMessage)
  .check(z.minimum(0.1, intervalMessage), z.maximum(86_400, intervalMessage));

export function addSyncCommand(program: Command): void {
  const command = addCommand(program, {
    usage: "sync",
    summary: "write a note for each task of the completed work, and keep the notes current",
    examples: [
      "annals sync --vault ~/Notes --source beads:~/code/shop",
      "annals sync --vault ~/Notes --source roboco:http://127.0.0.1:8000 --watch",
    ],
  });
  for (const option of [vaultOption(), ...sourceOptions()]) command.addOption(option);
  command
    .option("--watch", "keep listening until stopped")
    .option(
      "--interval <seconds>",
      "time between polls (default: 30, or the vault's setting)",
      parsedBy(intervalSchema),
    )
    .option("--all", "open and cancelled work too")
    .option(
      "--since <date>",
      "only roots completed on or after this day (UTC)",
      parsedBy(sinceSchema),
    )
    .option("--project <name>", "only trees with a task in this project")
    .option(
      "--folder <path>",
      'where new notes go (default: "Task Annals", or the vault\'s setting)',
      parsedBy(folderSchema),
    )
    .option("--cost", "also read what each finished task cost (RoboCo)")
    .option("--journals", "also read the agents' journal entries about each task (RoboCo)")
    .option(
      "--pages",
      "then update the project, people and week pages (default: the vault's setting)",
    )
    .option("--dry-run", "say what would change, and write nothing")
    .option("--same-source", "confirm that a known source has moved to this address")
    .action(async (options: Options) => {
      if (options.watch && options.dryRun)
        throw new Error('"--watch" writes notes, so leave out "--dry-run".');
      const hasSource = sourcesFromFlags(options).length > 0;
      const vault = await openVault(
        options,
        !hasSource ? "refuse" : options.dryRun ? "pretend" : "create",
      );
      const connections = connectionsFor(options, vault);
      await (options.watch ? watch : syncOnce)(vault, connections, options);
    });
}

/** A sync that shows its progress on a terminal. */
export async function syncShown(
  vault: OpenVault,
  connection: Connection,
  options: SyncOptions,
): Promise<SyncReport> {
  try {
    return await vault.annals.sync(connection, {
      ...options,
      onProgress: ({ phase, done, total }) =>
        showProgress(`${connection.name}: ${phase} ${done} of ${total}`),
    });
  } finally {
    clearProgress();
  }
}

async function syncOnce(
  vault: OpenVault,
  connections: Connection[],
  options: Options,
): Promise<void> {
  const signal = interruption();
  const results: SourceResult[] = [];
  for (const connection of connections) {
    const result = await syncShown(vault, connection, { ...options, signal }).catch(
      (error: unknown) => ({
        source: connection.name,
        error: signal.aborted ? "Stopped before anything was written." : explain(error),
      }),
    );
    if ("error" in result) warn(`${result.source}: ${result.error}`);
    results.push(result);
  }
  const reports = results.flatMap((result) => ("error" in result ? [] : [result]));
  const wantsPages = (options.pages ?? vault.settings.pages) && !options.dryRun && !signal.aborted;
  const pages = wantsPages && reports.length > 0 ? await pageUpdater(vault, options)() : undefined;
  const isClean =
    !pages?.exitCode &&
    reports.length === results.length &&
    !reports.some((report) => report.cancelled || hasProblems(report));
  const exitCode = isClean
    ? exitCodes.done
    : reports.length > 0
      ? exitCodes.failed
      : exitCodes.unusable;
  const text = [...reports.map(describeReport), ...(pages ? [pages.text] : [])].join("\n");
  finish({ text, json: { sources: results, pages: pages?.json }, exitCode }, options);
}

/** Prints only what is new. With `--json` that goes to standard error, and the last reports follow at the end. */
async function watch(vault: OpenVault, connections: Connection[], options: Options): Promise<void> {
  const signal = interruption();
  const intervalMs = (options.interval ?? vault.settings.intervalSeconds) * 1000;
  const tell = options.json ? warn : say;
  const results = new Map<string, SourceResult>();
  const updatePages =
    (options.pages ?? vault.settings.pages) ? pageUpdater(vault, options) : undefined;
  warn("Listening. Press Ctrl+C to stop.");
  const listeners = connections.map((connection) => {
    let lastNews: string | undefined;
    let pages: string | undefined;
    return listen({
      async sync(depth) {
        const report = await syncShown(vault, connection, {
          depth,
          signal,
          sameSource: options.sameSource,
        });
        const isDue = lastNews === undefined || notesWritten(report) > 0;
        pages = isDue && !signal.aborted ? (await updatePages?.())?.text : undefined;
        return report;
      },
      intervalMs,
      clock: vault.ports.clock,
      signal,
      onReport(report) {
        const news = JSON.stringify([report.items.filter(isProblem), report.incomplete]);
        if (news !== lastNews || notesWritten(report) > 0) tell(describeReport(report));
        if (pages) tell(pages);
        lastNews = news;
        results.set(connection.name, report);
      },
      onError(error, retryInMs) {
        const news = explain(error);
        if (news !== lastNews)
          warn(`${connection.name}: ${news} Trying again in ${formatSpan(retryInMs)}.`);
        lastNews = news;
        results.set(connection.name, { source: connection.name, error: news });
      },
    });
  });
  await Promise.all(listeners);
  finish({ text: "", json: { sources: [...results.values()] } }, options);
}

function explain(error: unknown): string {
  const flags = ' Use "--name NAME" for that, or "--same-source" if it is the same one.';
  return messageOf(error) + (error instanceof UnfamiliarSourceError ? flags : "");
}
