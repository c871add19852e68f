import { existsSync, mkdirSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { configFoldersIn, usualConfigFolder, vaultAround } from "../../node/config-folder";
import { explainFileError } from "../../node/file-errors";
import { expandHome } from "../../node/home";
import { warn } from "../terminal";

/** What to do about a folder that does not exist. */
export type IfMissing = "refuse" | "create" | "pretend";

/** The real path of the named vault, or else of the one around the current folder. */
export function findVault(named: string | undefined, missing: IfMissing = "refuse"): string {
  const folder = named === undefined ? vaultAround(process.cwd()) : expandHome(named);
  if (folder === undefined)
    throw new Error(
      `You are not inside a vault: there is no "${usualConfigFolder}" folder here or above. Name one with "--vault DIR".`,
    );
  try {
    if (missing === "pretend" && !existsSync(folder)) return resolve(folder);
    if (missing === "create" && !existsSync(folder)) {
      mkdirSync(folder, { recursive: true });
      // A mistyped name would otherwise pass for a sync into the real vault.
      warn(`There was no folder "${resolve(folder)}", so this starts a new vault there.`);
    }
    if (!statSync(folder).isDirectory()) throw new Error("It is a file. Name the vault's folder.");
    const isEmpty = readdirSync(folder).every((name) => name.startsWith("."));
    const root = realpathSync(folder);
    const isNew = isEmpty && configFoldersIn(root).length === 0 && !vaultAround(root);
    // The next command knows a vault by its config folder, which the app fills when it opens it.
    if (missing === "create" && isNew) mkdirSync(join(root, usualConfigFolder));
    return root;
  } catch (error) {
    throw new Error(`The vault "${folder}" cannot be opened. ${explainFileError(error)}`, {
      cause: error,
    });
  }
}
