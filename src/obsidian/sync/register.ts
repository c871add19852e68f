import { Notice } from "obsidian";
import type { SyncReport } from "../../sync/report";
import type { SourceSettings } from "../../sync/settings";
import { count } from "../../wording/phrases";
import type { Context } from "../context";
import { openNote } from "../notes/open-note";
import { chooseSelection, editSource, welcome } from "../sources/set-up";
import { PreviewDialog } from "./preview-dialog";
import { describeSync, headlineOf } from "./status";
import { statusBarItem } from "./status-bar";
import { StatusDialog } from "./status-dialog";

export function registerSync(context: Context): void {
  const { registry, listeners, ports } = context;
  registry.addCommand({ id: "sync-now", name: "Sync now", callback: () => syncNow(context) });
  registry.addCommand({
    id: "stop-sync",
    name: "Stop syncing",
    checkCallback(checking) {
      if (checking) return listeners.isSyncing;
      listeners.stopSyncing();
      return true;
    },
  });
  registry.addCommand({
    id: "preview-sync",
    name: "Preview sync",
    callback: () => preview(context),
  });
  registry.addCommand({
    id: "sync-status",
    name: "Show sync status",
    callback: () => showStatus(context),
  });

  const show = statusBarItem(registry.addStatusBarItem(), () => showStatus(context));
  const redraw = (): void => show(headlineOf(listeners.status(), ports.clock.now()));
  listeners.changed.listen(redraw);
  redraw();
  tellOfRescues(context);
  void context.ready.then(() => listeners.start());
}

/** Runs `work` when there is something to sync, and otherwise says why not or offers to set it up. */
function withSources(context: Context, work: (sources: SourceSettings[]) => unknown): void {
  const { settings, listeners } = context;
  context.attempt(async () => {
    listeners.refuseWhenBrowsing();
    if (settings.problem) await settings.load();
    if (settings.problem) throw new Error(settings.problem);
    if (settings.current.sources.length === 0) welcome(context);
    else await work(settings.current.sources);
  });
}

function syncNow(context: Context): void {
  const { listeners, attempt } = context;
  withSources(context, (sources) => {
    for (const source of sources) {
      const { name } = source;
      if (!listeners.isApproved(name)) chooseSelection(context, source);
      else if (listeners.isStopped(name)) attempt(() => listeners.approve(name).then(describeSync));
      else attempt(() => listeners.syncNow(name).then(describeSync));
    }
  });
}

function preview(context: Context): void {
  const { app, listeners, attempt } = context;
  withSources(context, (sources) => {
    const dialog = new PreviewDialog(app, {
      title: "Sync preview",
      about: "What a sync would do now.",
      action: "Sync now",
      sources: sources.map(({ name }) => name),
      preview: (name, signal) => listeners.syncNow(name, { dryRun: true, signal }),
      proceed: () => syncNow(context),
      open: (path) => attempt(() => openNote(app, path)),
    });
    context.show(dialog);
  });
}

function sourceNamed({ settings }: Context, name: string): SourceSettings | undefined {
  return settings.current.sources.find((source) => source.name === name);
}

/** Where the status only waits for the user, goes straight to that step. */
function showStatus(context: Context): void {
  const { listeners } = context;
  const { starting, browseOnly, settingsProblem, sources } = listeners.status();
  const lone =
    sources.length === 1 && sources[0]?.awaitsApproval && sourceNamed(context, sources[0].name);
  if (!starting && !browseOnly && !settingsProblem && sources.length === 0) welcome(context);
  else if (lone) chooseSelection(context, lone);
  else openStatusDialog(context);
}

function openStatusDialog(context: Context): void {
  const { app, listeners, attempt } = context;
  const dialog = new StatusDialog(app, {
    status: () => listeners.status(),
    onChange: (redraw) => listeners.changed.listen(redraw),
    syncNow: () => syncNow(context),
    stop: () => listeners.stopSyncing(),
    open: (path) => attempt(() => openNote(app, path)),
    editSource: (name) => editSource(context, sourceNamed(context, name)),
    confirmSameSource: (name) =>
      attempt(async () => describeSync(await listeners.syncNow(name, { sameSource: true }))),
    setBrowseOnly: (on) => listeners.setBrowseOnly(on),
  });
  context.show(dialog);
}

/** The only notice that a poll can bring: someone whose words have moved must hear where to. */
function tellOfRescues({ listeners }: Context): void {
  const told = new WeakSet<SyncReport>();
  listeners.changed.listen(() => {
    for (const { report } of listeners.status().sources) {
      if (!report?.counts.rescued || told.has(report)) continue;
      told.add(report);
      const paths = report.items.flatMap((item) => (item.outcome === "rescued" ? [item.path] : []));
      const where = paths.length > 1 ? count(paths.length, "note") : `"${paths.join()}"`;
      new Notice(
        `Words typed in a generated part of ${where} are now under "Rescued text".`,
        12_000,
      );
    }
  });
}
