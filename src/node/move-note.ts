import { existsSync, mkdirSync, readdirSync, renameSync, rmdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { explainFileError, quietly } from "./file-errors";
import { withFileLock } from "./lock";
import { fileInVault, realPathInVault } from "./vault-path";

/** Moves a file within a vault, never over another, and removes the folders that this empties. */
export async function moveNote(root: string, from: string, to: string): Promise<void> {
  try {
    const [file, target] = [from, to].map((path) =>
      realPathInVault(root, fileInVault(root, path)),
    ) as [string, string];
    await withFileLock(file, () => {
      if (existsSync(target)) throw new Error(`"${to}" has appeared meanwhile. Try again.`);
      mkdirSync(dirname(target), { recursive: true });
      renameSync(file, target);
      return Promise.resolve();
    });
    for (let folder = dirname(file); folder.length > root.length; folder = dirname(folder))
      quietly(() => rmdirSync(folder));
  } catch (error) {
    throw new Error(explainFileError(error), { cause: error });
  }
}

/** As vault paths, outside hidden folders. */
export function canvasesIn(root: string, folder = ""): string[] {
  const entries = quietly(() => readdirSync(join(root, folder), { withFileTypes: true })) ?? [];
  return entries.flatMap((entry) => {
    const path = folder + entry.name;
    if (entry.name.startsWith(".")) return [];
    if (entry.isDirectory()) return canvasesIn(root, `${path}/`);
    return entry.isFile() && path.endsWith(".canvas") ? path : [];
  });
}
