export interface DiskEntry {
  path: string;
  /** Absent for a folder. */
  text?: string;
  ctime: number;
  mtime: number;
}

export const fold = (path: string) => path.normalize("NFC").toLowerCase();
export const parentOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/")));

/** Ignores case, as on macOS and Windows, and makes no parent folder. */
export class Disk {
  entries = new Map<string, DiskEntry>();
  log = { reads: [] as string[], writes: [] as string[] };
  /** While set, every write fails with this message. */
  writeError?: string;
  #clock = 0;

  constructor(files: Record<string, string> = {}) {
    for (const [path, text] of Object.entries(files)) {
      this.makeFolders(parentOf(path));
      // Times follow from the text, so that an unchanged file keeps them over a reload.
      const time = 1e12 + checksum(text);
      this.entries.set(fold(path), { path, text, ctime: time, mtime: time });
    }
  }

  find = (path: string) => this.entries.get(fold(path));
  textOf = (path: string) => this.find(path)?.text;
  texts = () =>
    Object.fromEntries(
      [...this.entries.values()].filter((e) => e.text !== undefined).map((e) => [e.path, e.text]),
    );

  read(path: string) {
    const text = this.textOf(path);
    if (text === undefined) throw new Error(`ENOENT: no such file or directory, open '${path}'`);
    this.log.reads.push(path);
    return text;
  }

  write(path: string, text: string | undefined) {
    if (this.writeError) {
      throw Object.assign(new Error(this.writeError), { code: this.writeError.split(":")[0] });
    }
    const parent = this.find(parentOf(path));
    if (parentOf(path) && (!parent || parent.text !== undefined)) {
      throw new Error(`ENOENT: no such file or directory, open '${path}'`);
    }
    const mtime = (this.#clock = Math.max(Date.now(), this.#clock + 1));
    const spelled = parent ? parent.path + path.slice(path.lastIndexOf("/")) : path;
    const entry = { path: spelled, ctime: mtime, ...this.find(path), text, mtime };
    this.entries.set(fold(path), entry);
    if (text !== undefined) this.log.writes.push(entry.path);
    return entry;
  }

  makeFolders(path: string): DiskEntry[] {
    if (!path || this.find(path)) return [];
    return [...this.makeFolders(parentOf(path)), this.write(path, undefined)];
  }

  /** The entry at a path, and all below it. */
  under(path: string) {
    const key = fold(path);
    return [...this.entries]
      .filter(([k]) => k === key || k.startsWith(`${key}/`))
      .map(([, e]) => e);
  }
}

function checksum(text: string) {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (sum * 31 + text.charCodeAt(at)) % 1e9;
  return sum;
}
