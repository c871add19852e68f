import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { mkdir, realpath } from "node:fs/promises";
import { dirname, join, sep } from "node:path";
import { decodeText } from "../sources/encoding";
import type { Vault, VaultFile } from "../sync/ports";
import { explainFileError, isMissing } from "./file-errors";
import { isRunning } from "./lock";
import { createTextFile, temporaryName, updateTextFile } from "./text-file";

/**
 * A vault on disk. Symbolic links are not listed, and no write leaves the vault through one.
 * Listing and reading are synchronous, which is several times faster for many small files.
 */
export class NodeVault implements Vault {
  private readonly folders = new Map<string, Promise<void>>();

  /** `root` is a real path, with no links in it. */
  constructor(private readonly root: string) {}

  list(): Promise<VaultFile[]> {
    // Someone may have removed a folder since the last sync.
    this.folders.clear();
    return explained(() => Promise.resolve(existsSync(this.root) ? [...this.filesIn("")] : []));
  }

  read(path: string): Promise<string> {
    return explained(() => Promise.resolve(decodeText(readFileSync(join(this.root, path)))));
  }

  create(path: string, text: string): Promise<void> {
    const file = join(this.root, path);
    return explained(async () => {
      await this.folder(dirname(file));
      await createTextFile(file, text);
    });
  }

  update(path: string, change: (text: string) => string): Promise<void> {
    const file = join(this.root, path);
    return explained(async () => {
      await this.assertInside(file);
      await updateTextFile(file, change);
    });
  }

  private *filesIn(folder: string): Generator<VaultFile> {
    for (const entry of readdirSync(join(this.root, folder), { withFileTypes: true })) {
      const path = folder + entry.name;
      const writer = temporaryName.exec(entry.name)?.[1];
      try {
        if (writer && !isRunning(Number(writer))) rmSync(join(this.root, path));
        if (entry.name.startsWith(".")) continue;
        if (entry.isDirectory()) yield* this.filesIn(`${path}/`);
        else if (entry.isFile() && /\.md$/i.test(entry.name)) {
          const { ctimeMs, mtimeMs, size } = statSync(join(this.root, path));
          yield { path, stamp: `${mtimeMs} ${ctimeMs} ${size}` };
        }
      } catch {
        // It went meanwhile, or is closed to us. Neither is a reason to leave the rest unsynced.
      }
    }
  }

  private folder(path: string): Promise<void> {
    let made = this.folders.get(path);
    if (!made) this.folders.set(path, (made = this.makeFolder(path)));
    return made;
  }

  private async makeFolder(path: string): Promise<void> {
    try {
      await this.assertInside(path);
    } catch (error) {
      // A vault that has gone, such as an unplugged drive, is not made anew.
      if (!isMissing(error) || path === this.root) throw error;
      await this.folder(dirname(path));
      await mkdir(path, { recursive: true });
    }
  }

  private async assertInside(path: string): Promise<void> {
    if (`${await realpath(path)}${sep}`.startsWith(join(this.root, sep))) return;
    throw new Error(
      "It leads outside the vault, through a link. Choose a folder inside the vault.",
    );
  }
}

async function explained<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw new Error(explainFileError(error), { cause: error });
  }
}
