import {
  closeSync,
  fchmodSync,
  fchownSync,
  fdatasync,
  fstatSync,
  open,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  statSync,
  writeFileSync,
  type Stats,
} from "node:fs";
import { link, lstat, rename, unlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { maxNoteBytes } from "../sync/note-size";
import { codeOf, isMissing, quietly } from "./file-errors";
import { withFileLock } from "./lock";
import { newOwnedName, sweepFolder } from "./owned-files";
import { readBytes, readSaved, readSavedFrom } from "./read-bytes";

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const [openFile, flush] = [promisify(open), promisify(fdatasync)];
const maxAttempts = 5;
/** An export that is replaced may be far larger than a note. */
const maxReplacedBytes = 400_000_000;

/**
 * Keeps the byte-order mark and line ends. Refuses bytes that are not UTF-8, as writing them back
 * would destroy them.
 */
export async function readTextFile(path: string, maxBytes = maxNoteBytes): Promise<string> {
  return strictUtf8(await readBytes(path, maxBytes));
}

function strictUtf8(bytes: Uint8Array): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw new Error("It is not UTF-8 text. Save it as UTF-8, then run this again.");
  }
}

/** Writes a new file whole or not at all. Rejects with `EEXIST` when the name is taken. */
export async function createTextFile(path: string, text: string): Promise<void> {
  sweepOnce(dirname(path));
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
 * Replaces a file whole or not at all, keeping its mode and owner, and writes nothing when `change`
 * changes nothing. Our processes take turns. When another program saves the file meanwhile,
 * `change` runs again on its text.
 */
export async function updateTextFile(
  path: string,
  change: (text: string) => string,
  maxBytes = maxReplacedBytes,
): Promise<void> {
  const file = realpathSync.native(path);
  sweepOnce(dirname(file));
  await withFileLock(file, async () => {
    for (let attempt = 0; attempt < maxAttempts; attempt++) {
      const bytes = await readSaved(file, maxBytes);
      const before = strictUtf8(bytes);
      const after = change(before);
      if (after === before || (await replace(file, bytes, Buffer.from(after)))) return;
    }
    throw new Error("Another program keeps changing it. Run this again when that has stopped.");
  });
}

/** Gives false, and leaves their text in place, when someone has saved the file since `before`. */
async function replace(file: string, before: Buffer, after: Buffer): Promise<boolean> {
  const like = statSync(file);
  if ((like.mode & 0o222) === 0) throw Object.assign(new Error("read-only"), { code: "EPERM" });
  const displaced = await withTemporaryFile(dirname(file), after, like, (temporary) =>
    swapIn(temporary, file, before),
  );
  if (displaced?.equals(before)) return true;
  if (displaced) await replace(file, after, displaced);
  return false;
}

/**
 * Gives what the replaced file holds after the swap, or nothing when it had changed and was left.
 * An editor takes no lock, and may save between the check and the swap. Its text then lands in the
 * file that we replaced, which is why that stays open.
 */
async function swapIn(
  temporary: string,
  file: string,
  before: Buffer,
): Promise<Buffer | undefined> {
  if (process.platform === "win32") {
    // Windows replaces no file that is open, by us or by an editor.
    if (!readFileSync(file).equals(before)) return undefined;
    renameSync(temporary, file);
    return before;
  }
  const old = openSync(file, "r");
  try {
    if (!readFileSync(file).equals(before) || statSync(file).ino !== fstatSync(old).ino)
      return undefined;
    renameSync(temporary, file);
    return await readSavedFrom(old, maxReplacedBytes);
  } finally {
    closeSync(old);
  }
}

const sweptFolders = new Set<string>();

function sweepOnce(folder: string): void {
  if (!sweptFolders.has(folder)) sweepFolder(folder);
  sweptFolders.add(folder);
}

async function withTemporaryFile<T>(
  folder: string,
  content: string | Buffer,
  like: Stats | undefined,
  use: (path: string) => Promise<T>,
): Promise<T> {
  const path = join(folder, newOwnedName("tmp"));
  const handle = await openFile(path, "wx", like?.mode);
  try {
    try {
      if (like) {
        // Only root may give a file away, and some disks keep neither owner nor mode.
        quietly(() => fchownSync(handle, like.uid, like.gid));
        quietly(() => fchmodSync(handle, like.mode));
      }
      // Only the steps that wait for the disk are worth a trip to another thread.
      writeFileSync(handle, content);
      await flush(handle);
    } finally {
      closeSync(handle);
    }
    return await use(path);
  } finally {
    // It is gone already when it was renamed.
    await unlink(path).catch(() => undefined);
  }
}
