import { TFolder, type App, type TAbstractFile, type TFile } from "obsidian";
import type { Clock } from "../../pacing/clock";
import { Announcer } from "../../values/announcer";
import type { VaultChanges, VaultFile } from "../../vault/ports";
import { mayBeOurs } from "./metadata";

/** So many unknown files are quicker to read than to wait for. */
const fewFiles = 500;
const cachePatienceMs = 10_000;
/** Looking up so many files in the app's cache takes a few milliseconds. */
const filesInOneTask = 4000;

const none = {};

export interface ListingSurroundings {
  /** The folder for new notes, whose files are always read. */
  folder: () => string;
  clock: Clock;
  signal: AbortSignal;
}

/** `indexed` follows a write, once the app's cache has it. */
export interface VaultEvent {
  kind: "written" | "indexed" | "renamed" | "deleted";
  file: TAbstractFile;
  /** Its path before the event. */
  from: string;
}

/** Which notes the vault has and which have changed, from what the app holds in memory. */
export class Listing {
  /** The plugin's one source of the vault's events. */
  readonly changed = new Announcer<[VaultEvent]>();
  private warming: Promise<void> | undefined;
  /** Paths that events have named since the last `changes`. Undefined when those do not tell all. */
  private touched: Set<string> | undefined;
  private folderThen = "";

  constructor(
    private readonly app: Pick<App, "vault" | "metadataCache">,
    private readonly around: ListingSurroundings,
  ) {
    this.watch();
  }

  async all(): Promise<VaultFile[]> {
    await (this.warming ??= this.letCacheWarm());
    this.refuseAfterUnload();
    return this.inSlices(this.app.vault.getMarkdownFiles(), (files) => this.described(files));
  }

  async changes(): Promise<VaultChanges | undefined> {
    this.refuseAfterUnload();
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
    const on =
      (kind: VaultEvent["kind"]) =>
      (file: TAbstractFile, old?: unknown): void => {
        const from = kind === "renamed" ? String(old) : file.path;
        // The app does not promise an event for each file in a folder.
        if (file instanceof TFolder && kind !== "written") this.touched = undefined;
        const paths = file instanceof TFolder ? [] : [from, file.path];
        for (const path of paths) if (/\.md$/i.test(path)) this.touched?.add(path);
        this.changed.announce({ kind, file, from });
      };
    const refs = [
      vault.on("create", on("written")),
      vault.on("modify", on("written")),
      vault.on("delete", on("deleted")),
      vault.on("rename", on("renamed")),
    ];
    // It can change whether a file is unrelated.
    const indexed = metadataCache.on("changed", on("indexed"));
    this.around.signal.addEventListener("abort", () => {
      for (const ref of refs) vault.offref(ref);
      metadataCache.offref(indexed);
    });
  }

  private described(files: TFile[]): VaultFile[] {
    const { metadataCache } = this.app;
    const folder = `${this.around.folder()}/`;
    return files.map((file) => {
      const cache = metadataCache.getFileCache(file);
      return {
        path: file.path,
        stamp: `${file.stat.mtime}:${file.stat.size}`,
        unrelated: !file.path.startsWith(folder) && !mayBeOurs(cache),
        // Broken properties are there, but not known.
        properties:
          cache?.frontmatter ?? (cache && cache.sections?.[0]?.type !== "yaml" ? none : undefined),
        hasBoxes: cache
          ? (cache.listItems?.some(({ task }) => task !== undefined) ?? false)
          : undefined,
      };
    });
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
