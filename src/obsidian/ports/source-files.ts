import { type FileSystemAdapter, normalizePath, type DataAdapter, type Vault } from "obsidian";
import { decodeText } from "../../sources/files/encoding";
import { SourceError, type RunProgram, type SourceFiles } from "../../sources/source";
import type { NoteFolder } from "../../tasks/note-folder";
import { notesIn } from "../../vault/note-folder";
import { VaultReader } from "../../vault/reader";
import { isOnDisk } from "./desktop";

const outsideVault = /^(?:[\\/~]|[a-z]:[\\/])/i;
const climbs = /(?:^|[\\/])\.\.(?:[\\/]|$)/;

/** A relative path starts at the vault's root. Only a computer can read outside the vault. */
export function sourceFiles(adapter: DataAdapter): SourceFiles {
  const locate = async (path: string): Promise<[SourceFiles, string]> => {
    if (!outsideVault.test(path) && !climbs.test(path)) {
      return [filesInVault(adapter), vaultPath(path)];
    }
    if (!isOnDisk(adapter)) {
      throw new SourceError(
        `"${path}" is outside the vault, where a phone or tablet cannot read. Set this device to browse only, or keep the file inside the vault.`,
      );
    }
    const { nodeSourceFiles } = await import("../../node/source-files");
    return [nodeSourceFiles, onDisk(path, adapter)];
  };
  return {
    stat: (path) => locate(path).then(([files, found]) => files.stat(found)),
    list: (path) => locate(path).then(([files, found]) => files.list(found)),
    readText: (path) => locate(path).then(([files, found]) => files.readText(found)),
  };
}

/** Only the vault's own notes raise events, and can be linked to. */
export function noteFolders(vault: Vault, reader: VaultReader): (where: string) => NoteFolder {
  return (where) => {
    const isInside = !outsideVault.test(where) && !climbs.test(where);
    const found = isInside && vault.getAbstractFileByPath(vaultPath(where));
    if (!found)
      throw new SourceError(
        `"${where}" is not a folder of this vault. Write its path as the file list spells it, or "." for all notes.`,
      );
    const read = notesIn(reader, found.path.replace(/^\/$/, ""));
    return { isOwnVault: true, configFolder: vault.configDir, read };
  };
}

function vaultPath(path: string): string {
  return normalizePath(
    path
      .split(/[\\/]/)
      .filter((part) => part !== ".")
      .join("/"),
  );
}

/** Undefined on a phone or tablet. A relative folder starts at the vault's root. */
export function programRunner(adapter: DataAdapter): RunProgram | undefined {
  if (!isOnDisk(adapter)) return undefined;
  return async (program, folder, signal) => {
    const { runProgram } = await import("../../node/run-program");
    return runProgram(program, onDisk(folder, adapter), signal);
  };
}

function onDisk(path: string, adapter: FileSystemAdapter): string {
  return outsideVault.test(path) ? path : `${adapter.getBasePath()}/${path}`;
}

/** Through the adapter, since the vault itself does not see dot folders such as `.beads`. */
function filesInVault(adapter: DataAdapter): SourceFiles {
  return {
    async stat(path) {
      if (path === "/") return { isFolder: true, size: 0, modified: 0 };
      const found = await adapter.stat(path);
      if (!found) return undefined;
      return { isFolder: found.type === "folder", size: found.size, modified: found.mtime };
    },
    async list(path) {
      const { files, folders } = await adapter.list(path);
      return [...files, ...folders].map((inside) => inside.slice(inside.lastIndexOf("/") + 1));
    },
    readText: async (path) => decodeText(new Uint8Array(await adapter.readBinary(path))),
  };
}
