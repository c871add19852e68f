import type { Model } from "../../llm/model";
import { defaultContextTokens } from "../../oversight/drafts/compose";
import type { Context } from "../context";
import { requiredModel } from "../model/choice";

export const contextTokensKey = "model:context-tokens";

/** How much this device's model can take in. */
export function contextTokensOf({ device }: Context): number {
  return Number(device.get(contextTokensKey)) || defaultContextTokens;
}

/** Throws with the remedy when this device may not ask a model, or has none. */
export function modelUnlessBrowsing(context: Context): Model {
  if (!context.device.browseOnly) return requiredModel(context);
  throw new Error(
    'This device only browses. To ask a model, turn off "Browse only" in the settings.',
  );
}
