import { accessSync, constants } from "node:fs";
import { dirname } from "node:path";
import { messageOf } from "../wording/phrases";

const advice: Record<string, string> = {
  ENOSPC: "The disk is full. Free some space, then run this again.",
  EDQUOT: "Your disk quota is used up. Free some space, then run this again.",
  EROFS: "The disk is read-only. Make it writable, then run this again.",
  EACCES: "Permission was denied. Check who may read and write it, then run this again.",
  EPERM: "The file is locked or read-only. Unlock it, then run this again.",
  EBUSY: "Another program holds the file. Close it, then run this again.",
  EEXIST: "Something else has that name. Move it away, then run this again.",
  ENOTDIR: "A file stands where a folder should be. Move it away, then run this again.",
  EISDIR: "It is a folder. Name a file instead.",
  ENOENT: "There is no such file or folder. Check the path.",
};

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function isMissing(error: unknown): boolean {
  return codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR";
}

/** A file system error as a cause and a remedy. */
export function explainFileError(error: unknown): string {
  // A recursive `mkdir` on a read-only disk says only that the folder is still missing.
  const { syscall, path } = (error ?? {}) as NodeJS.ErrnoException;
  const isMasked = codeOf(error) === "ENOENT" && syscall === "mkdir";
  const cause = isMasked && path ? whyUnwritable(path) : undefined;
  return advice[cause ?? codeOf(error) ?? ""] ?? messageOf(error);
}

/** Asks the nearest folder that exists. */
function whyUnwritable(folder: string): string | undefined {
  try {
    accessSync(folder, constants.W_OK);
    return undefined;
  } catch (error) {
    const parent = dirname(folder);
    return isMissing(error) && parent !== folder ? whyUnwritable(parent) : codeOf(error);
  }
}

/** For upkeep, whose failure a later run makes up for. */
export function quietly<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
