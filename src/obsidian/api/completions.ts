import { TFolder } from "obsidian";
import { timeline } from "../../app/history";
import { Completions } from "../../history/timeline/completions";
import { type Timeline } from "../../history/timeline/timeline";
import { Turns } from "../../pacing/turns";
import type { Context } from "../context";
import { Live } from "../live";
import { mayBeOurs } from "../ports/metadata";
import { describeRoots } from "./answers";
import { rootCompleted } from "./api";

/** Tells other plugins of each root that is newly completed. */
export function announceCompletions(context: Context): void {
  const { app, annals, vault, listeners, device, ports, signal } = context;
  // It also keeps the History view ready to open.
  const live: Live<Timeline> = new Live(
    context,
    () => timeline(annals),
    ({ kind, file, from }) => {
      const known = live.current?.model.byPath.get(from);
      if (kind !== "indexed")
        return kind !== "written" && (known !== undefined || file instanceof TFolder);
      // Typing in a finished root's note completes nothing.
      if (known) return !known.root || known.facts?.state !== "completed";
      return mayBeOurs(app.metadataCache.getCache(from));
    },
  );
  const completions = new Completions(device);
  const turns = new Turns();
  const unwatched = (): string[] =>
    listeners
      .status()
      .sources.filter(({ name, syncedAt }) => syncedAt && !completions.isWatching(name))
      .map(({ name }) => name);

  const announce = async (): Promise<void> => {
    // Watching begins with notes that are read after the first sync has ended, so it has them all.
    const synced = new Map(listeners.status().sources.map((one) => [one.name, one.syncedAt]));
    const beginning = unwatched();
    const model = beginning.length > 0 ? await annals.model() : live.current?.model;
    // Making the model may have filled this task.
    await ports.clock.sleep(0);
    if (!model || signal.aborted) return;
    for (const source of new Set([...beginning, ...model.sources.keys()])) {
      if (synced.has(source) && !synced.get(source) && !completions.isWatching(source)) continue;
      const completed = model.finished.filter(({ note }) => note.facts.state === "completed");
      const roots = completions.take(source, completed, ports.clock.now());
      for (const root of await describeRoots({ app, vault }, roots)) {
        try {
          app.workspace.trigger(rootCompleted, root);
        } catch (error) {
          // Another plugin's fault must not cost the other roots their event.
          reportError(error);
        }
      }
    }
  };
  // When the notes cannot be read the history view says why, and the next reading catches up.
  const check = (): void => void turns.take(announce).catch(() => undefined);
  live.watch(check);
  listeners.changed.listen(() => {
    if (unwatched().length > 0) check();
  });
}
