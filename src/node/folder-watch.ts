import { lstatSync, readdirSync, watch, type FSWatcher, type Stats } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";

/** Linux queues 16,384 events and silently drops the rest, so a flood is not to be trusted. */
const mostEvents = 8000;

/** Notes which entries change under a folder, outside hidden ones. It keeps no process alive. */
export class FolderWatch {
  private readonly watchers = new Map<string, FSWatcher>();
  private touched = new Set<string>();
  private events = 0;
  private isLost = true;

  constructor(private readonly root: string) {}

  /**
   * By path, what now stands at each entry that was touched since the last call. Undefined when
   * that is not known, such as at first and after a folder came or went.
   */
  async take(): Promise<Map<string, Stats | undefined> | undefined> {
    // Events that the system has queued arrive within two turns of the event loop.
    await setImmediate();
    await setImmediate();
    const paths = this.isLost || this.events > mostEvents ? undefined : this.touched;
    this.touched = new Set();
    this.events = 0;
    try {
      const found = paths && new Map([...paths].map((path) => [path, this.statusOf(path)]));
      const isFolder = ([path, status]: [string, Stats | undefined]): boolean =>
        this.watchers.has(`${path}/`) || status?.isDirectory() === true;
      if (found && ![...found].some(isFolder) && this.statusOf("")) return found;
      this.close();
      this.watchFolder("");
      this.isLost = false;
    } catch {
      // Out of watches, or a folder is closed to us.
      this.close();
    }
    return undefined;
  }

  close(): void {
    for (const watcher of this.watchers.values()) watcher.close();
    this.watchers.clear();
    this.isLost = true;
  }

  private statusOf(path: string): Stats | undefined {
    return lstatSync(join(this.root, path), { throwIfNoEntry: false });
  }

  /** One watch for each folder: Node's own recursive watch takes one for each file. */
  private watchFolder(folder: string): void {
    const watcher = watch(join(this.root, folder), { persistent: false }, (_kind, name) => {
      if (++this.events > mostEvents || name === null) this.isLost = true;
      else if (!name.startsWith(".")) this.touched.add(folder + name);
    });
    this.watchers.set(
      folder,
      watcher.on("error", () => (this.isLost = true)),
    );
    for (const entry of readdirSync(join(this.root, folder), { withFileTypes: true })) {
      if (entry.isDirectory() && !entry.name.startsWith("."))
        this.watchFolder(`${folder}${entry.name}/`);
    }
  }
}
