import * as z from "zod/mini";
import { timeline } from "../../app/history";
import type { Selection } from "../../history/timeline/among";
import { taskKey } from "../../history/trace/steps";
import { deviceZone } from "../../tasks/time";
import type { Context } from "../context";
import { draftOn } from "../drafts";
import { Live } from "../live";
import { askForOutcome } from "../notes/outcome-dialog";
import { registerPreviews } from "../previews";
import { chooseSelection, editSource, trySample } from "../sources/set-up";
import type { EarlyRegistry } from "../startup/early-registry";
import { historyView } from "../startup/names";
import { HistoryPanel, type HistorySurroundings } from "./history-panel";
import { HistoryView } from "./history-view";
import { registerTrace, showTrace } from "./register-trace";

export function registerHistory(context: Context, early: EarlyRegistry): void {
  const { app, registry, annals, listeners, settings, device, attempt } = context;
  const history = new Live(context, () => timeline(annals));
  const lastState = draftOn(device, "history", z.record(z.string(), z.unknown()));
  const firstSteps = (): Record<string, () => void> => {
    const [source] = settings.current.sources;
    if (settings.problem || device.browseOnly) return {};
    return source
      ? { "Choose what to sync": () => chooseSelection(context, source) }
      : { "Add a source": () => editSource(context), "Try sample data": () => trySample(context) };
  };

  const around: HistorySurroundings = {
    history,
    onSync: (listener) => listeners.changed.listen(listener),
    zoneOffer: () =>
      settings.current.timeZone || settings.problem || deviceZone() === "UTC"
        ? undefined
        : () => attempt(() => settings.update((all) => ({ ...all, timeZone: deviceZone() }))),
    firstSteps,
    mark: (note) => attempt(() => askForOutcome(context, note)),
    trace: (note) => attempt(() => showTrace(context, taskKey(note))),
  };

  registerPreviews(context);
  early.views.set(
    historyView,
    (leaf) => new HistoryView(leaf, { ...around, remember: (state) => lastState.save(state) }),
  );
  early.fillBase = (base, el) => {
    const selection = (): Selection | undefined =>
      base.basePaths && { paths: base.basePaths, takesSubtasks: base.takesSubtasks };
    const panel = base.addChild(new HistoryPanel(app, el.createDiv(), around, { selection }));
    base.onBasePaths = () => panel.draw();
    panel.draw();
  };

  const open = async (): Promise<void> => {
    const [known] = app.workspace.getLeavesOfType(historyView.type);
    const leaf = known ?? app.workspace.getLeaf("tab");
    const state = lastState.load() ?? {};
    if (!known) await leaf.setViewState({ type: historyView.type, state, active: true });
    await app.workspace.revealLeaf(leaf);
  };
  const [name, icon] = ["Open history", historyView.icon];
  registry.addCommand({ id: "open-history", name, icon, callback: () => attempt(open) });
  early.openers.set(historyView, () => attempt(open));
  registerTrace(context, early);
}
