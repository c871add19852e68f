import type { Command } from "commander";
import { connectModel } from "../../llm/client";
import { ModelError, type Model } from "../../llm/model";
import type { ReadableVault } from "../../markdown/private-links";
import { nodeClock } from "../../node/clock";
import { nodeHttp } from "../../node/http";
import { discreetModel } from "../../oversight/discreet-model";
import { withoutEchoes } from "../../sources/http/secrets";

export interface ModelOptions {
  endpoint?: string;
  model?: string;
}

export const howToSetModel = [
  "Name an OpenAI-compatible endpoint and one of its models:",
  "  --endpoint http://localhost:11434/v1 --model NAME",
  "or set ANNALS_LLM_ENDPOINT and ANNALS_LLM_MODEL. A key goes in ANNALS_LLM_KEY.",
].join("\n");

export function addModelOptions(command: Command): Command {
  return command
    .option(
      "--endpoint <url>",
      "an OpenAI-compatible API (default: $ANNALS_LLM_ENDPOINT, or the plugin's setting); a key goes in $ANNALS_LLM_KEY",
    )
    .option(
      "--model <name>",
      "the model to ask there (default: $ANNALS_LLM_MODEL, or the plugin's setting)",
    );
}

/** Undefined when no model is set. Throws when one is half set. */
export function optionalModel(options: ModelOptions, env = process.env): Model | undefined {
  const endpoint = (options.endpoint ?? env.ANNALS_LLM_ENDPOINT)?.trim();
  const model = (options.model ?? env.ANNALS_LLM_MODEL)?.trim();
  if (!endpoint && !model) return undefined;
  if (!endpoint || !model) {
    const missing = endpoint ? "The endpoint has no model" : "The model has no endpoint";
    throw new ModelError("settings", `${missing}. ${howToSetModel}`);
  }
  const seconds = env.ANNALS_LLM_TIMEOUT ? Number(env.ANNALS_LLM_TIMEOUT) : undefined;
  if (seconds !== undefined && !(seconds > 0 && seconds <= 86_400)) {
    throw new ModelError("settings", "Set ANNALS_LLM_TIMEOUT to seconds, at most 86400.");
  }
  return connectModel(
    { endpoint, model, key: env.ANNALS_LLM_KEY, timeoutMs: seconds && seconds * 1000 },
    { http: withoutEchoes(nodeHttp, env.ANNALS_LLM_KEY, endpoint), clock: nodeClock },
  );
}

/** `vault` is where the links in a prompt lead. */
export function requiredModel(options: ModelOptions, vault: ReadableVault): Model {
  const model = optionalModel(options);
  if (!model) throw new ModelError("settings", `No model is set. ${howToSetModel}`);
  return discreetModel(model, vault);
}
