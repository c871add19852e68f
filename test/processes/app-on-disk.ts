import { existsSync, statSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { windowClock } from "../../src/obsidian/ports/clock";
import { GuardedVault } from "../../src/obsidian/ports/guarded-vault";
import { DiskGuards } from "../../src/obsidian/ports/lock";
import { NodeVault } from "../../src/node/vault";
import { FileSystemAdapter, MetadataCache, Platform, Vault } from "../host/app/headless";
import type { TFile } from "../host/app/headless";

/** The host's vault over a real folder. It writes in place and takes no lock, as an editor does. */
class VaultOnDisk extends Vault {
  constructor(private readonly root: string) {
    super();
    this.adapter = new FileSystemAdapter(this, root);
  }

  /** Stands in for the app's file watcher. */
  async look() {
    for (const { path } of await new NodeVault(this.root).list()) this.see(path);
  }

  private see(path: string) {
    const folder = path.slice(0, Math.max(0, path.lastIndexOf("/")));
    for (const entry of this.disk.makeFolders(folder)) this.notice(entry);
    const { mtimeMs: mtime, size } = statSync(join(this.root, path));
    const known = this.getFileByPath(path);
    if (known?.stat.mtime === mtime && known.stat.size === size) return known;
    return this.notice({ path, text: { length: size } as string, ctime: mtime, mtime });
  }

  override read(file: TFile) {
    return readFile(join(this.root, file.path), "utf8");
  }
  override async createFolder(path: string): Promise<any> {
    await mkdir(join(this.root, path), { recursive: true });
  }
  override async create(path: string, text: string) {
    if (existsSync(join(this.root, path))) throw new Error("File already exists.");
    await writeFile(join(this.root, path), text);
    return this.see(path);
  }
  override async process(file: TFile, change: (text: string) => string) {
    const text = change(await this.read(file));
    await writeFile(join(this.root, file.path), text);
    this.see(file.path);
    return text;
  }
}

/** The plugin's own ports, as on a computer. */
export function pluginPortsOn(root: string) {
  Object.assign(globalThis, { window: globalThis });
  Object.assign(Platform, { isDesktopApp: true, isMobile: false });
  const files = new VaultOnDisk(root);
  const workspace = { getLeavesOfType: () => [] };
  const app: any = { vault: files, workspace, metadataCache: new MetadataCache(files) };
  const { signal } = new AbortController();
  const guards = new DiskGuards(app.vault.adapter, signal);
  const [clock, typing] = [windowClock, { mayBeUnsaved: () => false }];
  const vault = new GuardedVault(
    app,
    { folder: () => "Task Annals", typing, clock, signal },
    guards,
  );
  return { vault, clock, exclusively: guards.exclusively, look: () => files.look() };
}
