import { answerFrom, type Answer } from "../history/search/ask";
import type { SearchHit } from "../history/search/hit";
import { Search, type FindOptions } from "../history/search/search";
import { shrinking, type Model } from "../llm/model";
import { oncePer } from "../values/once";
import { count } from "../wording/phrases";
import type { Annals } from "./annals";

export interface AskOptions extends Pick<FindOptions, "limit" | "kinds" | "reflections"> {
  /** Hits of a source's own knowledge search. */
  more?: readonly SearchHit[];
  signal?: AbortSignal;
}

/** Eight passages of this length, with their facts, fit a context of 4,000 tokens. */
const passages = { limit: 8, snippetLength: 900 };

export const searchOf = oncePer((annals: Annals) => new Search(annals.catalog.reader));

/** Undefined when the search finds nothing, and then nothing is sent. Rejects with a `ModelError`. */
export async function ask(
  annals: Annals,
  question: string,
  model: Model,
  { more = [], signal, limit = passages.limit, ...scope }: AskOptions = {},
): Promise<Answer | undefined> {
  const search = searchOf(annals);
  await search.refresh({ signal });
  const { hits } = search.find(question, { ...scope, ...passages, limit, anyWord: true });
  const sources = [...hits, ...more];
  if (sources.length === 0) return undefined;
  const vault = await annals.model();
  const { result, advice } = await shrinking(0.5 / sources.length, (share) =>
    answerFrom(
      { question, sources: sources.slice(0, Math.ceil(sources.length * share)), vault },
      model,
      signal,
    ),
  );
  const given = result.sources.length;
  const cut =
    given < sources.length
      ? [
          `The model had room for only the best ${given} of ${count(sources.length, "result")}.`,
          advice ?? [],
        ].flat()
      : [];
  return { ...result, warnings: [...result.warnings, ...cut] };
}
