import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { id as pluginId } from "../../manifest.json";
import { defaultSettings, settingsSchema, type Settings } from "../sync/settings";
import { messageOf } from "../tasks/phrases";
import { nodeSourceFiles } from "./source-files";

/** The plugin's settings file. A vault's config folder can have any name that begins with a dot. */
export function settingsFileIn(root: string): string | undefined {
  const hidden = (existsSync(root) ? readdirSync(root) : []).filter((name) => name.startsWith("."));
  return [".obsidian", ...hidden.sort()]
    .map((folder) => join(root, folder, "plugins", pluginId, "data.json"))
    .find(existsSync);
}

export async function readVaultSettings(root: string): Promise<Settings> {
  const file = settingsFileIn(root);
  if (!file) return defaultSettings;
  try {
    return settingsSchema.parse(JSON.parse(await nodeSourceFiles.readText(file)));
  } catch (error) {
    const reason = error instanceof z.core.$ZodError ? z.prettifyError(error) : messageOf(error);
    throw new Error(
      `The settings in "${file}" cannot be read. Correct that file or remove it.\n${reason}`,
      { cause: error },
    );
  }
}
