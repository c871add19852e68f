import { existsSync, mkdirSync, readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Option } from "commander";
import { nodeClock } from "../node/clock";
import { deviceMemory, stateFile } from "../node/device-memory";
import { explainFileError } from "../node/file-errors";
import { vaultLock } from "../node/lock";
import { fileIndex } from "../node/note-index";
import { NodeVault } from "../node/vault";
import { readVaultSettings, settingsFileIn } from "../node/vault-settings";
import { WatchedVault } from "../node/watched-vault";
import { Annals } from "../sync/annals";
import type { AnnalsPorts } from "../sync/ports";
import type { Settings } from "../sync/settings";
import { warn } from "./terminal";

export interface VaultOptions {
  vault?: string;
  json?: boolean;
}

export interface OpenVault {
  root: string;
  annals: Annals;
  ports: AnnalsPorts;
  settings: Settings;
}

export function vaultOption(): Option {
  return new Option("--vault <dir>", "the vault's folder (default: the vault that you are in)");
}

/** `missing` says what to do about a folder that does not exist. */
export async function openVault(
  options: VaultOptions & { watch?: boolean },
  missing: "refuse" | "create" | "pretend" = "refuse",
): Promise<OpenVault> {
  const root = rootOf(options.vault ?? enclosingVault(), missing);
  const index = fileIndex(stateFile(root, "index"));
  process.once("exit", index.flush);
  const ports: AnnalsPorts = {
    index,
    vault: options.watch ? new WatchedVault(root) : new NodeVault(root),
    clock: nodeClock,
    memory: deviceMemory(root),
    exclusively: vaultLock(root, () => warn("Waiting for another sync of this vault to end.")),
  };
  return { root, ports, annals: new Annals(ports), settings: await readVaultSettings(root) };
}

function rootOf(folder: string, missing: "refuse" | "create" | "pretend"): string {
  try {
    if (missing === "pretend" && !existsSync(folder)) return resolve(folder);
    if (missing === "create" && !existsSync(folder)) mkdirSync(folder, { recursive: true });
    if (!statSync(folder).isDirectory()) throw new Error("It is a file. Name the vault's folder.");
    readdirSync(folder);
    return realpathSync(folder);
  } catch (error) {
    throw new Error(`The vault "${folder}" cannot be opened. ${explainFileError(error)}`, {
      cause: error,
    });
  }
}

function enclosingVault(): string {
  for (let folder = process.cwd(); folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, ".obsidian")) || settingsFileIn(folder)) return folder;
  }
  throw new Error('You are not inside a vault. Name one with "--vault DIR".');
}
