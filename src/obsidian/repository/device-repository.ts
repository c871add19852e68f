import { FileSystemAdapter, Platform, type DataAdapter } from "obsidian";
import { isAbsolute, type Repository } from "../../reviews/evidence/repository";
import { Announcer } from "../../values/announcer";
import type { Device } from "../ports/device";

/**
 * The code that findings and audits cite. Its path is kept on the device: it differs from one
 * computer to the next, and a shared vault must not decide which folders are read.
 */
export class DeviceRepository {
  readonly changed = new Announcer();

  constructor(
    private readonly device: Device,
    private readonly adapter: DataAdapter,
  ) {}

  /** Where the vault lies on this computer. Undefined on a phone, which cannot read a repository. */
  get vaultFolder(): string | undefined {
    const { adapter } = this;
    const isOnDisk = Platform.isDesktopApp && adapter instanceof FileSystemAdapter;
    return isOnDisk ? adapter.getBasePath() : undefined;
  }

  /** As typed. Undefined on a phone, and until one is set. */
  get path(): string | undefined {
    return this.vaultFolder === undefined ? undefined : this.device.get("repository");
  }

  set path(typed: string | undefined) {
    // A file manager's "Copy as path" adds the quotes.
    const path = typed?.trim().replace(/^(["'])(.*)\1$/, "$2");
    if (path === (this.path ?? "")) return;
    this.device.set("repository", path);
    this.changed.announce();
  }

  /** Undefined when there is no path. Rejects when the path is no folder. */
  async open(): Promise<Repository | undefined> {
    const { path, vaultFolder } = this;
    if (path === undefined || vaultFolder === undefined) return undefined;
    const { openRepository } = await import("../../node/repository");
    return openRepository(isAbsolute(path) || path === "~" ? path : `${vaultFolder}/${path}`);
  }

  /** For work that cannot be done without the code: rejects with what to do about it. */
  async require(): Promise<Repository> {
    const repository = await this.open();
    if (repository) return repository;
    throw new Error(
      this.vaultFolder === undefined
        ? "Code can be read only in the desktop app."
        : "No repository is set on this device. Name its folder in the settings of Task Annals.",
    );
  }
}
