import { existsSync, mkdirSync, readdirSync, statSync, type Stats } from "node:fs";
import { basename, dirname, join } from "node:path";
import { decodeText } from "../sources/files/encoding";
import { maxNoteBytes, withinNoteSize } from "../sync/note-size";
import type { Vault, VaultFile } from "../vault/ports";
import { explainFileError, isMissing } from "./file-errors";
import { removeIfLeftOver } from "./owned-files";
import { readSaved } from "./read-bytes";
import { createTextFile, updateTextFile } from "./text-file";
import { fileInVault, realPathInVault } from "./vault-path";

/**
 * A vault on disk. Symbolic links are not listed, and no write leaves the vault through one.
 * Listing and reading are synchronous, which is several times faster for many small files.
 */
export class NodeVault implements Vault {
  /** `root` is a real path, with no links in it. */
  constructor(private readonly root: string) {}

  list(): Promise<VaultFile[]> {
    return explained(() => Promise.resolve(existsSync(this.root) ? [...this.filesIn("")] : []));
  }

  read(path: string): Promise<string> {
    return explained(async () =>
      decodeText(await readSaved(fileInVault(this.root, path), maxNoteBytes)),
    );
  }

  create(path: string, text: string): Promise<void> {
    return explained(async () => {
      const file = fileInVault(this.root, path);
      const folder = realPathInVault(this.root, dirname(file));
      if (!existsSync(folder)) mkdirSync(folder, { recursive: true });
      await createTextFile(join(folder, basename(file)), withinNoteSize(text));
    });
  }

  update(path: string, change: (text: string) => string): Promise<void> {
    return explained(async () => {
      const file = realPathInVault(this.root, fileInVault(this.root, path));
      await updateTextFile(file, (text) => withinNoteSize(change(text)), maxNoteBytes);
    });
  }

  private *filesIn(folder: string): Generator<VaultFile> {
    for (const entry of readdirSync(join(this.root, folder), { withFileTypes: true })) {
      const path = folder + entry.name;
      try {
        if (entry.name.startsWith(".")) removeIfLeftOver(join(this.root, folder), entry.name);
        else if (entry.isDirectory()) yield* this.filesIn(`${path}/`);
        else if (entry.isFile() && markdownName.test(entry.name)) {
          const file = noteFile(path, statSync(join(this.root, path)));
          if (file) yield file;
        }
      } catch (error) {
        // It went meanwhile, or is closed to us. Neither is a reason to leave the rest unsynced.
        if (isMissing(error) || entry.name === "lost+found") continue;
        yield { path: entry.isDirectory() ? `${path}/` : path, stamp: "closed" };
      }
    }
  }
}

const markdownName = /\.md$/i;

/** Undefined for anything but a Markdown file. */
export function noteFile(path: string, status: Stats): VaultFile | undefined {
  if (!status.isFile() || !markdownName.test(path)) return undefined;
  return { path, stamp: `${status.mtimeMs} ${status.ctimeMs} ${status.size}` };
}

async function explained<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw new Error(explainFileError(error), { cause: error });
  }
}
