import { realpathSync } from "node:fs";
import type { AnnalsPorts } from "../vault/ports";
import { vaultLock, withFileLock } from "./lock";
import { fileInVault, realPathInVault } from "./vault-path";

/** What a program that writes the vault in its own way needs, to keep the command's rules. */
export interface SharedVault {
  exclusively: NonNullable<AnnalsPorts["exclusively"]>;
  /** Throws when a link would take a write to this vault path outside the vault. */
  assertInside: (path: string) => void;
  /** Keeps our other processes from changing the file at this vault path while `work` runs. */
  changing: (path: string, work: () => Promise<void>) => Promise<void>;
}

/** Throws when the folder is not on disk. */
export function sharedVault(folder: string): SharedVault {
  const root = realpathSync.native(folder);
  const locate = (path: string): string => realPathInVault(root, fileInVault(root, path));
  return {
    exclusively: vaultLock(root),
    assertInside: locate,
    changing: (path, work) => withFileLock(locate(path), work),
  };
}
