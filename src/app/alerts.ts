import {
  concerning,
  newWatch,
  noticeBounces,
  noticeInbox,
  watchSchema,
  type Alert,
  type Noticed,
  type Watch,
} from "../oversight/alerts";
import { filterInSlices } from "../pacing/slices";
import { Turns } from "../pacing/turns";
import { areLines, type Reading } from "../sources/source";
import type { Connection } from "../sync/connection";
import { recall } from "../sync/recall";
import { Announcer } from "../values/announcer";
import { oncePer } from "../values/once";
import { compareText } from "../values/order";
import { messageOf } from "../wording/phrases";
import type { Annals } from "./annals";
import { notConnected } from "./open-work";

const mostPerSource = 200;

/** The alerts of one device. Dismissing one tells the source nothing. */
class Alerts {
  /** After a check, and after a change to the list. `fresh` holds what this device has never shown. */
  readonly changed = new Announcer<[fresh: Alert[]]>();
  private readonly failures = new Map<string, string>();
  private readonly turns = new Turns();

  constructor(private readonly annals: Annals) {}

  /** Those not dismissed, newest first. */
  list(sources = this.sources()): Alert[] {
    return sources.flatMap((source) => this.load(source).alerts).sort(newestFirst);
  }

  /** Why some alerts may be missing. */
  problems(): string[] {
    return this.sources().flatMap((name) => this.failures.get(name) ?? []);
  }

  setDismissed(alerts: readonly Alert[], isDismissed: boolean): void {
    for (const alert of alerts) {
      const watch = this.load(alert.source);
      const others = watch.alerts.filter(({ id }) => id !== alert.id);
      if (isDismissed) this.save(alert.source, { ...watch, alerts: others });
      else if (others.length === watch.alerts.length)
        this.save(alert.source, { ...watch, alerts: [...others, alert] });
    }
    this.changed.announce([]);
  }

  /** From now on, notices what each sync reads. A sync never waits for that, or fails for it. */
  follow(): void {
    this.annals.hasRead.listen((connection, reading) => {
      void this.told(connection.name, () => this.notice(connection, reading));
    });
  }

  /** Reads each source now. The list also has what is remembered of sources that are out of reach. */
  async check(signal?: AbortSignal): Promise<{ alerts: Alert[]; warnings: string[] }> {
    for (const { name, open } of this.annals.setup.sources()) {
      await this.told(name, async () => {
        const connection = open();
        await this.notice(connection, await connection.source.read({ depth: "poll", signal }));
      });
    }
    const connected = this.sources();
    const others = [...(await this.annals.model()).sources.keys()].filter(
      (name) => !connected.includes(name),
    );
    return {
      alerts: this.list([...connected, ...others]),
      warnings: [...this.problems(), ...others.map((name) => gapIn(name, notConnected))],
    };
  }

  private async told(source: string, check: () => Promise<void>): Promise<void> {
    await check().then(
      () => this.failures.delete(source),
      (error: unknown) => this.failures.set(source, gapIn(source, messageOf(error))),
    );
    this.changed.announce([]);
  }

  /** Notices bounces, and then reads the inbox. */
  private async notice({ name, source }: Connection, reading: Reading): Promise<void> {
    // Nobody sends a check box back, and a look at every one would follow each edit.
    if (areLines(reading)) return;
    const { clock } = this.annals.ports;
    const record = ({ watch, fresh }: Noticed): void => {
      this.save(name, watch);
      this.changed.announce(fresh.sort(newestFirst));
    };
    // In turns, or an older reading could be recorded over a newer one.
    await this.turns.take(async () => {
      await clock.sleep(0);
      const concerned = await filterInSlices(
        reading.tasks,
        clock,
        concerning(this.load(name), name),
      );
      record(noticeBounces(this.load(name), name, reading, concerned));
    });
    const items = await source.auditor?.inbox("alerts");
    if (items) record(noticeInbox(this.load(name), name, items));
  }

  private sources(): string[] {
    return this.annals.setup.sources().map(({ name }) => name);
  }

  private load(source: string): Watch {
    return recall(this.annals.ports.memory, `alerts:${source}`, watchSchema) ?? newWatch;
  }

  private save(source: string, watch: Watch): void {
    const alerts = [...watch.alerts].sort(newestFirst).slice(0, mostPerSource);
    const json = JSON.stringify({ ...watch, alerts });
    if (json !== this.annals.ports.memory.get(`alerts:${source}`))
      this.annals.ports.memory.set(`alerts:${source}`, json);
  }
}

export const alertsOf = oncePer((annals: Annals) => new Alerts(annals));

function gapIn(source: string, reason: string): string {
  return `Some alerts of ${source} may be missing. ${reason}`;
}

function newestFirst(a: Alert, b: Alert): number {
  return compareText(b.at ?? "", a.at ?? "") || compareText(a.id, b.id);
}
