import { FileSystemAdapter, normalizePath, Platform, type DataAdapter } from "obsidian";
import { decodeText } from "../../sources/files/encoding";
import { SourceError, type RunProgram, type SourceFiles } from "../../sources/source";

const outsideVault = /^(?:[\\/~]|[a-z]:[\\/])/i;
const climbs = /(?:^|[\\/])\.\.(?:[\\/]|$)/;

/** A relative path starts at the vault's root. Only a computer can read outside the vault. */
export function sourceFiles(adapter: DataAdapter): SourceFiles {
  const locate = async (path: string): Promise<[SourceFiles, string]> => {
    if (!outsideVault.test(path) && !climbs.test(path)) {
      const parts = path.split(/[\\/]/).filter((part) => part !== ".");
      return [filesInVault(adapter), normalizePath(parts.join("/"))];
    }
    if (!Platform.isDesktopApp || !(adapter instanceof FileSystemAdapter)) {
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

/** Undefined on a phone or tablet. A relative folder starts at the vault's root. */
export function programRunner(adapter: DataAdapter): RunProgram | undefined {
  if (!Platform.isDesktopApp || !(adapter instanceof FileSystemAdapter)) return undefined;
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
