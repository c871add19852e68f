import { Completions } from "../../history/timeline/completions";
import { Turns } from "../../pacing/turns";
import type { Context } from "../context";
import { describeRoots } from "./answers";
import { rootCompleted } from "./api";

/** Tells other plugins of each root that is newly completed. */
export function announceCompletions({
  app,
  vault,
  history,
  listeners,
  device,
  ports,
  signal,
}: Context): void {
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
    const snapshot = beginning.length > 0 ? await history.fresh({ reread: true }) : history.current;
    if (!snapshot || signal.aborted) return;
    for (const source of new Set([...beginning, ...snapshot.sources.keys()])) {
      if (synced.has(source) && !synced.get(source) && !completions.isWatching(source)) continue;
      const roots = completions.take(source, snapshot.entries, ports.clock.now());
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
  history.changed.listen(check);
  listeners.changed.listen(() => {
    if (unwatched().length > 0) check();
  });
}
