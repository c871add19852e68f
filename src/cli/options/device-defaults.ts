import { isAbsolute, join } from "node:path";
import type { Command } from "commander";
import { vaultAround } from "../../node/config-folder";
import { readDeviceChoices } from "../../node/device-choices";
import { expandHome } from "../../node/home";

/** Fills in the flags that were left out with what the plugin has on this device. */
export async function applyDeviceDefaults(command: Command): Promise<void> {
  const given = command.opts<{ vault?: string; endpoint?: string }>();
  const vault = given.vault === undefined ? vaultAround(process.cwd()) : expandHome(given.vault);
  if (vault === undefined) return;
  const { by, repo, endpoint, model } = await readDeviceChoices(vault);
  const { ANNALS_LLM_ENDPOINT, ANNALS_LLM_MODEL } = process.env;
  // A model's name means nothing at another address.
  const hasOwnEndpoint = Boolean(given.endpoint ?? ANNALS_LLM_ENDPOINT);
  const defaults = {
    by,
    repo: repo && (isAbsolute(expandHome(repo)) ? expandHome(repo) : join(vault, repo)),
    endpoint: !hasOwnEndpoint && endpoint,
    model: !hasOwnEndpoint && !ANNALS_LLM_MODEL && model,
  };
  for (const [name, value] of Object.entries(defaults)) {
    const isTaken = command.options.some((option) => option.attributeName() === name);
    if (value && isTaken && command.getOptionValue(name) === undefined)
      command.setOptionValueWithSource(name, value, "config");
  }
}
