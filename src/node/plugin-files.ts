import { existsSync } from "node:fs";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod/mini";
import { id as pluginId, version } from "../../manifest.json";
import { pluginFolder } from "./config-folder";
import { nodeSourceFiles } from "./source-files";

/** The manifest comes last, so that an install that was cut short does not pass for a whole one. */
export const pluginFiles = ["main.js", "styles.css", "manifest.json"];

export interface InstalledPlugin {
  /** Undefined when there is no manifest that can be read. */
  version: string | undefined;
  missingFiles: string[];
  isEnabled: boolean;
}

export type InstallOutcome = "installed" | "updated" | "unchanged";

const manifestSchema = z.object({ version: z.string() });

export async function installedPlugin(root: string, config: string): Promise<InstalledPlugin> {
  const folder = pluginFolder(root, config);
  const enabled = await readJson(join(root, config, "community-plugins.json"));
  return {
    version: manifestSchema.safeParse(await readJson(join(folder, "manifest.json"))).data?.version,
    missingFiles: pluginFiles.filter((file) => !existsSync(join(folder, file))),
    isEnabled: Array.isArray(enabled) && enabled.includes(pluginId),
  };
}

export function isNewerThanOurs(other: string | undefined): boolean {
  const release = other?.replace(/[-+].*/, "") ?? "";
  return /^\d/.test(release) && release.localeCompare(version, "en", { numeric: true }) > 0;
}

/** The built plugin, by file name. */
export async function readPlugin(packageRoot: string): Promise<Map<string, Buffer>> {
  const files = new Map<string, Buffer>();
  for (const name of pluginFiles) {
    if (!existsSync(join(packageRoot, name)))
      throw new Error(`${name} is not in "${packageRoot}". Run "npm run build" there.`);
    files.set(name, await readFile(join(packageRoot, name)));
  }
  return files;
}

/** Replaces each of the plugin's own files whole, and touches no other. */
export async function placePlugin(
  files: ReadonlyMap<string, Buffer>,
  folder: string,
): Promise<InstallOutcome> {
  const isFirst = !pluginFiles.some((name) => existsSync(join(folder, name)));
  let outcome: InstallOutcome = "unchanged";
  await mkdir(folder, { recursive: true });
  for (const [name, bytes] of files) {
    const path = join(folder, name);
    if ((await readFile(path).catch(() => undefined))?.equals(bytes)) continue;
    const temporary = `${path}.${process.pid}.tmp`;
    try {
      await writeFile(temporary, bytes);
      await rename(temporary, path);
    } finally {
      await rm(temporary, { force: true });
    }
    outcome = isFirst ? "installed" : "updated";
  }
  return outcome;
}

async function readJson(path: string): Promise<unknown> {
  try {
    return JSON.parse(await nodeSourceFiles.readText(path));
  } catch {
    return undefined;
  }
}
