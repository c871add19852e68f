import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { id as pluginId } from "../../manifest.json";

export const usualConfigFolder = ".obsidian";

/** Other programs have an app.json too, so that file shows nothing in a folder that we only pass. */
const sureSigns = ["core-plugins.json", "community-plugins.json", join("plugins", pluginId)];

export function pluginFolder(root: string, configFolder: string): string {
  return join(root, configFolder, "plugins", pluginId);
}

/** The names of a vault's config folders, the usual one first. Each device can have its own. */
export function configFoldersIn(root: string, signs = [...sureSigns, "app.json"]): string[] {
  const isConfig = (name: string): boolean =>
    name === usualConfigFolder ||
    (name.startsWith(".") && signs.some((sign) => existsSync(join(root, name, sign))));
  return namesIn(root)
    .filter(isConfig)
    .sort()
    .sort((a, b) => Number(b === usualConfigFolder) - Number(a === usualConfigFolder));
}

/** Without the empty one of a vault that a sync has started and the app has never opened. */
export function usedConfigFoldersIn(root: string): string[] {
  return configFoldersIn(root).filter((name) => namesIn(join(root, name)).length > 0);
}

/** The vault that a folder is, or lies in. */
export function vaultAround(folder: string): string | undefined {
  if (configFoldersIn(folder, sureSigns).length > 0) return folder;
  return folder === dirname(folder) ? undefined : vaultAround(dirname(folder));
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
