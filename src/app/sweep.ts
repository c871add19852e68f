import { changedAt } from "../oversight/source-history";
import { renderReport } from "../oversight/sweep/report";
import { saveReport, type SavedReport } from "../oversight/sweep/save-report";
import {
  isRecent,
  sweepHoursOf,
  throttled,
  type SweepTiming,
  type SweepTrigger,
} from "../oversight/sweep/schedule";
import { sweep, type SourceSweep } from "../oversight/sweep/sweep";
import type { Clock } from "../pacing/clock";
import { forEachInSlices } from "../pacing/slices";
import { dayIn, instantAt, latest, millisOf } from "../tasks/time";
import { hashOf } from "../values/hash";
import type { TaskNote } from "../vault/catalog";
import { count, messageOf } from "../wording/phrases";
import type { Annals } from "./annals";
import { allWork, warningsOf, type AllWork } from "./open-work";

export interface Swept {
  kind: "swept";
  sources: SourceSweep[];
  warnings: string[];
  /** Absent in a dry run, and when there are no tasks. */
  report?: SavedReport;
}

export type SweepOutcome =
  | Swept
  | { kind: "skipped"; reason: "off" | "too-soon" | "no-activity" | "running" }
  | { kind: "failed"; message: string };

const keys = { lastRunAt: "sweep:began", seen: "sweep:saw" };

const sweeping = new WeakSet<Annals>();

/** For a person's request: it ignores the schedule. Rejects when the report cannot be written. */
export function sweepNow(annals: Annals, { dryRun = false } = {}): Promise<Swept> {
  return annals.inTurn(async () => sweepOver(annals, await allWork(annals), dryRun), { dryRun });
}

/** Call it after each sync, each alert, and every few minutes. It never rejects. */
export async function sweepIfDue(annals: Annals, trigger: SweepTrigger): Promise<SweepOutcome> {
  const { clock, memory } = annals.ports;
  const timing = (): SweepTiming => ({
    trigger,
    now: clock.now(),
    everyHours: sweepHoursOf(annals.setup.settings()),
    lastRunAt: Number(memory.get(keys.lastRunAt)) || undefined,
  });
  const early = sweeping.has(annals) ? "running" : throttled(timing());
  if (early) return { kind: "skipped", reason: early };
  sweeping.add(annals);
  try {
    return await annals.inTurn(async (): Promise<SweepOutcome> => {
      // Another process may have swept while we waited.
      const reason = throttled(timing());
      if (reason) return { kind: "skipped", reason };
      const work = await allWork(annals);
      const { notes } = work.model;
      await clock.sleep(0);
      const latestChange = latest(notes.map(({ facts }) => facts && changedAt(facts)));
      const activity = {
        changed: notes.length > 0 && memory.get(keys.seen) !== (await markOf(notes, clock)),
        latestAt: latestChange === undefined ? undefined : millisOf(latestChange),
      };
      return isRecent(activity, timing())
        ? sweepOver(annals, work)
        : { kind: "skipped", reason: "no-activity" };
    });
  } catch (error) {
    return { kind: "failed", message: messageOf(error) };
  } finally {
    sweeping.delete(annals);
  }
}

export function describeSwept({ sources, report }: Swept): string {
  const observations = sources.flatMap((source) => source.observations);
  const same = report?.outcome === "unchanged" ? ", as in today's report" : "";
  return `Swept: ${count(observations.length, "observation")}${same}.`;
}

async function sweepOver({ ports, setup }: Annals, work: AllWork, dryRun = false): Promise<Swept> {
  const { clock, memory, vault } = ports;
  const { notes, zone } = work.model;
  const [now, saves] = [clock.now(), !dryRun && notes.length > 0];
  // Set first, so that a sweep which fails is not tried again at every call.
  if (saves) memory.set(keys.lastRunAt, String(now));
  const sources = await sweep(work.model, clock, work.unseen);
  const swept: Swept = { kind: "swept", sources, warnings: warningsOf(work) };
  if (!saves) return swept;
  const place = { folder: setup.settings().folder, date: dayIn(zone, instantAt(now) ?? "") };
  try {
    const report = await saveReport(renderReport(sources, zone), place, vault);
    memory.set(keys.seen, await markOf(notes, clock));
    return { ...swept, report };
  } catch (error) {
    throw new Error(`The sweep's report cannot be written. ${messageOf(error)}`, { cause: error });
  }
}

/** Differs once a task has changed. Dates alone would miss a change that was synced late. */
async function markOf(notes: readonly TaskNote[], clock: Clock): Promise<string> {
  const states: string[] = [];
  await forEachInSlices(notes, clock, ({ source, id, facts }) =>
    states.push([source, id, facts?.status, facts?.bounces, facts && changedAt(facts)].join()),
  );
  return hashOf(states.sort().join("\n"));
}
