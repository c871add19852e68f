import { Notice, type App, type Modal, type Plugin } from "obsidian";
import { Annals } from "../app/annals";
import type { SourcePorts } from "../sources/source";
import { Announcer } from "../values/announcer";
import { messageOf } from "../wording/phrases";
import { dialogOpener } from "./dialogs";
import { windowClock } from "./ports/clock";
import { Database } from "./ports/database";
import { Device } from "./ports/device";
import { GuardedVault } from "./ports/guarded-vault";
import { obsidianHttp } from "./ports/http";
import { DiskGuards } from "./ports/lock";
import { noteFolders, programRunner, sourceFiles } from "./ports/source-files";
import { watchTyping } from "./ports/typing";
import type { ObsidianVault } from "./ports/vault";
import { DeviceRepository } from "./repository/device-repository";
import { SettingsStore } from "./settings/store";
import { SettingsTab } from "./settings/tab";
import { Connections } from "./sources/connections";
import { Listeners } from "./sync/listeners";

/** The plugin's means of adding to the app. All that is added goes away on unload. */
export type Registry = Pick<Plugin, Extract<keyof Plugin, `add${string}` | `register${string}`>>;

/** What a feature's `register` function works with. Views get data and callbacks instead. */
export interface Context {
  app: App;
  registry: Registry;
  annals: Annals;
  /** Its `update` goes through the editor when the note is open. */
  vault: ObsidianVault;
  guards: DiskGuards;
  ports: SourcePorts;
  settings: SettingsStore;
  settingsTab: SettingsTab;
  device: Device;
  /** The cited code on this device. */
  repository: DeviceRepository;
  connections: Connections;
  listeners: Listeners;
  enabledByUser: Announcer;
  /** Resolves once the layout is ready and the settings are read. Never, after an early unload. */
  ready: Promise<void>;
  /** Fires on unload. */
  signal: AbortSignal;
  /** Opens a dialog, and closes it on unload. */
  show: (dialog: Modal) => void;
  /** Does what the user asked for, once ready. A text it resolves to, or why it failed, becomes a notice. */
  attempt: (work: () => unknown) => void;
}

export function createContext(plugin: Plugin): Context {
  const { app } = plugin;
  const lifetime = new AbortController();
  const { signal } = lifetime;
  const clock = windowClock;
  const device = new Device(app);
  const database = new Database(device);
  plugin.register(() => {
    lifetime.abort();
    database.close();
  });

  const settings = new SettingsStore(app.vault, plugin.manifest);
  const settingsTab = new SettingsTab(app, plugin);
  const typing = watchTyping(plugin, clock);
  const folder = (): string => settings.current.folder;
  const guards = new DiskGuards(app.vault.adapter, signal, () => device.linkedFolders);
  const vault = new GuardedVault(app, { folder, typing, clock, signal }, guards);
  const repository = new DeviceRepository(device, app.vault.adapter);
  const annals: Annals = new Annals(
    {
      vault,
      clock,
      memory: device,
      index: (table) => database.table(table),
      exclusively: guards.exclusively,
      typistOf: (path) => (typing.hasTypedIn(path) ? device.author : undefined),
    },
    {
      settings: () => settings.current,
      sources: () =>
        (device.browseOnly ? [] : settings.current.sources)
          .filter(({ name }) => listeners.isApproved(name))
          .map((source) => ({ name: source.name, open: () => connections.to(source) })),
      repository: () => repository.git(),
      polls: true,
    },
  );
  const notes = noteFolders(app.vault, annals.catalog.reader);
  const ports = { http: obsidianHttp, files: sourceFiles(app.vault.adapter), notes, clock };
  const run = programRunner(app.vault.adapter);
  const connections = new Connections({ app, ports, run, settings, device, database, repository });
  const listeners = new Listeners({
    annals,
    connections,
    settings,
    device,
    typing,
    events: vault.changed,
    clock,
    signal,
  });

  const ready = new Promise<void>((resolve) => {
    app.workspace.onLayoutReady(() => {
      void settings.load().then(() => {
        if (!signal.aborted) resolve();
      });
    });
  });
  const attempt: Context["attempt"] = (work) => {
    void ready
      .then(work)
      .catch(messageOf)
      .then((answer) => {
        if (typeof answer === "string" && !signal.aborted) new Notice(answer, readingTime(answer));
      });
  };

  return {
    app,
    registry: plugin,
    annals,
    vault,
    guards,
    ports,
    settings,
    settingsTab,
    device,
    repository,
    connections,
    listeners,
    enabledByUser: new Announcer(),
    ready,
    signal,
    show: dialogOpener(signal),
    attempt,
  };
}

function readingTime(text: string): number {
  return 4000 + text.length * 50;
}
