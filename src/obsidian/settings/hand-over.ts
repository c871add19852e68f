import { Turns } from "../../pacing/turns";
import type { Context } from "../context";
import { ModelChoice } from "../model/choice";

/** Lets the annals command on this computer use the name, model and repository chosen here. */
export function registerHandOver({ device, repository, ready }: Context): void {
  const { vaultFolder } = repository;
  if (vaultFolder === undefined) return;
  const turns = new Turns();
  let handed: string | undefined;
  const handOver = async (): Promise<void> => {
    const { endpoint, name } = new ModelChoice(device);
    const choices = { by: device.author, endpoint, model: name, repo: repository.path };
    if (JSON.stringify(choices) === handed) return;
    const { saveDeviceChoices } = await import("../../node/device-choices");
    await saveDeviceChoices(vaultFolder, choices);
    handed = JSON.stringify(choices);
  };
  // The plugin works without it, and "annals doctor" shows what has reached the command.
  const attempt = (): void => void turns.take(handOver).catch(() => undefined);
  void ready.then(attempt);
  device.changed.listen(attempt);
}
