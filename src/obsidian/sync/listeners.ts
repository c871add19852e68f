import type { Annals } from "../../app/annals";
import type { Clock } from "../../pacing/clock";
import { knownKind } from "../../sources/kinds";
import type { Selection } from "../../sync/connection";
import { UnfamiliarSourceError } from "../../sync/identity/recognize";
import { listen } from "../../sync/listen";
import type { SyncReport } from "../../sync/report";
import type { SourceSettings } from "../../sync/settings";
import type { SyncOptions } from "../../sync/source-sync";
import { Announcer } from "../../values/announcer";
import { messageOf } from "../../wording/phrases";
import type { Device } from "../ports/device";
import type { VaultEvent } from "../ports/listing";
import type { Typing } from "../ports/typing";
import type { SettingsStore } from "../settings/store";
import type { Connections } from "../sources/connections";
import { followEdits } from "./edits";
import type { SourceStatus, SyncStatus } from "./status";

interface Surroundings {
  annals: Annals;
  connections: Connections;
  settings: SettingsStore;
  device: Device;
  typing: Typing;
  events: Announcer<[VaultEvent]>;
  clock: Clock;
  signal: AbortSignal;
}

interface Listener {
  source: SourceSettings;
  /** The settings that it started with. */
  key: string;
  stop: AbortController;
  status: SourceStatus;
  /** Its first sync, or undefined when that waits for the user. */
  first?: Promise<SyncReport>;
}

/** Every announcement redraws, and a sync reports each note. */
const progressEveryMs = 200;
/** Nobody on this device asked for a sync: the source came with the vault and its notes. */
const byNotes = "by notes";
/** What a device keeps under each source's name. */
const remembered = ["stopped", "approved", "synced"];

/** Keeps one listener running for each source, and knows how each is doing. */
export class Listeners {
  /** After any change of `status()`. */
  readonly changed = new Announcer();
  private readonly running = new Map<string, Listener>();
  /** Sources whose forecast the user has just seen, with any warning of doubled notes. */
  private readonly forewarned = new Set<string>();
  private started = false;

  constructor(private readonly around: Surroundings) {
    around.settings.changed.listen(() => this.followSettings());
    around.signal.addEventListener("abort", () => this.followSettings());
  }

  start(): void {
    this.started = true;
    this.followSettings();
  }

  status(): SyncStatus {
    const { settings, device } = this.around;
    return {
      starting: !this.started,
      browseOnly: device.browseOnly,
      settingsProblem: settings.problem,
      sources: [...this.running.values()].map(({ status }) => status),
    };
  }

  /** A full sync on request. Rejects with the reason when there can be none. */
  async syncNow(name: string, options: SyncOptions = {}): Promise<SyncReport> {
    const listener = this.listenerOf(name);
    if (!options.dryRun && listener.source.awaitsStart)
      throw new Error(`The first sync of ${name} has not been started. "Sync now" offers it.`);
    if (!options.dryRun && options.tree === undefined) {
      if (listener.status.isStopped) throw new Error(stoppedMessage(name));
      return this.sync(listener, options);
    }
    const { annals, connections } = this.around;
    return annals.sync(connections.to(listener.source), {
      signal: listener.stop.signal,
      ...options,
    });
  }

  /** Whether the user has seen what this source will bring, or the vault already had its notes. */
  isApproved(name: string): boolean {
    const { settings, device } = this.around;
    const source = settings.current.sources.find((one) => one.name === name);
    return !source?.awaitsStart && device.get(`approved:${name}`) !== undefined;
  }

  /** Starts or resumes listening to a source, and gives the sync that follows. */
  async approve(name: string, selection?: Selection): Promise<SyncReport> {
    const { settings, device } = this.around;
    const chosen = { ...selection, awaitsStart: undefined };
    if (selection) this.forewarned.add(name);
    if (selection ?? this.listenerOf(name).source.awaitsStart)
      await settings.update((current) => ({
        ...current,
        sources: current.sources.map((one) => (one.name === name ? { ...one, ...chosen } : one)),
      }));
    device.set(`stopped:${name}`, undefined);
    device.set(`approved:${name}`, "yes");
    if (!this.listenerOf(name).first) this.restart(name);
    const { first, status } = this.listenerOf(name);
    return first && status.progress ? first : this.syncNow(name);
  }

  get isSyncing(): boolean {
    return [...this.running.values()].some(({ status }) => status.progress);
  }

  /** Ends each sync that is under way. Its source rests until `approve`, even over a restart. */
  stopSyncing(): void {
    for (const { name, progress } of this.status().sources) {
      if (!progress) continue;
      this.around.device.set(`stopped:${name}`, "yes");
      this.restart(name);
    }
  }

  isStopped(name: string): boolean {
    return this.around.device.get(`stopped:${name}`) !== undefined;
  }

  withdraw(name: string): void {
    for (const what of remembered) this.around.device.set(`${what}:${name}`, undefined);
  }

