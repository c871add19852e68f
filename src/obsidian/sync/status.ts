import { DateTime } from "luxon";
import { describeCounts, hasProblems, isProblem, type SyncReport } from "../../sync/report";
import type { SyncProgress } from "../../sync/source-sync";
import { count } from "../../wording/phrases";

export interface SourceStatus {
  name: string;
  /** Its first sync waits until the user has seen how many notes will come. */
  awaitsApproval?: boolean;
  /** The user has stopped its sync, and it rests until they resume it. */
  isStopped?: boolean;
  progress?: SyncProgress | "starting";
  /** When a sync last ran to its end on this device. */
  syncedAt?: number;
  report?: SyncReport;
  /** Why the latest sync could not run. A guest has the team's notes, and never had the tracker. */
  failure?: { message: string; unfamiliar: boolean; isGuest: boolean };
  retryAt?: number;
}

export interface SyncStatus {
  starting: boolean;
  browseOnly: boolean;
  settingsProblem?: string;
  sources: SourceStatus[];
}

export interface Headline {
  text: string;
  detail: string;
  isProblem?: boolean;
}

export const browsingDetail = "This device only browses the notes, and never syncs.";

/** The one thing most worth knowing. With several sources, the time is that of the one furthest behind. */
export function headlineOf(status: SyncStatus, now: number): Headline {
  const { sources, settingsProblem } = status;
  if (status.browseOnly) return { text: "browse only", detail: browsingDetail };
  if (settingsProblem) {
    return { text: "settings unreadable", detail: settingsProblem, isProblem: true };
  }
  if (status.starting) return { text: "starting", detail: "Waiting for the vault to open." };
  if (sources.length === 0) return { text: "set up", detail: "No source is connected yet." };

  const detail = sources.map((one) => `${one.name}: ${describeStatus(one, now)}`).join("\n");
  const progresses = sources.flatMap(({ progress }) => progress ?? []);
  const counted = progresses.find((progress) => progress !== "starting");
  if (counted) return { text: describeProgress(counted), detail };
  const failing = sources
    .filter(({ failure }) => failure && !failure.isGuest)
    .map(({ name }) => name);
  if (failing.length > 0) {
    const which = failing.length > 1 ? count(failing.length, "source") : failing.join();
    return { text: `cannot sync ${which}`, detail, isProblem: true };
  }
  if (isGuest(status)) return { text: "browsing", detail };
  if (progresses.length > 0) return { text: "syncing", detail };
  if (sources.some((one) => one.isStopped)) return { text: "stopped", detail };
  const problems = sources.reduce((sum, { report }) => sum + problemsIn(report), 0);
  if (problems > 0) return { text: count(problems, "problem"), detail, isProblem: true };
  if (sources.some((one) => one.awaitsApproval)) return { text: "ready for first sync", detail };
  if (sources.some(({ report, failure }) => !report && !failure))
    return { text: "starting", detail };
  const oldest = Math.min(...sources.map(({ syncedAt = now }) => syncedAt));
  return { text: `synced ${localTime(oldest, now)}`, detail };
}

export function isGuest({ sources }: SyncStatus): boolean {
  return sources.length > 0 && sources.every(({ failure }) => failure?.isGuest);
}

export function describeStatus(status: SourceStatus, now: number): string {
  const { progress, syncedAt, failure, retryAt } = status;
  if (status.awaitsApproval) return "Waiting for you to start the first sync.";
  if (status.isStopped)
    return "Stopped. The notes written so far stay, and the rest come when you resume.";
  const last = syncedAt ? `Last synced ${localTime(syncedAt, now)}.` : "Not synced yet.";
  if (!failure) return progress ? "Syncing…" : last;
  if (failure.isGuest)
    return `This device needs no tracker to browse the notes. It cannot sync: ${failure.message}`;
  const next = retryAt && retryAt > now ? ` Next try ${localTime(retryAt, now)}.` : "";
  return `${failure.message} ${last}${next}`;
}

export function describeProgress({ phase, done, total }: SyncProgress): string {
  return `${phase === "reading" ? "reading" : "syncing"} ${done} of ${total}`;
}

/** The answer to a sync that the user asked for. */
export function describeSync(report: SyncReport): string {
  const stopped = report.cancelled ? ' It was stopped early. "Sync now" resumes it.' : "";
  const advice = hasProblems(report) ? ' "Show sync status" has the details.' : "";
  return `${report.source}: ${describeCounts(report)}.${stopped}${advice}`;
}

function problemsIn(report: SyncReport | undefined): number {
  return (report?.items.filter(isProblem).length ?? 0) + (report?.incomplete ? 1 : 0);
}

function localTime(millis: number, now: number): string {
  const time = DateTime.fromMillis(millis);
  const isToday = time.hasSame(DateTime.fromMillis(now), "day");
  return time.toLocaleString(isToday ? DateTime.TIME_SIMPLE : DateTime.DATETIME_MED);
}
