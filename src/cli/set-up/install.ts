import { InvalidArgumentError, type Command } from "commander";
import { minAppVersion, name as pluginName, version } from "../../../manifest.json";
import {
  configFoldersIn,
  pluginFolder,
  usualConfigFolder,
  vaultAround,
} from "../../node/config-folder";
import { explainFileError } from "../../node/file-errors";
import {
  installedPlugin,
  isNewerThanOurs,
  placePlugin,
  readPlugin,
  type InstallOutcome,
} from "../../node/plugin-files";
import { settingsFilesIn } from "../../node/vault-settings";
import { listOf } from "../../wording/phrases";
import { addCommand } from "../command";
import { findVault } from "../options/find-vault";
import { vaultOption, type VaultOptions } from "../options/open-vault";
import { finish } from "../terminal";
import { packageRoot } from "./package-root";

interface Options extends VaultOptions {
  configFolder?: string;
  force?: boolean;
}

interface Install {
  path: string;
  outcome: InstallOutcome;
  previousVersion: string | null;
  enabled: boolean;
}

export function addInstallCommand(program: Command): void {
  addCommand(program, {
    usage: "install",
    summary: "put the Obsidian plugin in a vault, or update it there",
    details: "The plugin's settings and your notes stay as they are.",
    examples: [
      "annals install --vault ~/Notes",
      "annals install --vault ~/Notes --config-folder .obsidian-mobile",
    ],
  })
    .addOption(vaultOption())
    .option(
      "--config-folder <name>",
      "which of Obsidian's config folders, when the vault has several",
      configFolderName,
    )
    .option("--force", "replace a newer version of the plugin too")
    .action(install);
}

function configFolderName(typed: string): string {
  const name = typed.replace(/[\\/]$/, "");
  if (/^\.[^\\/]+$/.test(name) && name !== "..") return name;
  throw new InvalidArgumentError('Give a name that begins with a dot, such as ".obsidian".');
}

async function install(options: Options): Promise<void> {
  const root = findVault(options.vault);
  const files = await readPlugin(packageRoot());
  const configs = options.configFolder ? [options.configFolder] : await configFoldersFor(root);
  const targets = await Promise.all(
    configs.map(async (config) => ({
      path: pluginFolder(root, config),
      ...(await installedPlugin(root, config)),
    })),
  );
  const newer = targets.find((target) => isNewerThanOurs(target.version));
  if (newer && !options.force) {
    throw new Error(
      `"${newer.path}" holds version ${newer.version ?? ""}, which is newer than this command's ${version}. Update the command, or add "--force" to go back.`,
    );
  }
  const installs: Install[] = [];
  for (const { path, version: previousVersion = null, isEnabled: enabled } of targets) {
    const outcome = await placePlugin(files, path).catch((error: unknown) => {
      throw new Error(`"${path}" cannot be written. ${explainFileError(error)}`, { cause: error });
    });
    installs.push({ path, outcome, previousVersion, enabled });
  }
  const text = [...installs.map(describeInstall), ...nextSteps(installs, root)].join("\n");
  finish({ text, json: { vault: root, version, installs } }, options);
}

/** Those that have the plugin already, or else the only one. */
async function configFoldersFor(root: string): Promise<string[]> {
  const configs = configFoldersIn(root);
  const outer = configs.length === 0 ? vaultAround(root) : undefined;
  if (outer) throw new Error(`"${root}" is a folder of the vault "${outer}". Name that instead.`);
  if (configs.length <= 1) return [configs[0] ?? usualConfigFolder];
  const used = [];
  for (const config of configs) {
    const { missingFiles } = await installedPlugin(root, config);
    if (!missingFiles.includes("manifest.json")) used.push(config);
  }
  if (used.length > 0) return used;
  throw new Error(
    `This vault has the config folders ${listOf(configs)}. Choose one with "--config-folder NAME". Obsidian names its own in Settings, under "Files and links".`,
  );
}

function describeInstall({ path, outcome, previousVersion }: Install): string {
  if (outcome === "installed") return `Installed ${pluginName} ${version} in ${path}`;
  if (outcome === "unchanged") return `${pluginName} ${version} is already in ${path}`;
  const earlier = previousVersion && previousVersion !== version ? previousVersion : "another copy";
  return `Replaced ${earlier} with ${pluginName} ${version} in ${path}`;
}

function nextSteps(installs: readonly Install[], root: string): string[] {
  if (installs.every(({ enabled }) => enabled)) {
    const isChanged = installs.some(({ outcome }) => outcome !== "unchanged");
    return isChanged ? ['If Obsidian is open, run its command "Reload app without saving".'] : [];
  }
  return [
    `Next, in Obsidian ${minAppVersion} or later:`,
    `  1. Open the vault ${root}, or restart Obsidian if it is open.`,
    '  2. In Settings, choose "Community plugins", and turn them on if they are off.',
    `  3. Under "Installed plugins", switch on "${pluginName}".`,
    ...(settingsFilesIn(root).length > 0
      ? []
      : ['  4. Take its offer of the finished tasks in your vault, or choose "Add a source".']),
  ];
}
