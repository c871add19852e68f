import { TFolder, type App, type TAbstractFile, type TFile } from "obsidian";
import type { Clock } from "../../pacing/clock";
import type { VaultChanges, VaultFile } from "../../sync/ports";
import { mayBeOurs } from "./metadata";

/** So many unknown files are quicker to read than to wait for. */
const fewFiles = 500;
const cachePatienceMs = 10_000;
/** Looking up so many files in the app's cache takes a few milliseconds. */
const filesInOneTask = 4000;

export interface ListingSurroundings {
  /** The folder for new notes, whose files are always read. */
  folder: () => string;
  clock: Clock;
  signal: AbortSignal;
}

/** Which notes the vault has and which have changed, from what the app holds in memory. */
export class Listing {
  private warming: Promise<void> | undefined;
  private isWatching = false;
  /** Paths that events have named since the last `changes`. Undefined when those do not tell all. */
  private touched: Set<string> | undefined;
  private folderThen = "";

  constructor(
    private readonly app: Pick<App, "vault" | "metadataCache">,
    private readonly around: ListingSurroundings,
  ) {}

  async all(): Promise<VaultFile[]> {
    await (this.warming ??= this.letCacheWarm());
    this.refuseAfterUnload();
    return this.inSlices(this.app.vault.getMarkdownFiles(), (files) => this.described(files));
  }

  async changes(): Promise<VaultChanges | undefined> {
    this.refuseAfterUnload();
    if (!this.isWatching) this.watch();
    const { touched, folderThen } = this;
    this.touched = new Set();
    this.folderThen = this.around.folder();
    if (!touched || folderThen !== this.folderThen) return undefined;
    const gone: string[] = [];
    const present: TFile[] = [];
    for (const path of touched) {
      const file = this.app.vault.getFileByPath(path);
      if (file?.extension === "md") present.push(file);
      else gone.push(path);
    }
    return { changed: await this.inSlices(present, (files) => this.described(files)), gone };
  }

  private watch(): void {
    const { vault, metadataCache } = this.app;
    const touch = (path: string): void => {
      if (/\.md$/i.test(path)) this.touched?.add(path);
    };
    const written = (file: TAbstractFile): void => {
      if (!(file instanceof TFolder)) touch(file.path);
    };
    const moved = (file: TAbstractFile, from = file.path): void => {
      // The app does not promise an event for each file in a folder.
      if (file instanceof TFolder) this.touched = undefined;
      touch(from);
      touch(file.path);
    };
    const refs = [
      vault.on("create", written),
      vault.on("modify", written),
      vault.on("delete", (file) => moved(file)),
      vault.on("rename", moved),
    ];
    // It comes later than the write, and can change whether a file is unrelated.
    const indexed = metadataCache.on("changed", written);
    this.isWatching = true;
    this.around.signal.addEventListener("abort", () => {
      for (const ref of refs) vault.offref(ref);
      metadataCache.offref(indexed);
    });
  }

  private described(files: TFile[]): VaultFile[] {
    const { metadataCache } = this.app;
    const folder = `${this.around.folder()}/`;
    return files.map((file) => ({
      path: file.path,
      stamp: `${file.stat.mtime}:${file.stat.size}`,
      unrelated: !file.path.startsWith(folder) && !mayBeOurs(metadataCache.getFileCache(file)),
    }));
  }

  /** While the app is indexing a large vault, its cache will soon spare us reading every file. */
  private async letCacheWarm(): Promise<void> {
    const { vault, metadataCache } = this.app;
    const { clock, signal } = this.around;
    let unknown = vault.getMarkdownFiles();
    for (let stalledMs = 0; stalledMs < cachePatienceMs && !signal.aborted;) {
      const before = unknown.length;
      unknown = await this.inSlices(unknown, (files) =>
        files.filter((file) => !metadataCache.getFileCache(file)),
      );
      if (unknown.length <= fewFiles) return;
      stalledMs = unknown.length < before ? 0 : stalledMs + 500;
      await clock.sleep(500, signal);
    }
  }

  /** Gives way after the last of several slices too, as the caller will go through them all. */
  private async inSlices<T>(files: TFile[], convert: (slice: TFile[]) => T[]): Promise<T[]> {
    const converted: T[] = [];
    for (let from = 0; from < files.length; from += filesInOneTask) {
      converted.push(...convert(files.slice(from, from + filesInOneTask)));
      if (files.length > filesInOneTask) await this.around.clock.sleep(0);
    }
    return converted;
  }

  private refuseAfterUnload(): void {
    if (this.around.signal.aborted) throw new Error("Task Annals was turned off.");
  }
}
