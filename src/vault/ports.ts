import type { Clock } from "../pacing/clock";

export interface VaultFile {
  /** From the vault's root, with forward slashes. */
  path: string;
  /** Differs whenever the file has changed, such as its time and size. */
  stamp: string;
  /** Set when it is already certain that the file is none of ours, so that it is not read. */
  unrelated?: boolean;
  /** Where they are known without reading it. */
  properties?: Record<string, unknown>;
  hasBoxes?: boolean;
}

export interface VaultChanges {
  /** Files that are new or may have changed, as `list` would give them now. */
  changed: VaultFile[];
  /** Paths that `list` would no longer give. */
  gone: string[];
}

/** An editor empties a file and then writes it, so a vault waits this long to believe an empty one. */
export const saveTakesMs = 500;

/** Every method rejects with a message that names the cause and the remedy. */
export interface Vault {
  /** Every Markdown file outside hidden folders. A folder that is closed to us ends in a slash. */
  list(): Promise<VaultFile[]>;
  /**
   * What has happened since the last call of this method, which only the reader calls. Undefined
   * on the first call and whenever it cannot tell: the reader then lists the vault.
   */
  changes?(): Promise<VaultChanges | undefined>;
  /** May drop a byte-order mark. */
  read(path: string): Promise<string>;
  /** Makes missing folders. Rejects when the file exists. */
  create(path: string, text: string): Promise<void>;
  /**
   * Applies `change` to the file's current text in one step, so that a concurrent edit is never
   * overwritten. Writes nothing when the text stays the same. `change` may run more than once.
   */
  update(path: string, change: (text: string) => string): Promise<void>;
}

export const tableNames = ["notes", "reviews", "search", "trace"] as const;
export type TableName = (typeof tableNames)[number];

/** Spares a restart from reading every note. It may lose or garble anything, and never rejects. */
export interface StoredTable {
  /** By path. */
  load(): Promise<Map<string, unknown>>;
  /** An undefined value removes its path. */
  save(changes: Map<string, unknown>): Promise<void>;
}

/** A few values for this vault that stay on this device. Losing them only makes us ask again. */
export interface DeviceMemory {
  get(key: string): string | undefined;
  set(key: string, value: string): void;
}

export interface AnnalsPorts {
  vault: Vault;
  clock: Clock;
  memory: DeviceMemory;
  index?: (table: TableName) => StoredTable;
  /** Keeps other processes from syncing this vault while `work` runs. */
  exclusively?: <T>(work: () => Promise<T>, signal?: AbortSignal) => Promise<T>;
  /** Who has typed in a note on this device, where that is known. */
  typistOf?: (path: string) => string | undefined;
}
