import { DataAdapter, diskTurn } from "./adapter";
import { Disk, fold, parentOf, type DiskEntry } from "./disk";
import { Events } from "./events";
import { normalizePath, TFile, TFolder, type TAbstractFile } from "./files";

/** Look-ups heed case while the disk does not, reads drop a BOM, and dot folders are unseen. */
export class Vault extends Events {
  /** Not the usual name, which a plugin must never assume. */
  configDir = ".config";
  adapter: DataAdapter = new DataAdapter(this);
  #root = Object.assign(new TFolder(), { path: "/", vault: this });
  #files = new Map<string, TAbstractFile>([["/", this.#root]]);

  constructor(
    readonly disk = new Disk(),
    private name = "Vault",
  ) {
    super();
  }

  static recurseChildren(root: TFolder, visit: (file: TAbstractFile) => unknown) {
    visit(root);
    for (const child of root.children) {
      if (child instanceof TFolder) Vault.recurseChildren(child, visit);
      else visit(child);
    }
  }

  /** Finds the files at start-up, which fires `create` for each. */
  scan() {
    for (const entry of this.disk.entries.values()) this.notice(entry);
  }

  /** Takes in a new or changed entry of the disk. */
  notice({ path, text, ctime, mtime }: DiskEntry): any {
    if (/(^|\/)\./.test(path)) return null;
    const known = this.#files.get(path);
    const file = known ?? (text === undefined ? new TFolder() : new TFile());
    if (file instanceof TFile) file.stat = { ctime, mtime, size: text!.length };
    if (!known) this.#attach(file, path);
    this.trigger(known ? "modify" : "create", file);
    return file;
  }

  #attach(file: TAbstractFile, path: string) {
    Object.assign(file, { path, vault: this, parent: this.#files.get(parentOf(path) || "/") });
    file.parent!.children.push(file);
    this.#files.set(path, file);
  }

  #detach(file: TAbstractFile) {
    file.parent!.children = file.parent!.children.filter((child) => child !== file);
    this.#files.delete(file.path);
  }

  getName() {
    return this.name;
  }
  getRoot(): TFolder {
    return this.#root;
  }
  getAbstractFileByPath(path: string) {
    return this.#files.get(path) ?? null;
  }
  getFileByPath(path: string) {
    return only(TFile, this.#files.get(path));
  }
  getFolderByPath(path: string) {
    return only(TFolder, this.#files.get(path));
  }
  getAllLoadedFiles() {
    return [...this.#files.values()];
  }
  getAllFolders(includeRoot = false) {
    const folders = this.getAllLoadedFiles().filter((file) => file instanceof TFolder);
    return folders.filter((folder) => includeRoot || !folder.isRoot());
  }
  getFiles() {
    return this.getAllLoadedFiles().filter((file) => file instanceof TFile);
  }
  getMarkdownFiles() {
    return this.getFiles().filter((file) => file.extension === "md");
  }

  async create(path: string, text: string): Promise<TFile> {
    await diskTurn();
    if (/[\\:]/.test(path)) throw new Error("File name cannot contain \\ / :");
    if (this.disk.find(normalizePath(path))) throw new Error("File already exists.");
    return this.notice(this.disk.write(normalizePath(path), text));
  }
  async createFolder(path: string): Promise<TFolder> {
    await diskTurn();
    if (this.disk.find(normalizePath(path))) throw new Error("Folder already exists.");
    return this.disk.makeFolders(normalizePath(path)).map(this.notice, this).at(-1);
  }
  async read(file: TFile) {
    await diskTurn();
    return this.disk.read(file.path).replace(/^\uFEFF/, "");
  }
  readBinary(file: TFile) {
    return this.adapter.readBinary(file.path);
  }
  cachedRead(file: TFile) {
    return this.read(file);
  }
  async modify(file: TFile, text: string) {
    await diskTurn();
    this.notice(this.disk.write(file.path, text));
  }
  async append(file: TFile, text: string) {
    await this.process(file, (before) => before + text);
  }
  /** Writes even an unchanged result. */
  async process(file: TFile, change: (text: string) => string) {
    await diskTurn();
    const text = change(this.disk.read(file.path).replace(/^\uFEFF/, ""));
    if (typeof text !== "string") throw new TypeError("The callback must return text at once.");
    this.notice(this.disk.write(file.path, text));
    return text;
  }
  async delete(file: TAbstractFile) {
    await diskTurn();
    for (const entry of this.disk.under(file.path).reverse()) {
      this.disk.entries.delete(fold(entry.path));
      const gone = this.#files.get(entry.path);
      if (!gone) continue;
      this.#detach(gone);
      this.trigger("delete", gone);
    }
  }
  trash(file: TAbstractFile) {
    return this.delete(file);
  }
  async rename(file: TAbstractFile, to: string) {
    await diskTurn();
    const from = file.path;
    if (fold(from) !== fold(to) && this.disk.find(to)) {
      throw new Error("Destination file already exists!");
    }
    for (const entry of this.disk.under(from)) {
      const path = to + entry.path.slice(from.length);
      this.disk.entries.delete(fold(entry.path));
      this.disk.entries.set(fold(path), { ...entry, path });
      const moved = this.#files.get(entry.path);
      if (!moved) continue;
      this.#detach(moved);
      this.#attach(moved, path);
      this.trigger("rename", moved, entry.path);
    }
  }
}

function only<T>(type: new () => T, file: unknown): T | null {
  return file instanceof type ? file : null;
}
