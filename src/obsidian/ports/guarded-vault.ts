import type { App } from "obsidian";
import { refuseOversize, withinNoteSize } from "../../sync/note-size";
import type { DiskGuards } from "./lock";
import { ObsidianVault, type VaultSurroundings } from "./vault";

/** The app's vault under the command's rules: a note's size, no way out, and one writer for a file. */
export class GuardedVault extends ObsidianVault {
  private readonly sizeOf: (path: string) => number;

  constructor(
    app: App,
    around: VaultSurroundings,
    private readonly guards: DiskGuards,
  ) {
    super(app, around);
    this.sizeOf = (path) => app.vault.getFileByPath(path)?.stat.size ?? 0;
  }

  override async read(path: string): Promise<string> {
    refuseOversize(this.sizeOf(path));
    return super.read(path);
  }

  override async create(path: string, text: string): Promise<void> {
    await this.guards.assertInside(path);
    // An export is never read back.
    await super.create(path, path.endsWith(".md") ? withinNoteSize(text) : text);
  }

  override async update(path: string, change: (text: string) => string): Promise<void> {
    refuseOversize(this.sizeOf(path));
    await this.guards.changing(path, () =>
      super.update(path, (text) => withinNoteSize(change(text))),
    );
  }
}
