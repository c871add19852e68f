import { curationQueue } from "../../oversight/queue";
import type { TaskNote } from "../../sync/catalog/catalog";
import type { Context } from "../context";
import { narrativeFormFor } from "../narrative/narrative-form";
import { renderingIn } from "../narrative/rendering";
import { addToFileMenu, taskNoteIn } from "../notes/note-command";
import type { EarlyRegistry } from "../startup/early-registry";
import { deskView } from "../startup/names";
import { watchAlerts, type WatchedAlerts } from "./alerts";
import { AlertsPanel } from "./alerts-panel";
import { AutomaticDrafts } from "./automatic-drafts";
import { DeskView, type Desk, type TabId } from "./desk-view";
import { OpenWork } from "./open-work";
import { QueuePanel } from "./queue-panel";
import { reflectionActions, writeReflection, type Subject } from "./reflections";
import { ReflectionsPanel } from "./reflections-panel";
import { searchActions } from "./search";
import { SearchPanel } from "./search-panel";
import { deskSettings } from "./settings";
import { scheduleSweeps, type Sweeps } from "./sweeps";
import { SweepsPanel } from "./sweeps-panel";
import { TriagePanel } from "./triage-panel";

export function registerDesk(context: Context, early: EarlyRegistry): void {
  const { app, registry, attempt } = context;
  const open = (tab?: TabId): void => attempt(() => openDesk(context, tab));
  const sweeps = scheduleSweeps(context);
  const openWork = new OpenWork(context);
  const alerts = watchAlerts(context, {
    show: () => open("alerts"),
    onFresh: sweeps.afterAlert,
    onReading: (source, reading) => openWork.readings.set(source, reading),
  });
  context.settingsTab.addSection(deskSettings(context, new AutomaticDrafts(context)));
  early.views.set(
    deskView,
    (leaf) => new DeskView(leaf, deskOf(context, { alerts, sweeps, openWork })),
  );
  registry.addRibbonIcon(deskView.icon, "Open the auditor's desk", () => open());

  const add = (id: string, name: string, callback: () => void): void =>
    void registry.addCommand({ id, name, callback });
  add("open-desk", "Open the auditor's desk", () => open("queue"));
  add("show-alerts", "Show alerts", () => open("alerts"));
  add("search-history", "Search the history", () => open("search"));
  add("sweep-now", "Sweep now", () =>
    attempt(async () => {
      const { message, path } = await sweeps.sweep();
      if (path) await openDesk(context, "sweeps");
      return message;
    }),
  );
  const reflect = { id: "write-reflection", name: "Write reflection", icon: "notebook-pen" };
  add(reflect.id, reflect.name, () =>
    attempt(async () =>
      writeReflection(context, openWork, {
        note: await taskNoteIn(context, app.workspace.getActiveFile()),
      }),
    ),
  );
  addToFileMenu(context, {
    ...reflect,
    run: (note) => writeReflection(context, openWork, { note }),
  });
}

async function openDesk({ app: { workspace } }: Context, tab?: TabId): Promise<void> {
  const [open] = workspace.getLeavesOfType(deskView.type);
  const leaf = open ?? workspace.getLeaf("tab");
  if (!open) await leaf.setViewState({ type: deskView.type, state: { tab }, active: true });
  await workspace.revealLeaf(leaf);
  workspace.setActiveLeaf(leaf, { focus: true });
  if (leaf.view instanceof DeskView) await leaf.view.goTo(tab);
}

function deskOf(
  context: Context,
  { alerts, sweeps, openWork }: { alerts: WatchedAlerts; sweeps: Sweeps; openWork: OpenWork },
): Desk {
  const rendering = renderingIn(context);
  const notes = (): Promise<TaskNote[]> => context.ready.then(() => context.annals.notes());
  const withOpenWork = (all: readonly TaskNote[]): TaskNote[] => openWork.besides(all);
  const reflect = (note?: TaskNote, alert?: Subject["alert"]): void =>
    writeReflection(context, openWork, { note, alert });
  return {
    notes,
    onChange(listener) {
      const stops = [alerts, context.settings].map(({ changed }) => changed.listen(listener));
      return () => stops.forEach((stop) => stop());
    },
    tabs: {
      queue: {
        title: "Queue",
        count: (all) => curationQueue(all).length,
        create: (el) =>
          new QueuePanel(el, {
            rendering,
            notes,
            reflect,
            formFor: (root) => narrativeFormFor(context, root),
          }),
      },
      alerts: {
        title: "Alerts",
        count: () => alerts.list().length,
        create: (el) =>
          new AlertsPanel(el, {
            ...alerts,
            rendering,
            withOpenWork,
            reflect,
          }),
      },
      triage: {
        title: "Triage",
        create: (el) =>
          new TriagePanel(el, {
            rendering,
            reflect,
            withOpenWork,
            now: () => context.ports.clock.now(),
          }),
      },
      sweeps: { title: "Sweeps", create: (el) => new SweepsPanel(el, { ...sweeps, rendering }) },
      search: {
        title: "Search",
        create: (el) => new SearchPanel(el, { ...searchActions(context), rendering }),
      },
      reflections: {
        title: "Reflections",
        create: (el) =>
          new ReflectionsPanel(el, {
            ...reflectionActions(context),
            rendering,
            write: () => reflect(),
          }),
      },
    },
  };
}
