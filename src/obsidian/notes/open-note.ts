import type { App, PaneType } from "obsidian";

export async function openNote(app: App, path: string, pane?: PaneType | boolean): Promise<void> {
  const file = app.vault.getFileByPath(path);
  if (!file) throw new Error(`"${path}" has been moved or deleted.`);
  await app.workspace.getLeaf(pane).openFile(file);
}
