import { realpathSync, statSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import type { NoteFolder } from "../tasks/note-folder";
import { notesIn } from "../vault/note-folder";
import { VaultReader } from "../vault/reader";
import { nodeClock } from "./clock";
import { configFoldersIn, vaultAround } from "./config-folder";
import { expandHome } from "./home";
import { NodeVault } from "./vault";
import { liesOutside } from "./vault-path";

/** The notes at a path that exists: in the vault that we write to, or in any other folder. */
export function noteFolderAt(
  where: string,
  own?: { root: string; reader: VaultReader },
): NoteFolder {
  const path = realpathSync(expandHome(where));
  const folder = statSync(path).isDirectory() ? path : dirname(path);
  const vault = vaultAround(folder);
  const isOwnVault = own !== undefined && !liesOutside(own.root, path);
  const root = isOwnVault ? own.root : (vault ?? folder);
  const reader = isOwnVault
    ? own.reader
    : new VaultReader({ vault: new NodeVault(root), clock: nodeClock });
  return {
    isOwnVault,
    configFolder: vault && join(vault, configFoldersIn(vault)[0] ?? ""),
    read: notesIn(reader, relative(root, path).replaceAll(sep, "/")),
  };
}
