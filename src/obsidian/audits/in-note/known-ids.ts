import { debounce } from "obsidian";
import type { Context } from "../../context";
import { taskIdsOf, type TaskIds } from "./task-ids";

/** Gives the ids of the vault's tasks and findings. None is looked for until an audit is shown. */
export function watchTaskIds(context: Context, onChange: () => void): () => TaskIds {
  const { app, annals, registry, vault, ready, signal } = context;
  let ids: TaskIds | undefined;
  let isStale = true;
  const load = async (): Promise<void> => {
    await ready;
    const notes = await annals.notes();
    if (signal.aborted) return;
    const hadNone = !ids?.size;
    ids = taskIdsOf(notes);
    if (!hadNone || ids.size > 0) onChange();
  };
  // Without them an audit only lacks some links, and the status bar says why notes cannot be read.
  const loadSoon = debounce(() => void load().catch(() => undefined), 100, true);
  registry.register(() => loadSoon.cancel());

  vault.changed.listen(({ kind, file }) => {
    const properties = app.metadataCache.getCache(file.path)?.frontmatter ?? {};
    isStale ||= kind === "indexed" ? "annals_id" in properties : kind !== "written";
  });
  return () => {
    if (isStale) loadSoon();
    isStale = false;
    return (ids ??= new Map());
  };
}
