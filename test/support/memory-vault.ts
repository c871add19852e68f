import type { Vault } from "../../src/vault/ports";

/** A vault in memory. Like macOS and Windows, it refuses a name that differs only in case. */
export class MemoryVault implements Vault {
  readonly files: Map<string, string>;
  readonly reads: string[] = [];
  readonly writes: string[] = [];
  /** Runs before each write, and may throw. */
  beforeWrite?: (path: string) => void;
  private told?: Map<string, string | undefined>;

  constructor(files: Iterable<[string, string]> = []) {
    this.files = new Map(files);
  }

  async list() {
    return this.stamped();
  }

  async changes() {
    const [told, now] = [this.told, (this.told = new Map(this.files))];
    if (!told) return undefined;
    const changed = this.stamped().filter(({ path, stamp }) => told.get(path) !== stamp);
    return { changed, gone: [...told.keys()].filter((path) => !now.has(path)) };
  }

  async read(path: string) {
    this.reads.push(path);
    const text = this.files.get(path);
    if (text === undefined) throw new Error(`There is no file "${path}".`);
    return text;
  }

  async create(path: string, text: string) {
    const fold = (name: string) => name.normalize("NFC").toLowerCase();
    if ([...this.files.keys()].some((other) => fold(other) === fold(path))) {
      throw new Error(`"${path}" already exists.`);
    }
    this.write(path, text);
  }

  async update(path: string, change: (text: string) => string) {
    const before = this.files.get(path);
    if (before === undefined) throw new Error(`There is no file "${path}".`);
    const after = change(before);
    if (after !== before) this.write(path, after);
  }

  private stamped() {
    return [...this.files].map(([path, text]) => ({ path, stamp: text }));
  }

  private write(path: string, text: string) {
    this.beforeWrite?.(path);
    this.writes.push(path);
    this.files.set(path, text);
    // As a real watch does, it tells of a file that came and went between two calls.
    this.told?.set(path, undefined);
  }
}
