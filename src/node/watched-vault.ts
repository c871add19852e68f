import type { VaultChanges } from "../vault/ports";
import { FolderWatch } from "./folder-watch";
import { NodeVault, noteFile } from "./vault";

/** A vault on disk for a process that stays up, whose polls then need not list it. */
export class WatchedVault extends NodeVault {
  private readonly watch: FolderWatch | undefined;

  constructor(root: string) {
    super(root);
    // A watch would keep Windows from renaming folders, and macOS reports names in either case.
    this.watch = process.platform === "linux" ? new FolderWatch(root) : undefined;
  }

  async changes(): Promise<VaultChanges | undefined> {
    const touched = await this.watch?.take();
    if (!touched) return undefined;
    const changes: VaultChanges = { changed: [], gone: [] };
    for (const [path, status] of touched) {
      const file = status && noteFile(path, status);
      if (file) changes.changed.push(file);
      else changes.gone.push(path);
    }
    return changes;
  }

  close(): void {
    this.watch?.close();
  }
}
