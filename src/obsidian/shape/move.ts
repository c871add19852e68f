import type { App } from "obsidian";
import type { ReshapeRequest } from "../../app/reshape";
import { Turns } from "../../pacing/turns";
import { DiskGuards } from "../ports/lock";

/**
 * Moves a note and leaves its links to the caller. The app's own way would ask about links for each
 * note, and could not finish after an interruption.
 */
export function noteMover(
  { vault, fileManager }: App,
  unloaded: AbortSignal,
): ReshapeRequest["move"] {
  const guards = new DiskGuards(vault.adapter, unloaded);
  // Or one move could remove the folder that another has just made.
  const turns = new Turns();
  return (from, to) =>
    turns.take(async () => {
      const file = vault.getFileByPath(from);
      if (!file) throw new Error(`"${from}" has been moved or deleted. Try again.`);
      await guards.assertInside(to);
      const target = to.slice(0, Math.max(0, to.lastIndexOf("/")));
      if (target && !(await vault.adapter.exists(target))) await vault.createFolder(target);
      let folder = file.parent;
      await guards.changing(from, () => vault.rename(file, to));
      while (folder?.parent && folder.children.length === 0) {
        // The app does not list hidden files.
        const { files, folders } = await vault.adapter.list(folder.path);
        if (files.length + folders.length > 0) return;
        const { parent } = folder;
        await fileManager.trashFile(folder);
        folder = parent;
      }
    });
}
