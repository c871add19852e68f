import type { SettingDefinition, SettingDefinitionItem } from "obsidian";
import { knownKind, sourceKinds } from "../../sources/kinds";
import type { SourceSettings } from "../../sync/settings";
import type { Context } from "../context";
import { addRowButton } from "../settings/rows";
import { StatusLine } from "../status-line";
import {
  chooseSelection,
  editSource,
  firstSteps,
  recoverPruned,
  removeSource,
  welcome,
} from "./set-up";
import { offersOf } from "./welcome-dialog";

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
      addRowButton(row, "Check again", () => attempt(() => settings.load()));
      addRowButton(
        row,
        "Start afresh",
        () => attempt(setAside),
        (button) => button.setDestructive(),
      );
    },
  };
}

function sourcesGroup(context: Context): SettingDefinitionItem {
  const { sources } = context.settings.current;
  const [sample, tracker] = offersOf(firstSteps(context));
  const rows = sources.map((source) => sourceRow(context, source));
  const another = { name: "Another tracker", render: tracker.render };
  const own: SettingDefinition = {
    name: "Tasks in this vault",
    desc: "Check boxes, Kanban boards and TaskNotes.",
    render: (row) => addRowButton(row, "Look for tasks", () => welcome(context)),
  };
  const items = rows.length > 0 ? [...rows, own, another] : [own, sample, tracker];
  return { type: "group", heading: "Sources", items };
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
          result.say(await connections.check(source, connections.grantsFor(source)), "good");
        });
      if (!knownKind(source.kind)?.isInVault) addRowButton(row, "Test connection", test);
      addRowButton(row, "What to sync", () => chooseSelection(context, source));
      const hasFiles = sourceKinds.some((kind) => kind.id === source.kind && "files" in kind);
      if (hasFiles && source.git !== false && context.repository.vaultFolder !== undefined)
        addRowButton(row, "Recover", () => recoverPruned(context, source));
      addRowButton(row, "Edit", () => editSource(context, source));
      addRowButton(row, "Remove", () => removeSource(context, source));
      // The app uses the row again, and empties only its controls.
      return () => result.el.remove();
    },
  };
}

function describeSource({ kind, where, project, since, all, lone }: SourceSettings): string {
  return [
    knownKind(kind)?.label ?? kind,
    where !== "." && where,
    lone && (lone === true ? "lone boxes too" : `lone boxes of ${lone.join(", ")}`),
    project && `project ${project}`,
    since && `since ${since}`,
    all && "open work too",
  ]
    .filter(Boolean)
    .join(" · ");
}
