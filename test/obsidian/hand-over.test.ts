import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { readDeviceChoices } from "../../src/node/device-choices";
import { openVault } from "../host/driver";
import { scratchFolder } from "../support/command";

test("hands what is chosen on this device to the command, outside the vault", async () => {
  const [home, basePath] = [scratchFolder(), scratchFolder()];
  vi.stubEnv("XDG_STATE_HOME", join(home, ".local/state"));
  onTestFinished(() => void vi.unstubAllEnvs());
  const vault = await openVault({ desktop: { home, basePath } });
  await vault.openSettings();
  const field = vault.dialog.getByLabel("Endpoint", { exact: true });
  await field.waitFor();
  expect(readdirSync(home)).toEqual([]);

  const endpointHanded = async () => (await readDeviceChoices(basePath)).endpoint;
  for (const endpoint of ["http://127.0.0.1:1/v1", undefined]) {
    await field.fill(endpoint ?? "");
    await field.blur();
    await expect.poll(endpointHanded, { timeout: 30_000 }).toBe(endpoint);
    await expect.poll(async () => JSON.stringify(await vault.files())).not.toContain("127.0.0.1");
  }
});
