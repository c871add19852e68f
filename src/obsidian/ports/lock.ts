import { FileSystemAdapter, Platform, type DataAdapter } from "obsidian";
import type { SharedVault } from "../../node/shared-vault";

/** The command's locks and its check for links. A phone has neither a command nor links. */
export class DiskGuards {
  private loading: Promise<SharedVault | undefined> | undefined;

  constructor(
    private readonly adapter: DataAdapter,
    private readonly unloaded: AbortSignal,
  ) {}

  readonly exclusively: SharedVault["exclusively"] = async (work, signal = this.unloaded) => {
    const disk = await this.disk();
    return disk ? disk.exclusively(work, signal) : work();
  };

  async assertInside(path: string): Promise<void> {
    (await this.disk())?.assertInside(path);
  }

  async changing(path: string, work: () => Promise<void>): Promise<void> {
    const disk = await this.disk();
    return disk ? disk.changing(path, work) : work();
  }

  private disk(): Promise<SharedVault | undefined> {
    // Where Node cannot see the vault, the app's own writes still work.
    return (this.loading ??= this.load().catch(() => undefined));
  }

  private async load(): Promise<SharedVault | undefined> {
    const { adapter } = this;
    if (!Platform.isDesktopApp || !(adapter instanceof FileSystemAdapter)) return undefined;
    const { sharedVault } = await import("../../node/shared-vault");
    return sharedVault(adapter.getBasePath());
  }
}
