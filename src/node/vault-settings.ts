import { existsSync } from "node:fs";
import { join } from "node:path";
import { defaultSettings, settingsFrom, type Settings } from "../sync/settings";
import { messageOf } from "../wording/phrases";
import { configFoldersIn, pluginFolder } from "./config-folder";
import { nodeSourceFiles } from "./source-files";

/** The plugin's settings files, of which the command reads the first. */
export function settingsFilesIn(root: string): string[] {
  const chosen = process.env.ANNALS_CONFIG_FOLDER;
  return (chosen ? [chosen] : configFoldersIn(root))
    .map((config) => join(pluginFolder(root, config), "data.json"))
    .filter(existsSync);
}

export async function readVaultSettings(root: string): Promise<Settings> {
  const [file] = settingsFilesIn(root);
  const chosen = process.env.ANNALS_CONFIG_FOLDER;
  if (!file && chosen) {
    throw new Error(
      `ANNALS_CONFIG_FOLDER names "${chosen}", where this vault has no settings of Task Annals. Correct it or unset it.`,
    );
  }
  if (!file) return defaultSettings;
  try {
    return settingsFrom(await nodeSourceFiles.readText(file));
  } catch (error) {
    const reason = messageOf(error).replace(/\.?$/, ".");
    const remedy = reason.includes("Update") ? "" : " Correct that file or move it away.";
    throw new Error(`The settings in "${file}" cannot be read. ${reason}${remedy}`, {
      cause: error,
    });
  }
}
