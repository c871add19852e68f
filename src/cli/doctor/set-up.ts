import { accessSync, constants } from "node:fs";
import { relative } from "node:path";
import { name as pluginName, version } from "../../../manifest.json";
import { engines } from "../../../package.json";
import { usedConfigFoldersIn, vaultAround } from "../../node/config-folder";
import { explainFileError } from "../../node/file-errors";
import {
  installedPlugin,
  isNewerThanOurs,
  pluginFiles,
  type InstalledPlugin,
} from "../../node/plugin-files";
import { readVaultSettings, settingsFilesIn } from "../../node/vault-settings";
import { count, listOf, messageOf } from "../../wording/phrases";
import type { Check, Verdict } from "./check";

export function checkNode(running: string): Check {
  const oldest = engines.node.replace(">=", "");
  if (running.localeCompare(oldest, "en", { numeric: true }) >= 0)
    return { topic: "node", status: "ok", message: running };
  const remedy = `Install Node ${oldest} or later.`;
  return { topic: "node", status: "problem", message: `${running} is too old.`, remedy };
}

export function checkVault(root: string): Verdict {
  try {
    accessSync(root, constants.W_OK);
  } catch (error) {
    const remedy = explainFileError(error);
    return { status: "problem", message: `${root} cannot be written.`, remedy };
  }
  const configs = usedConfigFoldersIn(root);
  if (configs.length > 0) return { status: "ok", message: `${root}, with ${listOf(configs)}` };
  const outer = vaultAround(root);
  if (outer && outer !== root) {
    return {
      status: "problem",
      message: `${root} is only a folder of the vault ${outer}, whose settings are not read.`,
      remedy: `Use --vault "${outer}".`,
    };
  }
  return {
    status: "warning",
    message: `${root} has no config files, so Obsidian has never opened it.`,
    remedy: `The command works as it is. For the plugin, run: ${installLine(root)}`,
  };
}

export async function checkPlugin(root: string): Promise<Check[]> {
  const configs = usedConfigFoldersIn(root);
  const checks: Check[] = [];
  for (const name of configs) {
    const install = installLine(root) + (configs.length > 1 ? ` --config-folder ${name}` : "");
    const verdict = verdictOn(await installedPlugin(root, name), install);
    checks.push({ topic: "plugin", name, ...verdict });
  }
  // A vault may have a config folder for a device that does without the plugin.
  const worksSomewhere = checks.some(({ status }) => status !== "problem");
  return checks.map((check) =>
    worksSomewhere && check.status === "problem" ? { ...check, status: "warning" } : check,
  );
}

function verdictOn(plugin: InstalledPlugin, install: string): Verdict {
  const { version: found, missingFiles, isEnabled } = plugin;
  const remedy = `Run: ${install}`;
  if (missingFiles.length === pluginFiles.length)
    return { status: "problem", message: "It is not installed.", remedy };
  if (missingFiles.length > 0)
    return { status: "problem", message: `It lacks ${listOf(missingFiles)}.`, remedy };
  if (found === undefined)
    return { status: "problem", message: "Its manifest.json cannot be read.", remedy };
  if (!isEnabled) {
    return {
      status: "problem",
      message: `${found} is installed, but switched off.`,
      remedy: `In Obsidian's Settings, under "Community plugins", switch on "${pluginName}".`,
    };
  }
  if (found === version) return { status: "ok", message: `${found}, switched on` };
  return {
    status: "warning",
    message: `It is version ${found}, and this command is ${version}.`,
    remedy: isNewerThanOurs(found) ? "Update the command." : remedy,
  };
}

export async function checkSettings(root: string): Promise<Verdict> {
  const [file, ...others] = settingsFilesIn(root).map((path) => relative(root, path));
  if (!file) return { status: "ok", message: "none saved yet, so the defaults hold" };
  try {
    const { sources, folder } = await readVaultSettings(root);
    const message = `${file}: ${count(sources.length, "source")}, new notes in "${folder}"`;
    if (others.length === 0) return { status: "ok", message };
    return {
      status: "warning",
      message: `${message}. The command does not read ${listOf(others)}.`,
      remedy: "To use another, set ANNALS_CONFIG_FOLDER to the name of its config folder.",
    };
  } catch (error) {
    return { status: "problem", message: messageOf(error) };
  }
}

function installLine(root: string): string {
  return `annals install --vault "${root}"`;
}
