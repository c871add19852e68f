import type { DataAdapter } from "obsidian";
import type { Git } from "../../git/port";
import type { WitnessPorts } from "../../git/witness";
import { isAbsolute, type Repository } from "../../reviews/evidence/repository";
import { Announcer } from "../../values/announcer";
import { isOnDisk } from "../ports/desktop";
import type { Device } from "../ports/device";

/**
 * The code that tasks change, and that findings and audits cite. Its path is kept on the device: it differs from one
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
    return isOnDisk(adapter) ? adapter.getBasePath() : undefined;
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
    const { path } = this;
    if (path === undefined) return undefined;
    const { openRepository } = await import("../../node/repository");
    return openRepository(this.onDisk(path));
  }

  /** Undefined when there is no path. Rejects when git cannot read it. */
  async git(): Promise<Git | undefined> {
    const { path } = this;
    return path ? (await import("../../node/open-history")).gitAt(this.onDisk(path)) : undefined;
  }

  /** The repository of a tracker whose files lie in `folder`. A phone has none, and misses none. */
  async historyOf(folder: string | undefined, notes: string): ReturnType<WitnessPorts["open"]> {
    const { path, vaultFolder } = this;
    if (vaultFolder === undefined || (folder ?? path) === undefined) return undefined;
    const { openHistory } = await import("../../node/open-history");
    const choice = { otherwise: path && this.onDisk(path), notes: this.onDisk(notes) };
    return openHistory(choice, folder && this.onDisk(folder));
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

  private onDisk(path: string): string {
    return isAbsolute(path) || path === "~" ? path : `${this.vaultFolder ?? ""}/${path}`;
  }
}
