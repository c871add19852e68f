import type { Connection } from "../../sync/connection";
import { listen } from "../../sync/listen";
import { isProblem, notesWritten } from "../../sync/report";
import { formatSpan } from "../../tasks/time";
import { count } from "../../wording/phrases";
import type { OpenVault } from "../options/open-vault";
import { finish, interruption, say, warn } from "../terminal";
import { pageUpdater } from "./pages";
import { describeReport } from "./sync-report";
import { explainSyncError, syncShown, type SourceResult } from "./sync-shown";

export interface WatchOptions {
  interval?: number;
  sameSource?: boolean;
  separate?: boolean;
  pages?: boolean;
  folder?: string;
  json?: boolean;
}

/** Prints only what is new. With `--json` that goes to standard error, and the last reports follow at the end. */
export async function watch(
  vault: OpenVault,
  connections: Connection[],
  options: WatchOptions,
): Promise<void> {
  const signal = interruption();
  const intervalMs = (options.interval ?? vault.settings.intervalSeconds) * 1000;
  const tell = options.json ? warn : say;
  const results = new Map<string, SourceResult>();
  const updatePages =
    (options.pages ?? vault.settings.pages) ? pageUpdater(vault, options) : undefined;
  warn(
    `Listening, with a check every ${count(intervalMs / 1000, "second")}. Press Ctrl+C to stop.`,
  );
  const listeners = connections.map((connection) => {
    let lastNews: string | undefined;
    let pages: string | undefined;
    return listen({
      async sync(depth) {
        const report = await syncShown(vault, connection, {
          depth,
          signal,
          sameSource: options.sameSource,
          separate: options.separate,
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
        const news = explainSyncError(error);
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
