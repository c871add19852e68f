import { alertsOf } from "../../app/alerts";
import { draftsOf } from "../../app/drafts";
import { describeSwept } from "../../app/sweep";
import { Upkeep } from "../../app/upkeep";
import type { Connection } from "../../sync/connection";
import { listen } from "../../sync/listen";
import { isProblem, notesWritten } from "../../sync/report";
import { formatSpan } from "../../tasks/time";
import { count } from "../../wording/phrases";
import { requiredModel, type ModelOptions } from "../options/model";
import type { OpenVault } from "../options/open-vault";
import { describeAlert } from "../oversight/alerts";
import { finish, interruption, say, warn } from "../terminal";
import { pagesResult } from "./pages";
import { describeReport } from "./sync-report";
import { explainSyncError, syncShown, type SourceResult } from "./sync-shown";

export interface WatchOptions extends ModelOptions {
  interval?: number;
  sameSource?: boolean;
  separate?: boolean;
  pages?: boolean;
  sweeps?: boolean;
  drafts?: boolean;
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
  const { sameSource, separate } = options;
  const results = new Map<string, SourceResult>();
  const upkeep = startUpkeep(vault, options, tell, signal);
  warn(
    `Listening, with a check every ${count(intervalMs / 1000, "second")}. Press Ctrl+C to stop.`,
  );
  const listeners = connections.map((connection) => {
    let lastNews: string | undefined;
    return listen({
      sync: (depth) => syncShown(vault, connection, { depth, signal, sameSource, separate }),
      intervalMs,
      clock: vault.ports.clock,
      signal,
      onReport(report) {
        const news = JSON.stringify([report.items.filter(isProblem), report.incomplete]);
        if (news !== lastNews || notesWritten(report) > 0) tell(describeReport(report));
        void upkeep.synced(report).then(() => upkeep.catchUp());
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

function startUpkeep(
  { annals, ports, settings }: OpenVault,
  options: WatchOptions,
  tell: (text: string) => void,
  signal: AbortSignal,
): Upkeep {
  const model = options.drafts ? requiredModel(options, ports.vault) : undefined;
  if (model && !draftsOf(annals).consent) draftsOf(annals).giveConsent();
  const alerts = alertsOf(annals);
  let problems: string[] = [];
  alerts.changed.listen((fresh) => {
    for (const alert of fresh) tell(`Alert: ${describeAlert(alert, annals.zone)}`);
    for (const problem of alerts.problems()) if (!problems.includes(problem)) warn(problem);
    problems = alerts.problems();
  });
  return new Upkeep(annals, {
    pages: () => options.pages ?? settings.pages ?? false,
    sweeps: options.sweeps !== false,
    drafter: model && (() => ({ model })),
    signal,
    tell(news) {
      if (news.kind === "failed") warn(news.message);
      else if (news.kind === "pages") tell(pagesResult(news.report).text);
      else if (news.kind === "drafts") for (const path of news.paths) tell(`Draft saved: ${path}`);
      else if (news.report) tell(`${describeSwept(news)} Report: ${news.report.path}`);
    },
  });
}
