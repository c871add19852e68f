import { ConfirmationModal } from "obsidian";
import { findOwnTasks, type OwnTasks } from "../../app/own-tasks";
import { knownKind, sourceKind, sourceKinds } from "../../sources/kinds";
import type { SourceSettings } from "../../sync/settings";
import { isRootNote } from "../../vault/noted";
import type { Context } from "../context";
import { draftOn } from "../drafts";
import { openNote } from "../notes/open-note";
import { PreviewDialog } from "../sync/preview-dialog";
import { describeSync } from "../sync/status";
import { SelectionDialog } from "./selection-dialog";
import { SourceDialog, sourceDraftSchema } from "./source-dialog";
import { WelcomeDialog, type FirstSteps } from "./welcome-dialog";

export function welcome(context: Context): void {
  const { app, ports, signal, settings } = context;
  const isNew = ({ source }: OwnTasks): boolean =>
    !settings.current.sources.some(
      ({ name, kind }) => name === source.name || kind === source.kind,
    );
  context.show(
    new WelcomeDialog(app, firstSteps(context), {
      find: async () => (await findOwnTasks(ports, signal)).filter(isNew),
      add: (source) => addReady(context, source),
    }),
  );
}

export function firstSteps(context: Context): FirstSteps {
  return { trySample: () => trySample(context), addSource: () => editSource(context) };
}

export function trySample(context: Context): void {
  addReady(context, { name: "sample", kind: "sample", where: "" });
}

/** For a source that needs no address. */
function addReady(context: Context, source: SourceSettings): void {
  context.attempt(async () => {
    await saveSource(context, source);
    chooseSelection(context, source);
  });
}

/** With no source given, adds one. */
export function editSource(context: Context, existing?: SourceSettings): void {
  const { app, annals, settings, connections, listeners, device, ports } = context;
  const others = settings.current.sources.filter(({ name }) => name !== existing?.name);
  const dialog = new SourceDialog(app, {
    existing,
    kinds: sourceKinds,
    takenNames: others.map(({ name }) => name),
    // An abandoned edit would come back looking like the saved source.
    draft: existing ? undefined : draftOn(device, "source:", sourceDraftSchema),
    canRun: connections.canRun,
    files: ports.files,
    grantsFor: (source) => connections.grantsFor(source),
    test: (source, grants) => connections.check(source, grants),
    async save(source, grants) {
      // Opening it refuses an address that cannot be right, before that is saved.
      sourceKind(source.kind).open({ where: source.where }, ports);
      const { name: was } = existing ?? source;
      if (was !== source.name) {
        await annals.renameSource(was, source.name);
        listeners.rename(was, source.name);
      }
      connections.grant(source, grants);
      await saveSource(context, source, was);
      if (existing) listeners.restart(source.name);
      if (!existing || !listeners.isApproved(source.name))
        context.attempt(() => chooseSelection(context, source));
    },
  });
  context.show(dialog);
}

/** Before a source's first sync, and whenever the user wants more or less of it. */
export function chooseSelection(context: Context, source: SourceSettings): void {
  const { app, annals, settings, connections, listeners } = context;
  const { name, all, since, project, lone } = source;
  const isFirst = !listeners.isApproved(name);
  const dialog = new SelectionDialog(app, {
    title: isFirst ? `Before the first sync of “${name}”` : `What to sync from “${name}”`,
    folder: settings.current.folder,
    selection: { all, since, project, lone },
    hasLoneBoxes: knownKind(source.kind)?.hasLoneBoxes === true,
    editSource: () => editSource(context, source),
    async preview(selection, signal) {
      listeners.refuseWhenBrowsing();
      return annals.sync({ ...connections.to(source), selection }, { dryRun: true, signal });
    },
    start(selection) {
      context.attempt(async () => {
        const report = await listeners.approve(name, selection);
        if (isFirst && !report.cancelled && report.counts.created > 0)
          await openRichestRoot(context, name);
        return describeSync(report);
      });
    },
  });
  context.show(dialog);
}

export function recoverPruned(context: Context, { name }: SourceSettings): void {
  const { app, listeners, attempt } = context;
  const dialog = new PreviewDialog(app, {
    title: "Recover pruned tasks",
    about: "Finished tasks that the tracker has dropped get a note from its earlier commits.",
    action: "Recover",
    sources: [name],
    preview: (_name, signal) => listeners.syncNow(name, { recover: true, dryRun: true, signal }),
    proceed: () => attempt(() => listeners.syncNow(name, { recover: true }).then(describeSync)),
    open: (path) => attempt(() => openNote(app, path)),
  });
  context.show(dialog);
}

export function removeSource(context: Context, source: SourceSettings): void {
  const { app, settings, connections, listeners } = context;
  const remove = async (): Promise<void> => {
    await settings.update((current) => ({
      ...current,
      sources: current.sources.filter(({ name }) => name !== source.name),
    }));
    listeners.withdraw(source.name);
    const isShared = settings.current.sources.some(({ where }) => where === source.where);
    if (!isShared) connections.grant(source, {});
  };
  const dialog = new ConfirmationModal(app)
    .setTitle(`Remove “${source.name}”?`)
    .setContent("Its notes stay in the vault, and are no longer updated.")
    .addButton((button) =>
      button
        .setButtonText("Remove")
        .setDestructive()
        .onClick(() => context.attempt(remove)),
    )
    .addCancelButton();
  context.show(dialog);
}

function saveSource(
  { settings }: Context,
  source: SourceSettings,
  was = source.name,
): Promise<void> {
  return settings.update((current) => {
    const sources = [...current.sources];
    const at = sources.findIndex(({ name }) => name === was);
    if (at < 0) sources.push({ ...source, awaitsStart: true });
    else sources[at] = { ...source, awaitsStart: sources[at]?.awaitsStart };
    return { ...current, sources };
  });
}

async function openRichestRoot({ app, annals, signal }: Context, source: string): Promise<void> {
  const [richest] = (await annals.notes())
    .filter(isRootNote)
    .filter((note) => note.source === source)
    .sort((a, b) => b.root.treeIds.length - a.root.treeIds.length);
  if (richest && !signal.aborted) await openNote(app, richest.path, "tab");
}
