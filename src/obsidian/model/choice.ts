import type { App } from "obsidian";
import { connectModel, defaultTimeoutMs } from "../../llm/client";
import { ModelError, type Model } from "../../llm/model";
import { discreetModel } from "../../oversight/discreet-model";
import { withoutEchoes } from "../../sources/http/secrets";
import type { SourcePorts } from "../../sources/source";
import type { Vault } from "../../vault/ports";
import type { Device } from "../ports/device";

/** A `Context` is one. */
export interface ModelSurroundings {
  app: Pick<App, "secretStorage">;
  device: Device;
  ports: Pick<SourcePorts, "http" | "clock">;
  vault: Pick<Vault, "list" | "read">;
}

/**
 * The model that was chosen on this device. None of it is in data.json, so a shared vault cannot
 * decide where text or a key goes.
 */
export class ModelChoice {
  constructor(private readonly device: Device) {}

  get endpoint(): string {
    return this.device.get("model:endpoint") ?? "";
  }

  set endpoint(address: string) {
    this.device.set("model:endpoint", address.trim());
  }

  get name(): string {
    return this.device.get("model:name") ?? "";
  }

  set name(name: string) {
    this.device.set("model:name", name.trim());
  }

  get timeoutMs(): number {
    return Number(this.device.get("model:timeout")) || defaultTimeoutMs;
  }

  set timeoutMs(millis: number) {
    this.device.set("model:timeout", String(millis));
  }

  /** Kept for each host, so that a key never follows the endpoint to another. */
  get secretId(): string | undefined {
    return this.device.get(`model:secret:${originOf(this.endpoint)}`);
  }

  set secretId(id: string | undefined) {
    this.device.set(`model:secret:${originOf(this.endpoint)}`, id);
  }
}

/** Sends nothing until it is asked. Throws a `ModelError` that says how to set one. */
export function requiredModel({ app, device, ports, vault }: ModelSurroundings): Model {
  const { endpoint, name, secretId, timeoutMs } = new ModelChoice(device);
  const unusable = (cause: string, remedy: string): ModelError =>
    new ModelError("settings", `${cause}. ${remedy} in the Task Annals settings, under Model.`);
  if (!endpoint) throw unusable("No model is set", "Enter an OpenAI-compatible endpoint");
  if (!name) throw unusable("The endpoint has no model", "Enter a model's name");
  const key = secretId && app.secretStorage.getSecret(secretId);
  if (secretId && !key) throw unusable(`The secret "${secretId}" is empty`, "Choose the key again");
  const settings = { endpoint, model: name, key: key ?? undefined, timeoutMs };
  const http = withoutEchoes(ports.http, settings.key, endpoint);
  return discreetModel(connectModel(settings, { http, clock: ports.clock }), vault);
}

function originOf(endpoint: string): string {
  try {
    return new URL(endpoint).origin;
  } catch {
    return "";
  }
}
