import type * as z from "zod/mini";
import { forEachPaced } from "../pacing/paced";
import { forEachInSlices } from "../pacing/slices";
import { Turns } from "../pacing/turns";
import { messageOf } from "../wording/phrases";
import type { StoredTable, TableName, VaultFile } from "./ports";
import type { Follower, VaultReader } from "./reader";

export interface RefreshOptions {
  thorough?: boolean;
  /** After a stop, the next refresh goes on from there. */
  signal?: AbortSignal;
  onProgress?: (done: number, total: number) => void;
}

/**
 * What one extractor has made of the vault's files, a row for each. It reads nothing until it is
 * refreshed, and then only files whose stamp differs from their row's, which the index keeps.
 */
export abstract class Table<Row extends { stamp: string }> implements Follower {
  touched: Set<string> | undefined;
  /** Why each of some files could not be read. */
  readonly unreadable = new Map<string, string>();
  protected readonly rows = new Map<string, Row>();
  private readonly turns = new Turns();
  private unsaved = new Map<string, Row | undefined>();
  private readonly stored: StoredTable | undefined;
  private isLoaded = false;

  /**
   * Raise the `version` in a schema when its rows' meaning changes: older ones are read afresh.
   * A table with no name is not stored.
   */
  constructor(
    readonly reader: VaultReader,
    name?: TableName,
    private readonly schema?: z.ZodMiniType<Row>,
  ) {
    this.stored = name && reader.ports.index?.(name);
    reader.followers.push(this);
  }

  /** Lets the interface draw as it works. */
  refresh(options: RefreshOptions = {}): Promise<void> {
    return this.turns.take(async () => {
      await this.load();
      await this.reader.look(options.thorough === true || this.unreadable.size > 0);
      await this.reread(await this.dueFiles(), options);
      await this.reread(this.misjudged(), { signal: options.signal });
      await this.afterReading();
    });
  }

  async saveIndex(): Promise<void> {
    const changes = this.unsaved;
    this.unsaved = new Map();
    if (changes.size > 0) await this.stored?.save(changes);
  }

  /** A file that has a row of substance is wanted even when the app's cache, which lags, says otherwise. */
  protected abstract wants(file: VaultFile, known: Row | undefined): boolean;

  /** A slice of a string keeps the whole string in memory, so a row holds copies. */
  protected abstract extract(text: string, file: VaultFile, known: Row | undefined): Row;

  /** What to keep of a file that cannot be read, or may lie in a folder that cannot. */
  protected outOfSight?(known: Row, isListed: boolean): Row | undefined;

  /** Once all are read: a test for rows that rest on what other files no longer bear out. */
  protected doubting?(): (row: Row, path: string) => boolean;

  /** An answer need not wait for the index. */
  protected afterReading(): Promise<void> | void {
    void this.saveIndex();
  }

  private async reread(files: VaultFile[], { signal, onProgress }: RefreshOptions): Promise<void> {
    const { vault, clock } = this.reader.ports;
    let done = 0;
    await forEachPaced(files, { clock, signal }, async (file) => {
      const { path } = file;
      try {
        const text = await vault.read(path);
        this.put(path, this.extract(text, file, this.rows.get(path)));
      } catch (error) {
        this.unreadable.set(path, messageOf(error));
        const known = this.rows.get(path);
        if (known) this.put(path, this.outOfSight?.(known, true));
      }
      onProgress?.(++done, files.length);
    });
    if (signal?.aborted) this.touched = undefined;
  }

  /** Takes in a change, for the index too. */
  protected put(path: string, row: Row | undefined): void {
    this.set(path, row);
    this.unsaved.set(path, row);
  }

  protected set(path: string, row: Row | undefined): void {
    if (row) this.rows.set(path, row);
    else this.rows.delete(path);
  }

  private async load(): Promise<void> {
    if (this.isLoaded) return;
    this.isLoaded = true;
    // The index may hold on to what it gave, so a parsed copy would double the memory.
    const isRow = (value: unknown): value is Row => this.schema?.safeParse(value).success === true;
    const stored = (await this.stored?.load()) ?? [];
    await forEachInSlices(stored, this.reader.ports.clock, ([path, value]) => {
      if (isRow(value)) this.set(path, value);
      else this.unsaved.set(path, undefined);
    });
  }

  private misjudged(): VaultFile[] {
    const isWrong = this.doubting?.();
    if (!isWrong) return [];
    return [...this.rows].flatMap(
      ([path, row]) => (isWrong(row, path) && this.reader.files.get(path)) || [],
    );
  }

  private async dueFiles(): Promise<VaultFile[]> {
    const { files, hasClosedFolder, ports } = this.reader;
    const unlisted = (): string[] => [...this.rows.keys()].filter((path) => !files.has(path));
    const paths = this.touched ?? [...unlisted(), ...files.keys()];
    this.touched = new Set();
    this.unreadable.clear();
    const due: VaultFile[] = [];
    await forEachInSlices(paths, ports.clock, (path) => {
      const [file, known] = [files.get(path), this.rows.get(path)];
      if (file && this.wants(file, known)) {
        if (known?.stamp !== file.stamp) due.push(file);
      } else if (known)
        this.put(path, !file && hasClosedFolder ? this.outOfSight?.(known, false) : undefined);
    });
    return due;
  }
}
