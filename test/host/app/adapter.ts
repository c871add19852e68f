import type { ListedFiles, Stat } from "obsidian";
import { fold, parentOf } from "./disk";
import type { Vault } from "./vault";

/** Lets other work run first, as a real disk does. A timer would be slowed to 4 ms. */
export const diskTurn = () =>
  new Promise<void>((done) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => done(port1.close());
    port2.postMessage(null);
  });

/** Sees dot folders too. */
export class DataAdapter {
  #vault: Vault;

  constructor(vault: Vault) {
    this.#vault = vault;
  }

  async exists(path: string) {
    return (await this.stat(path)) !== null;
  }
  async stat(path: string): Promise<Stat | null> {
    await diskTurn();
    if (path === "/") return { type: "folder", ctime: 0, mtime: 0, size: 0 };
    const entry = this.#vault.disk.find(path);
    if (!entry) return null;
    const { ctime, mtime, text } = entry;
    return { type: text === undefined ? "folder" : "file", ctime, mtime, size: text?.length ?? 0 };
  }
  async list(path: string): Promise<ListedFiles> {
    await diskTurn();
    const folder = path === "/" ? "" : fold(path);
    const inside = [...this.#vault.disk.entries.values()].filter(
      (entry) => fold(parentOf(entry.path)) === folder,
    );
    return {
      files: inside.filter((entry) => entry.text !== undefined).map((entry) => entry.path),
      folders: inside.filter((entry) => entry.text === undefined).map((entry) => entry.path),
    };
  }
  async read(path: string) {
    await diskTurn();
    return this.#vault.disk.read(path);
  }
  async readBinary(path: string) {
    return new TextEncoder().encode(await this.read(path)).buffer;
  }
  async write(path: string, text: string) {
    await diskTurn();
    this.#vault.notice(this.#vault.disk.write(path, text));
  }
  async mkdir(path: string) {
    await diskTurn();
    for (const entry of this.#vault.disk.makeFolders(path)) this.#vault.notice(entry);
  }
}

export class FileSystemAdapter extends DataAdapter {
  constructor(
    vault: Vault,
    private basePath: string,
  ) {
    super(vault);
  }
  getBasePath() {
    return this.basePath;
  }
}
