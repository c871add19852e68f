import type { Model } from "../llm/model";
import { withoutPrivateLinks, type ReadableVault } from "../markdown/private-links";

/** The same model, which is sent no link to a private reflection, whatever the prompt quotes. */
export function discreetModel(model: Model, vault: ReadableVault): Model {
  return {
    ...model,
    ask: async (messages, options) =>
      model.ask(await withoutPrivateLinks(messages, vault), options),
  };
}
