import type { DataAdapter } from "obsidian";
import type { SharedVault } from "../../node/shared-vault";
import { isOnDisk } from "./desktop";

/** The command's locks and its check for links. A phone has neither a command nor links. */
export class DiskGuards {
  private loading: Promise<SharedVault | undefined> | undefined;

  constructor(
    private readonly adapter: DataAdapter,
    private readonly unloaded: AbortSignal,
    private readonly linkedFolders?: () => string[],
  ) {}

  readonly exclusively: SharedVault["exclusively"] = async (work, signal = this.unloaded) => {
    const disk = await this.disk();
    return disk ? disk.exclusively(work, signal) : work();
  };

  async assertInside(path: string): Promise<void> {
    (await this.disk())?.assertInside(path);
  }

  async unallowedFolderOf(path: string): Promise<string | undefined> {
    return (await this.disk())?.unallowedFolderOf(path);
  }

  async changing(path: string, work: () => Promise<void>): Promise<void> {
    const disk = await this.disk();
    return disk ? disk.changing(path, work) : work();
  }

  private disk(): Promise<SharedVault | undefined> {
    return (this.loading ??= this.load());
  }

  private async load(): Promise<SharedVault | undefined> {
    const { adapter } = this;
    if (!isOnDisk(adapter)) return undefined;
    const { sharedVault } = await import("../../node/shared-vault");
    try {
      return sharedVault(adapter.getBasePath(), this.linkedFolders);
    } catch (error) {
      // Where Node cannot resolve the vault's folder, the app's own writes still work.
      if ((error as NodeJS.ErrnoException).syscall) return undefined;
      throw error;
    }
  }
}
