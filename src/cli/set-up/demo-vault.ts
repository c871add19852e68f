import { mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { id as pluginId } from "../../../manifest.json";
import { pluginFolder, usualConfigFolder } from "../../node/config-folder";
import { codeOf, explainFileError } from "../../node/file-errors";
import { installedPlugin, isNewerThanOurs, placePlugin, readPlugin } from "../../node/plugin-files";
import { defaultSettings, type SourceSettings } from "../../sync/settings";
import { demoProject, makeDemoRepository } from "./demo-repository";
import { packageRoot } from "./package-root";

const marker = ".annals-demo";
const systemFiles = [".DS_Store", "Thumbs.db", "desktop.ini"];

/** Replaces the plugin's own files, and nothing that a person may have changed. */
export async function prepareDemoVault(root: string, source: SourceSettings): Promise<void> {
  const files = await readPlugin(packageRoot());
  try {
    await mkdir(root, { recursive: true });
    const present = (await readdir(root)).filter((name) => !systemFiles.includes(name));
    if (present.length > 0 && !present.includes(marker))
      throw new Error('It holds files that no demo made. Name a new folder with "--vault DIR".');
    await writeOnce(join(root, marker), 'This vault was made by "annals demo".\n');

    const plugin = pluginFolder(root, usualConfigFolder);
    const { version } = await installedPlugin(root, usualConfigFolder);
    if (!isNewerThanOurs(version)) await placePlugin(files, plugin);
    await writeOnce(join(root, usualConfigFolder, "community-plugins.json"), asJson([pluginId]));
    const sources = await makeDemoRepository(root).then(
      () => [source, demoProject],
      () => [source],
    );
    await writeOnce(join(plugin, "data.json"), asJson({ ...defaultSettings, sources }));
  } catch (error) {
    throw new Error(`The demo cannot use "${root}". ${explainFileError(error)}`, { cause: error });
  }
}

async function writeOnce(path: string, text: string): Promise<void> {
  await writeFile(path, text, { flag: "wx" }).catch((error: unknown) => {
    if (codeOf(error) !== "EEXIST") throw error;
  });
}

function asJson(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}
