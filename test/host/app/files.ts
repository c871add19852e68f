import type { FileStats } from "obsidian";
import type { Vault } from "./vault";

export class TAbstractFile {
  vault!: Vault;
  path = "";
  parent: TFolder | null = null;

  get name() {
    return this.path.slice(this.path.lastIndexOf("/") + 1);
  }
}

export class TFile extends TAbstractFile {
  stat: FileStats = { ctime: 0, mtime: 0, size: 0 };

  get extension() {
    const dot = this.path.lastIndexOf(".");
    return dot > this.path.lastIndexOf("/") ? this.path.slice(dot + 1) : "";
  }
  get basename() {
    return this.name.replace(/\.[^.]*$/, "");
  }
}

export class TFolder extends TAbstractFile {
  children: TAbstractFile[] = [];

  isRoot() {
    return this.path === "/";
  }
}

export function normalizePath(path: string) {
  const slashed = path.replace(/[\\/]+/g, "/").replace(/^\/|\/$/g, "");
  return slashed.replace(/[\u00A0\u202F]/g, " ").normalize("NFC") || "/";
}
