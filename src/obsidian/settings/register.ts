import type { Setting } from "obsidian";
import { folderSchema } from "../../sync/settings";
import { deviceZone } from "../../tasks/time";
import { count } from "../../wording/phrases";
import type { Context } from "../context";
import { suggestPaths } from "../path-suggest";
import { registerHandOver } from "./hand-over";
import { addCheckedField, addRowButton } from "./rows";
import type { SettingsSection } from "./tab";

export function registerSettings(context: Context): void {
  const { registry, settingsTab } = context;
  settingsTab.addSection(vaultSection(context));
  settingsTab.addSection(deviceSection(context));
  registry.addSettingTab(settingsTab);
  void context.ready.then(() => settingsTab.update());
  registerHandOver(context);
}

function vaultSection(context: Context): SettingsSection {
  const { settings } = context;
  return {
    definitions: () => [
      {
        type: "group",
        heading: "Notes",
        visible: !settings.problem,
        items: [
          {
            name: "Folder",
            desc: "New notes go here, by project. Existing notes stay where they are.",
            render: (row) => renderFolder(row, context),
          },
          {
            name: "Time zone",
            desc: "Where this vault's days, weeks and months begin, on every device: in views, pages and exports.",
            control: {
              type: "dropdown",
              key: "timeZone",
              options: zoneOptions(context.annals.zone),
            },
          },
          {
            name: "Check for finished work",
            desc: "While Obsidian is open. The first check catches up on all that it missed.",
            control: {
              type: "dropdown",
              key: "interval",
              options: intervalOptions(settings.current.intervalSeconds),
            },
          },
        ],
      },
    ],
    values: {
      timeZone: {
        get: () => context.annals.zone,
        set: (zone) => settings.update((all) => ({ ...all, timeZone: String(zone) })),
      },
      interval: {
        get: () => String(settings.current.intervalSeconds),
        set: (value) => settings.update((all) => ({ ...all, intervalSeconds: Number(value) })),
      },
    },
  };
}

function zoneOptions(current: string): Record<string, string> {
  const zones = ["UTC", deviceZone(), current, ...Intl.supportedValuesOf("timeZone")];
  return Object.fromEntries(zones.map((zone) => [zone, zone.replaceAll("_", " ")]));
}

function intervalOptions(current: number): Record<string, string> {
  const label = (seconds: number): string =>
    seconds % 60 === 0 ? count(seconds / 60, "minute") : count(seconds, "second");
  return Object.fromEntries(
    [10, 30, 60, 300, 900, current].map((seconds) => [
      seconds,
      `Every ${label(seconds).replace(/^1 /, "")}`,
    ]),
  );
}

function renderFolder(row: Setting, { app, settings, attempt }: Context): () => void {
  return addCheckedField(row, {
    label: "Folder",
    value: settings.current.folder,
    suggest: (field) => suggestPaths(app, field, "folders"),
    problemWith: (typed) => folderSchema.safeParse(typed).error?.issues[0]?.message,
    save(typed) {
      const folder = folderSchema.safeParse(typed).data;
      if (folder !== undefined) attempt(() => settings.update((all) => ({ ...all, folder })));
    },
  });
}

function deviceSection({ device, listeners, settingsTab }: Context): SettingsSection {
  let listed = String(device.linkedFolders);
  device.changed.listen(() => {
    if (listed === String(device.linkedFolders)) return;
    listed = String(device.linkedFolders);
    settingsTab.update();
  });
  const disallow = (folder: string): void => {
    device.linkedFolders = device.linkedFolders.filter((other) => other !== folder);
  };
  return {
    definitions: () => [
      {
        type: "group",
        heading: "This device",
        items: [
          {
            name: "Your name",
            desc: "Recorded as the author of what you write.",
            control: { type: "text", key: "author" },
          },
          {
            name: "Browse only",
            desc: "Never sync on this device. You can still read notes and write narratives.",
            control: { type: "toggle", key: "browseOnly" },
          },
          ...device.linkedFolders.map((folder) => ({
            name: folder,
            desc: "Outside the vault. You allowed the plugin to write there, through a link.",
            render: (row: Setting) => addRowButton(row, "Take back", () => disallow(folder)),
          })),
        ],
      },
    ],
    values: {
      author: {
        get: () => device.author ?? "",
        set: (name) => void (device.author = String(name)),
      },
      browseOnly: {
        get: () => device.browseOnly,
        set: (on) => listeners.setBrowseOnly(on === true),
      },
    },
  };
}
