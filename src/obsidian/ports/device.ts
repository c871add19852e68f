import type { App } from "obsidian";
import { Announcer } from "../../values/announcer";
import type { DeviceMemory } from "../../vault/ports";

/** What holds for this vault on this device alone. Unlike data.json, it is never synced or shared. */
export class Device implements DeviceMemory {
  readonly changed = new Announcer();
  /** Values that a full local storage refused. They last until the plugin unloads. */
  private readonly unsaved = new Map<string, string | undefined>();

  constructor(private readonly app: Pick<App, "loadLocalStorage" | "saveLocalStorage">) {}

  get(key: string): string | undefined {
    if (this.unsaved.has(key)) return this.unsaved.get(key);
    const value: unknown = this.app.loadLocalStorage(`task-annals:${key}`);
    return typeof value === "string" ? value : undefined;
  }

  /** An undefined or empty value removes its key. */
  set(key: string, value: string | undefined): void {
    const kept = value === "" ? undefined : value;
    try {
      this.app.saveLocalStorage(`task-annals:${key}`, kept ?? null);
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, kept);
    }
    this.changed.announce();
  }

  /** This device reads the notes, and never asks a source. */
  get browseOnly(): boolean {
    return this.get("browse-only") !== undefined;
  }

  set browseOnly(on: boolean) {
    this.set("browse-only", on ? "yes" : undefined);
  }

  /** The real paths outside the vault that this device's user lets us write to, through a link. */
  get linkedFolders(): string[] {
    // No path can hold this separator.
    return this.get("linked-folders")?.split("\0") ?? [];
  }

  set linkedFolders(folders: string[]) {
    this.set("linked-folders", [...new Set(folders)].join("\0"));
  }

  /** Who writes here. A team shares its settings, so this is not among them. */
  get author(): string | undefined {
    return this.get("author");
  }

  set author(name: string | undefined) {
    this.set("author", name?.trim());
  }
}
