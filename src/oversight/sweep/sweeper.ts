import type { Clock } from "../../pacing/clock";
import { forEachInSlices } from "../../pacing/slices";
import { Turns } from "../../pacing/turns";
import type { TaskNote } from "../../sync/catalog/catalog";
import type { AnnalsPorts } from "../../sync/ports";
import { instantAt, latest, millisOf } from "../../tasks/time";
import { hashOf } from "../../values/hash";
import { messageOf } from "../../wording/phrases";
import { changedAt } from "../source-history";
import { renderReport } from "./report";
import { saveReport, type SavedReport } from "./save-report";
import { isRecent, throttled, type SweepTrigger } from "./schedule";
import { sweep, type SourceSweep } from "./sweep";

export interface SweeperPorts extends Pick<
  AnnalsPorts,
  "vault" | "clock" | "memory" | "exclusively"
> {
  notes: () => Promise<TaskNote[]>;
  /** Asked each time, so a changed setting holds at once. */
  settings: () => { folder: string; everyHours: number };
}

export interface Swept {
  kind: "swept";
  sources: SourceSweep[];
  /** Absent when the vault has no task notes. */
  report?: SavedReport;
}

export type SweepOutcome =
  | Swept
  | { kind: "skipped"; reason: "off" | "too-soon" | "no-activity" | "running" }
  | { kind: "failed"; message: string };

const keys = { lastRunAt: "sweep:began", seen: "sweep:saw" };

/** Runs the sweeps of one vault, one at a time. */
export class Sweeper {
  private readonly turns = new Turns();
  private waiting = 0;

  constructor(private readonly ports: SweeperPorts) {}

  /** For a person's request: it ignores the schedule. Rejects when the report cannot be written. */
  run(): Promise<Swept> {
    return this.alone(async () => this.sweepOver(await this.ports.notes()));
  }

  /** Call it after each sync, each alert, and every few minutes. It never rejects. */
  async runIfDue(trigger: SweepTrigger): Promise<SweepOutcome> {
    const { clock, memory, settings } = this.ports;
    const timing = (): Parameters<typeof throttled>[0] => ({
      trigger,
      now: clock.now(),
      everyHours: settings().everyHours,
      lastRunAt: Number(memory.get(keys.lastRunAt)) || undefined,
    });
    try {
      const early = this.waiting > 0 ? "running" : throttled(timing());
      if (early) return { kind: "skipped", reason: early };
      return await this.alone(async (): Promise<SweepOutcome> => {
        // Another process may have swept while we waited.
        const reason = throttled(timing());
        if (reason) return { kind: "skipped", reason };
        const notes = await this.ports.notes();
        await clock.sleep(0);
        const latestChange = latest(notes.map(({ facts }) => facts && changedAt(facts)));
        const activity = {
          changed: notes.length > 0 && memory.get(keys.seen) !== (await markOf(notes, clock)),
          latestAt: latestChange === undefined ? undefined : millisOf(latestChange),
        };
        return isRecent(activity, timing())
          ? this.sweepOver(notes)
          : { kind: "skipped", reason: "no-activity" };
      });
    } catch (error) {
      return { kind: "failed", message: messageOf(error) };
    }
  }

  private async alone<T>(work: () => Promise<T>): Promise<T> {
    const { exclusively } = this.ports;
    this.waiting++;
    try {
      return await this.turns.take(() => (exclusively ? exclusively(work) : work()));
    } finally {
      this.waiting--;
    }
  }

  private async sweepOver(notes: TaskNote[]): Promise<Swept> {
    const { clock, memory, vault, settings } = this.ports;
    if (notes.length === 0) return { kind: "swept", sources: [] };
    const now = clock.now();
    // Set first, so that a sweep which fails is not tried again at every call.
    memory.set(keys.lastRunAt, String(now));
    const sources = await sweep(notes, clock);
    const place = { folder: settings().folder, date: instantAt(now)?.slice(0, 10) ?? "" };
    try {
      const report = await saveReport(renderReport(sources), place, vault);
      memory.set(keys.seen, await markOf(notes, clock));
      return { kind: "swept", sources, report };
    } catch (error) {
      throw new Error(`The sweep's report cannot be written. ${messageOf(error)}`, {
        cause: error,
      });
    }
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