  /** Call it before the settings have the new name, so that the source goes on as it was. */
  rename(from: string, to: string): void {
    const { device } = this.around;
    for (const what of remembered) device.set(`${what}:${to}`, device.get(`${what}:${from}`));
    this.withdraw(from);
  }

  restart(name: string): void {
    const listener = this.running.get(name);
    if (listener) listener.key = "";
    this.followSettings();
  }

  setBrowseOnly(on: boolean): void {
    this.around.device.browseOnly = on;
    this.followSettings();
  }

  refuseWhenBrowsing(): void {
    if (!this.around.device.browseOnly) return;
    throw new Error(
      'This device only browses. To sync here, turn off "Browse only" in the settings.',
    );
  }

  private listenerOf(name: string): Listener {
    this.refuseWhenBrowsing();
    const listener = this.running.get(name);
    if (listener) return listener;
    throw new Error(
      this.around.settings.problem ?? `There is no source named "${name}". Add it in the settings.`,
    );
  }

  private followSettings(): void {
    const { settings, device, signal } = this.around;
    const { sources, folder, intervalSeconds } = settings.current;
    const before = new Map(this.running);
    this.running.clear();
    for (const source of this.started && !device.browseOnly && !signal.aborted ? sources : []) {
      const { name } = source;
      const key = JSON.stringify([source, folder, intervalSeconds]);
      const known = before.get(name);
      if (known?.key === key) before.delete(name);
      const syncedAt = Number(device.get(`synced:${name}`)) || undefined;
      const listener =
        known?.key === key
          ? known
          : { source, key, stop: new AbortController(), status: { name, syncedAt } };
      this.running.set(name, listener);
      if (listener !== known) void this.run(listener);
    }
    for (const { stop } of before.values()) stop.abort();
    this.changed.announce();
  }

  private async run(listener: Listener): Promise<void> {
    const { annals, settings, device, typing, clock } = this.around;
    const { name } = listener.source;
    const { signal } = listener.stop;
    if (this.isStopped(name)) {
      this.note(listener, { isStopped: true });
      return;
    }
    if (!this.isApproved(name)) {
      const notes = await annals.notes().catch(() => []);
      if (signal.aborted) return;
      if (listener.source.awaitsStart || !notes.some(({ source }) => source === name)) {
        this.note(listener, { awaitsApproval: true });
        return;
      }
      device.set(`approved:${name}`, byNotes);
    }
    const isInVault = knownKind(listener.source.kind)?.isInVault;
    await listen({
      changed: isInVault ? followEdits(this.around.events, clock, signal) : undefined,
      intervalMs: settings.current.intervalSeconds * 1000,
      clock,
      signal,
      sync: async (depth) => {
        if (!listener.first) return (listener.first = this.sync(listener, { depth }));
        await typing.pause(signal);
        return this.sync(listener, { depth });
      },
      onReport: () => undefined,
      onError: (_error, retryInMs) => this.note(listener, { retryAt: clock.now() + retryInMs }),
    });
  }

  private async sync(listener: Listener, options: SyncOptions): Promise<SyncReport> {
    const { annals, connections, device, clock } = this.around;
    // An idle poll should not make the status bar blink.
    if (options.depth !== "poll") this.note(listener, { progress: "starting" });
    let toldAt = -Infinity;
    try {
      const report = await annals.sync(connections.to(listener.source), {
        ...options,
        separate: this.forewarned.has(listener.source.name),
        signal: listener.stop.signal,
        onProgress: (progress) => {
          if (Math.abs(clock.now() - toldAt) < progressEveryMs) return;
          if (!listener.status.progress && progress.total <= 20) return;
          toldAt = clock.now();
          this.note(listener, { progress });
        },
      });
      if (!report.cancelled) this.forewarned.delete(report.source);
      const syncedAt = report.cancelled ? listener.status.syncedAt : clock.now();
      device.set(`synced:${report.source}`, syncedAt?.toString());
      this.note(listener, { report, syncedAt, progress: undefined, failure: undefined });
      return report;
    } catch (error) {
      const { name } = listener.source;
      if (this.isStopped(name)) throw new Error(stoppedMessage(name), { cause: error });
      const unfamiliar = error instanceof UnfamiliarSourceError;
      const isGuest =
        !unfamiliar && !listener.status.syncedAt && device.get(`approved:${name}`) === byNotes;
      const failure = { message: messageOf(error), unfamiliar, isGuest };
      this.note(listener, { failure, progress: undefined });
      throw error;
    }
  }

  private note(listener: Listener, change: Partial<SourceStatus>): void {
    listener.status = { ...listener.status, ...change };
    if (!listener.stop.signal.aborted) this.changed.announce();
  }
}

function stoppedMessage(name: string): string {
  return `The sync of ${name} is stopped. "Sync now" resumes it.`;
}
