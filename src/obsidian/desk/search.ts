import { ask } from "../../history/search/ask";
import { knowledgeHit } from "../../history/search/hit";
import { Search } from "../../history/search/search";
import { checkQuery } from "../../history/search/terms";
import { titleOf } from "../../notes/mentions";
import type { Context } from "../context";
import { ModelChoice } from "../model/choice";
import { modelUnlessBrowsing } from "../narrative/drafting";
import { auditedSources } from "./reach";
import type { SearchActions } from "./search-panel";

const mostFromSource = 5;
const quotedLength = 400;

/** The index lives as long as the panel that asked for it. */
export function searchActions(context: Context): Omit<SearchActions, "rendering"> {
  const { app, vault, ports, device } = context;
  const propertiesOf = (path: string): Record<string, unknown> | undefined =>
    app.metadataCache.getCache(path)?.frontmatter;
  const search = new Search({ vault, clock: ports.clock, propertiesOf });
  return {
    search,
    mayAsk: () => !device.browseOnly && new ModelChoice(device).endpoint !== "",
    async ask(question, options) {
      const model = modelUnlessBrowsing(context);
      await search.refresh({ signal: options.signal });
      return ask(question, search, model, options);
    },
    knowledge: () =>
      auditedSources(context).map(({ name }) => ({
        name,
        async search(query) {
          context.listeners.refuseWhenBrowsing();
          checkQuery(query);
          const source = auditedSources(context).find((one) => one.name === name);
          const found = (await source?.auditor.searchKnowledge(query, mostFromSource)) ?? [];
          const notes = await context.annals.notes();
          return found.map(({ origin, text, taskId }) => {
            const note = notes.find((one) => one.source === name && one.id === taskId);
            const title = note?.facts ? titleOf(note.facts) : shortened(origin);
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
