import * as z from "zod/mini";
import { alertsOf } from "../../app/alerts";
import { triage } from "../../app/desk";
import { allWork } from "../../app/open-work";
import { pendingRoots } from "../../history/queue";
import type { TaskNote } from "../../vault/catalog";
import type { Context } from "../context";
import { draftOn } from "../drafts";
import { dismissAll, narrativeFormFor, unsavedNarrative } from "../narrative/narrative-form";
import { renderingIn } from "../narrative/rendering";
import { addToMenus, taskNoteIn } from "../notes/note-command";
import { askForOutcome } from "../notes/outcome-dialog";
import type { EarlyRegistry } from "../startup/early-registry";
import { deskView } from "../startup/names";
import { announceAlerts } from "./alerts";
import { AlertsPanel } from "./alerts-panel";
import { DeskView, type Desk, type TabId } from "./desk-view";
import { queueFilterSchema } from "./queue-filters";
import { QueuePanel } from "./queue-panel";
import { reflectionActions, writeReflection, type Subject } from "./reflections";
import { ReflectionsPanel } from "./reflections-panel";
import { searchActions } from "./search";
import { SearchPanel } from "./search-panel";
import { deskSettings } from "./settings";
import { sweepActions, type Sweeps } from "./sweeps";
import { SweepsPanel } from "./sweeps-panel";
import { TriagePanel } from "./triage-panel";
import { startUpkeep } from "./upkeep";

export function registerDesk(context: Context, early: EarlyRegistry): void {
  const { app, registry, attempt } = context;
  const open = (tab?: TabId): void => attempt(() => openDesk(context, tab));
  const sweeps = sweepActions(context);
  announceAlerts(context, () => open("alerts"));
  context.settingsTab.addSection(deskSettings(context, startUpkeep(context)));
  early.views.set(deskView, (leaf) => new DeskView(leaf, deskOf(context, sweeps)));
  early.openers.set(deskView, () => open());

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
      writeReflection(context, {
        note: await taskNoteIn(context, app.workspace.getActiveFile()),
      }),
    ),
  );
  addToMenus(context, {
    ...reflect,
    run: (note) => writeReflection(context, { note }),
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

function deskOf(context: Context, sweeps: Sweeps): Desk {
  const { annals, device, settings, vault } = context;
  const alerts = alertsOf(annals);
  const rendering = renderingIn(context);
  const notes = (): Promise<TaskNote[]> => context.ready.then(() => annals.notes());
  const reflect = (note?: TaskNote, alert?: Subject["alert"]): void =>
    writeReflection(context, { note, alert });
  return {
    notes,
    onChange(listener) {
      const stops = [vault, alerts, settings].map(({ changed }) => changed.listen(listener));
      return () => stops.forEach((stop) => stop());
    },
    tabs: {
      queue: {
        title: "Queue",
        count: async () => pendingRoots(await annals.model()).length,
        create: (el) =>
          new QueuePanel(el, {
            rendering,
            model: () => annals.model(),
            stop: draftOn(
              device,
              "queue",
              z.object({ key: z.optional(z.string()), filter: queueFilterSchema }),
            ),
            isUnsaved: ({ source, id }) =>
              Boolean(unsavedNarrative(device, `${source}/${id}`).load()?.trim()),
            settle: (root) => context.attempt(() => askForOutcome(context, root)),
            dismiss: (roots) => dismissAll(context, roots),
            reflect,
            formFor: (root) => narrativeFormFor(context, root),
          }),
      },
      alerts: {
        title: "Alerts",
        count: () => alerts.list().length,
        create: (el) =>
          new AlertsPanel(el, {
            list: () => alerts.list(),
            problems: () =>
              device.browseOnly
                ? ["This device only browses, so it notices no alerts."]
                : alerts.problems(),
            setDismissed: (some, isDismissed) => alerts.setDismissed(some, isDismissed),
            allWork: () => allWork(annals),
            rendering,
            reflect,
          }),
      },
      triage: {
        title: "Triage",
        create: (el) =>
          new TriagePanel(el, {
            rendering,
            reflect,
            triage: () => triage(annals),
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
