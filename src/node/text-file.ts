import { readFileSync, renameSync } from "node:fs";
import { link, lstat, open, readFile, realpath, rename, stat, unlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { codeOf, isMissing } from "./file-errors";

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const maxAttempts = 5;
let temporaryFiles = 0;

/** The name of a temporary file, which holds its writer's process id. */
export const temporaryName = /^\.annals-(\d+)-\d+\.tmp$/;

/**
 * Keeps the byte-order mark and line ends. Refuses bytes that are not UTF-8, as writing them back
 * would destroy them.
 */
export async function readTextFile(path: string): Promise<string> {
  const bytes = await readFile(path);
  try {
    return utf8.decode(bytes);
  } catch {
    throw new Error("It is not UTF-8 text. Save it as UTF-8, then run this again.");
  }
}

/** Writes a new file whole or not at all. Rejects with `EEXIST` when the name is taken. */
export async function createTextFile(path: string, text: string): Promise<void> {
  await withTemporaryFile(dirname(path), text, undefined, async (temporary) => {
    try {
      await link(temporary, path);
    } catch (error) {
      // Some file systems have no hard links. There, look before moving in.
      if (codeOf(error) === "EEXIST" || !(await lstat(path).then(() => false, isMissing)))
        throw error;
      await rename(temporary, path);
    }
  });
}

/**
 * Replaces a file whole or not at all, keeping its mode, and writes nothing when `change` changes
 * nothing. When someone else saves the file meanwhile, `change` runs again on their text.
 */
export async function updateTextFile(
  path: string,
  change: (text: string) => string,
): Promise<void> {
  for (let attempt = 0; attempt < maxAttempts; attempt++) {
    const before = await readTextFile(path);
    const after = change(before);
    if (after === before) return;
    const file = await realpath(path);
    const { mode } = await stat(file);
    if ((mode & 0o222) === 0) throw Object.assign(new Error("read-only"), { code: "EPERM" });
    const replaced = await withTemporaryFile(dirname(file), after, mode, (temporary) => {
      // With no pause between the check and the swap, nothing in this process can come between them.
      const isUnchanged = readFileSync(file, "utf8") === before;
      if (isUnchanged) renameSync(temporary, file);
      return Promise.resolve(isUnchanged);
    });
    if (replaced) return;
  }
  throw new Error("Another program keeps changing it. Run this again when that has stopped.");
}

async function withTemporaryFile<T>(
  folder: string,
  text: string,
  mode: number | undefined,
  use: (path: string) => Promise<T>,
): Promise<T> {
  const path = join(folder, `.annals-${process.pid}-${temporaryFiles++}.tmp`);
  const handle = await open(path, "wx");
  try {
    try {
      if (mode !== undefined) await handle.chmod(mode);
      await handle.writeFile(text);
      await handle.datasync();
    } finally {
      await handle.close();
    }
    return await use(path);
  } finally {
    // It is gone already when it was renamed.
    await unlink(path).catch(() => undefined);
  }
}
