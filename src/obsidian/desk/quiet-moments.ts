import { notesWritten, type SyncReport } from "../../sync/report";
import type { Context } from "../context";

const everyMs = 10 * 60_000;

/**
 * Calls `work` after each source's first sync, after a sync that wrote a note, and every few
 * minutes. Never during a sync, whose history is half written, and never on a device that only
 * browses. Gives a function that asks for one more call, after the sync that is under way.
 */
export function atQuietMoments(context: Context, work: () => void): () => void {
  const { listeners, registry, signal } = context;
  const seen = new Map<string, SyncReport>();
  let isWanted = false;
  const callIfWanted = (): void => {
    const { starting, browseOnly, settingsProblem, sources } = listeners.status();
    const isBusy = starting || sources.some(({ progress, isStopped }) => progress ?? isStopped);
    if (!isWanted || isBusy || browseOnly || settingsProblem || signal.aborted) return;
    isWanted = false;
    work();
  };
  listeners.changed.listen(() => {
    for (const { name, report } of listeners.status().sources) {
      if (!report || report === seen.get(name)) continue;
      isWanted ||= !seen.has(name) || notesWritten(report) > 0;
      seen.set(name, report);
    }
    callIfWanted();
  });
  const want = (): void => void (isWanted = true);
  const tick = (): void => {
    want();
    callIfWanted();
  };
  registry.registerInterval(window.setInterval(tick, everyMs));
  return want;
}

/** Work that nobody asked for just now tells of a failure once, not at every try. */
export function failureTeller({ attempt }: Context): (message: string | undefined) => void {
  let told: string | undefined;
  return (message) => {
    if (message && message !== told) attempt(() => message);
    told = message;
  };
}
