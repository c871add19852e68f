import type { App, OpenViewState, PaneType } from "obsidian";

/** By its file, as `openLinkText` would make an empty note in place of one that is gone. */
export async function openNote(
  app: App,
  path: string,
  pane?: PaneType | boolean,
  state?: OpenViewState,
): Promise<void> {
  const file = app.vault.getFileByPath(path);
  if (!file) throw new Error(`"${path}" has been moved or deleted.`);
  await app.workspace.getLeaf(pane).openFile(file, state);
}
