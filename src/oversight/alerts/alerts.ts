import type { Clock } from "../../pacing/clock";
import { filterInSlices } from "../../pacing/slices";
import { Turns } from "../../pacing/turns";
import type { Reading, Source } from "../../sources/source";
import type { Connection } from "../../sync/connection";
import type { DeviceMemory } from "../../sync/ports";
import { recall } from "../../sync/recall";
import { compareText } from "../../values/order";
import {
  concerning,
  newWatch,
  noticeBounces,
  noticeInbox,
  watchSchema,
  type Alert,
  type Noticed,
  type Watch,
} from "./notice";

export interface AlertListener {
  /** A check begins, so the error of an earlier one no longer holds. */
  onReading?: (reading: Reading) => void;
  /** The list has changed. `fresh` holds the alerts that this device has never shown. */
  onChange: (fresh: Alert[]) => void;
  onError: (error: unknown) => void;
}

const mostPerSource = 200;

/** The alerts of one device. Dismissing one tells the source nothing. */
export class Alerts {
  private readonly turns = new Turns();

  constructor(
    private readonly memory: DeviceMemory,
    private readonly clock: Clock,
  ) {}

  /** Those not dismissed, newest first. */
  list(sources: readonly string[]): Alert[] {
    return sources.flatMap((source) => this.load(source).alerts).sort(newestFirst);
  }

  dismiss({ source, id }: Pick<Alert, "source" | "id">): void {
    const watch = this.load(source);
    this.save(source, { ...watch, alerts: watch.alerts.filter((alert) => alert.id !== id) });
  }

  /** Takes a dismissal back. */
  restore(alert: Alert): void {
    const watch = this.load(alert.source);
    if (watch.alerts.some(({ id }) => id === alert.id)) return;
    this.save(alert.source, { ...watch, alerts: [...watch.alerts, alert] });
  }

  /**
   * The same connection, which now notices alerts whenever a sync reads it. Keep it and sync with
   * it. The sync never waits for an alert, and never fails for one.
   */
  watching(connection: Connection, listener: AlertListener): Connection {
    const { source } = connection;
    let last: Reading | undefined;
    const watched: Source = {
      forgetsDependencies: source.forgetsDependencies,
      auditor: source.auditor,
      check: () => source.check(),
      read: async (request) => {
        const reading = await source.read(request);
        // An idle poll stays as cheap as it was.
        if (reading !== last || request.depth === "full")
          void this.notice(connection, reading, listener);
        last = reading;
        return reading;
      },
    };
    return { ...connection, source: watched };
  }

  /** Notices bounces, and then reads the inbox. It never rejects. */
  async notice(
    { name, source }: Pick<Connection, "name" | "source">,
    reading: Reading,
    listener: AlertListener,
  ): Promise<void> {
    const record = (change: (before: Watch) => Noticed): void => {
      const before = this.load(name);
      const { watch, fresh } = change(before);
      this.save(name, watch);
      const hasChanged = JSON.stringify(watch.alerts) !== JSON.stringify(before.alerts);
      if (hasChanged || fresh.length > 0) listener.onChange(fresh.sort(newestFirst));
    };
    try {
      listener.onReading?.(reading);
      // In turns, or an older reading could be recorded over a newer one.
      await this.turns.take(async () => {
        await this.clock.sleep(0);
        const concerned = await filterInSlices(
          reading.tasks,
          this.clock,
          concerning(this.load(name), name),
        );
        record((before) => noticeBounces(before, name, reading, concerned));
      });
      const items = await source.auditor?.inbox("alerts");
      if (items) record((before) => noticeInbox(before, name, items));
    } catch (error) {
      listener.onError(error);
    }
  }

  private load(source: string): Watch {
    return recall(this.memory, `alerts:${source}`, watchSchema) ?? newWatch;
  }

  private save(source: string, watch: Watch): void {
    const alerts = [...watch.alerts].sort(newestFirst).slice(0, mostPerSource);
    const json = JSON.stringify({ ...watch, alerts });
    if (json !== this.memory.get(`alerts:${source}`)) this.memory.set(`alerts:${source}`, json);
  }
}

function newestFirst(a: Alert, b: Alert): number {
  return compareText(b.at ?? "", a.at ?? "") || compareText(a.id, b.id);
}
