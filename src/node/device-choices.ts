import { mkdir, readFile, realpath, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import * as z from "zod/mini";
import { stateFile } from "./state-file";

const choicesSchema = z.object({
  by: z.optional(z.string()),
  endpoint: z.optional(z.string()),
  model: z.optional(z.string()),
  repo: z.optional(z.string()),
});

/**
 * What the plugin keeps for one device, under the names of the command's flags. It reaches the
 * command outside the vault, where a teammate cannot change who signs or where text is sent.
 */
export type DeviceChoices = z.infer<typeof choicesSchema>;

export async function readDeviceChoices(vaultFolder: string): Promise<DeviceChoices> {
  try {
    return choicesSchema.parse(JSON.parse(await readFile(await fileFor(vaultFolder), "utf8")));
  } catch {
    return {};
  }
}

/** With nothing chosen there is no file. */
export async function saveDeviceChoices(
  vaultFolder: string,
  choices: DeviceChoices,
): Promise<void> {
  const file = await fileFor(vaultFolder);
  if (!Object.values(choices).some(Boolean)) return rm(file, { force: true });
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, JSON.stringify(choices), { mode: 0o600 });
}

async function fileFor(vaultFolder: string): Promise<string> {
  return stateFile(await realpath(vaultFolder), "plugin-choices");
}
