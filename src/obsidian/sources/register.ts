import type { SettingDefinition, SettingDefinitionItem } from "obsidian";
import { sourceKinds } from "../../sources/kinds";
import type { SourceSettings } from "../../sync/settings";
import type { Context } from "../context";
import { StatusLine } from "../status-line";
import { chooseSelection, editSource, removeSource, trySample, welcome } from "./set-up";
import { sampleOffer } from "./welcome-dialog";

export function registerSources(context: Context): void {
  const { settings, settingsTab, device, enabledByUser } = context;
  settingsTab.addSection({
    definitions: () => [settings.problem ? problemRow(context) : sourcesGroup(context)],
  });

  // Redrawing on any other change would take the focus from the field being typed in.
  let shown = "";
  settings.changed.listen(() => {
    const now = JSON.stringify([settings.problem, settings.current.sources]);
    if (now !== shown) settingsTab.update();
    shown = now;
  });
  void context.ready.then(() => {
    shown = JSON.stringify([settings.problem, settings.current.sources]);
  });

  enabledByUser.listen(() => {
    void context.ready.then(() => {
      const isNew = !settings.problem && settings.current.sources.length === 0;
      if (isNew && !device.browseOnly) welcome(context);
    });
  });
}

function problemRow({ settings, attempt }: Context): SettingDefinition {
  const setAside = async (): Promise<string> =>
    `The old settings are kept in "${await settings.setAside()}".`;
  return {
    name: "The settings cannot be read, so nothing is synced",
    desc: `${settings.problem ?? ""} Correct the file and check again, or start afresh, which keeps a copy of it.`,
    render: (row) => {
      row.addButton((button) =>
        button.setButtonText("Check again").onClick(() => attempt(() => settings.load())),
      );
      row.addButton((button) =>
        button
          .setButtonText("Start afresh")
          .setDestructive()
          .onClick(() => attempt(setAside)),
      );
    },
  };
}

function sourcesGroup(context: Context): SettingDefinitionItem {
  const { sources } = context.settings.current;
  const isFirst = sources.length === 0;
  const add: SettingDefinition = {
    name: isFirst ? "Connect your tracker" : "Another tracker",
    desc: isFirst ? "You see how many notes will come before any is written." : "",
    render: (row) => {
      row.addButton((button) =>
        button.setButtonText("Add a source").onClick(() => editSource(context)),
      );
    },
  };
  const sample: SettingDefinition = {
    name: "See how it looks",
    desc: sampleOffer,
    visible: isFirst,
    render: (row) => {
      row.addButton((button) =>
        button
          .setButtonText("Try sample data")
          .setCta()
          .onClick(() => trySample(context)),
      );
    },
  };
  const rows = sources.map((source) => sourceRow(context, source));
  return { type: "group", heading: "Sources", items: [...rows, sample, add] };
}

function sourceRow(context: Context, source: SourceSettings): SettingDefinition {
  const { connections } = context;
  return {
    name: source.name,
    desc: describeSource(source),
    render: (row) => {
      row.setClass("annals-source-row");
      const result = new StatusLine(row.infoEl);
      const test = (): unknown =>
        result.report(async () => {
          result.say("Connecting…");
          result.say(await connections.check(source, connections.secretFor(source)), "good");
        });
      const actions = [
        ["Test connection", test],
        ["What to sync", () => chooseSelection(context, source)],
        ["Edit", () => editSource(context, source)],
        ["Remove", () => removeSource(context, source)],
      ] as const;
      for (const [label, action] of actions) {
        row.addButton((button) => button.setButtonText(label).onClick(action));
      }
    },
  };
}

function describeSource({ kind, where, project, since, all }: SourceSettings): string {
  return [
    sourceKinds.find(({ id }) => id === kind)?.label ?? kind,
    where,
    project && `project ${project}`,
    since && `since ${since}`,
    all && "open work too",
  ]
    .filter(Boolean)
    .join(" · ");
}
