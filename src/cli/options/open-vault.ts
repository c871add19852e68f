import { Option } from "commander";
import { nodeClock } from "../../node/clock";
import { deviceMemory } from "../../node/device-memory";
import { vaultLock } from "../../node/lock";
import { fileIndex } from "../../node/note-index";
import { stateFile } from "../../node/state-file";
import { NodeVault } from "../../node/vault";
import { readVaultSettings } from "../../node/vault-settings";
import { WatchedVault } from "../../node/watched-vault";
import { Annals } from "../../app/annals";
import type { AnnalsPorts } from "../../sync/ports";
import type { Settings } from "../../sync/settings";
import { warn } from "../terminal";
import { findVault, type IfMissing } from "./find-vault";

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

export async function openVault(
  options: VaultOptions & { watch?: boolean },
  missing?: IfMissing,
): Promise<OpenVault> {
  const root = findVault(options.vault, missing);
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
