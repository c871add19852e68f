import { realpathSync } from "node:fs";
import type { AnnalsPorts } from "../vault/ports";
import { quietly } from "./file-errors";
import { vaultLock, withFileLock } from "./lock";
import { fileInVault, realPathInVault, wayOut } from "./vault-path";

/** What a program that writes the vault in its own way needs, to keep the command's rules. */
export interface SharedVault {
  exclusively: NonNullable<AnnalsPorts["exclusively"]>;
  /** Throws when a link would take a write to this vault path outside the vault. */
  assertInside: (path: string) => void;
  /** The linked folder that a write to this vault path would need, when it is not yet allowed. */
  unallowedFolderOf: (path: string) => string | undefined;
  /** Keeps our other processes from changing the file at this vault path while `work` runs. */
  changing: (path: string, work: () => Promise<void>) => Promise<void>;
}

/** Throws when the folder is not on disk. `allowed` gives the real paths that links may lead to. */
export function sharedVault(folder: string, allowed: () => string[] = () => []): SharedVault {
  const root = realpathSync.native(folder);
  const locate = (path: string): string =>
    realPathInVault(root, fileInVault(root, path), allowed());
  return {
    exclusively: vaultLock(root),
    assertInside: locate,
    unallowedFolderOf(path) {
      const out = quietly(() => locate(path)) ? undefined : wayOut(root, path);
      // Nobody is asked where a yes would not help, as when a second link leads further.
      const helps = out && quietly(() => realPathInVault(root, fileInVault(root, path), [out]));
      return helps ? out : undefined;
    },
    changing: (path, work) => withFileLock(locate(path), work),
  };
}
