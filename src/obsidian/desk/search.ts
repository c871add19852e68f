import { ask, searchOf } from "../../app/search";
import { knowledgeHit } from "../../history/search/hit";
import { checkQuery } from "../../history/search/terms";
import { titleOf } from "../../notes/mentions";
import type { Context } from "../context";
import { ModelChoice } from "../model/choice";
import { modelUnlessBrowsing } from "../narrative/drafting";
import { auditedSources } from "./reach";
import type { SearchActions } from "./search-panel";

const mostFromSource = 5;
const quotedLength = 400;

export function searchActions(context: Context): Omit<SearchActions, "rendering"> {
  const { annals, device } = context;
  return {
    search: searchOf(annals),
    mayAsk: () => !device.browseOnly && new ModelChoice(device).endpoint !== "",
    ask: async (question, options) => ask(annals, question, modelUnlessBrowsing(context), options),
    knowledge: () =>
      auditedSources(context).map(({ name }) => ({
        name,
        async search(query) {
          context.listeners.refuseWhenBrowsing();
          checkQuery(query);
          const source = auditedSources(context).find((one) => one.name === name);
          const found = (await source?.auditor.searchKnowledge(query, mostFromSource)) ?? [];
          const model = await annals.model();
          return found.map(({ origin, text, taskId }) => {
            const note = model.find(name, taskId ?? "");
            const title = note ? titleOf(note.facts) : shortened(origin);
            return {
              ...knowledgeHit({ id: origin, title, text }, query, quotedLength),
              path: note?.path,
            };
          });
        },
      })),
  };
}

/** `roboco://reviews/<a long id>` as `reviews/559dde30`. */
function shortened(origin: string): string {
  return origin.replace(/^\w+:\/\//, "").replace(/(?:-[\da-f]{4}){3}-[\da-f]{12}/gi, "");
}
