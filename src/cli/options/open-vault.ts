import { Option } from "commander";
import { Annals, type NamedSource } from "../../app/annals";
import { nodeClock } from "../../node/clock";
import { deviceMemory } from "../../node/device-memory";
import { vaultLock } from "../../node/lock";
import { storedIn } from "../../node/note-index";
import { gitAt } from "../../node/open-history";
import { NodeVault } from "../../node/vault";
import { readVaultSettings } from "../../node/vault-settings";
import { WatchedVault } from "../../node/watched-vault";
import type { Settings } from "../../sync/settings";
import type { AnnalsPorts } from "../../vault/ports";
import { warn } from "../terminal";
import { sourcesFor, type SourceOptions } from "./connections";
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
  options: VaultOptions & SourceOptions & { watch?: boolean },
  missing?: IfMissing,
): Promise<OpenVault> {
  const root = findVault(options.vault, missing);
  const ports: AnnalsPorts = {
    index: (table) => storedIn(root, table === "notes" ? "index" : `index:${table}`),
    vault: options.watch ? new WatchedVault(root) : new NodeVault(root),
    clock: nodeClock,
    memory: deviceMemory(root),
    exclusively: vaultLock(root, () => warn("Waiting for another sync of this vault to end.")),
  };
  const saved = await readVaultSettings(root);
  const settings = { ...saved, folder: options.folder ?? saved.folder };
  const named = options.repository?.chosen ?? options.repository?.otherwise;
  let sources: NamedSource[] | undefined;
  const annals: Annals = new Annals(ports, {
    settings: () => settings,
    sources: () => (sources ??= sourcesFor(options, { root, ports, settings, annals })),
    repository: async () => (named === undefined ? undefined : gitAt(named)),
    polls: options.watch,
  });
  return { root, ports, annals, settings };
}
