import * as z from "zod/mini";
import { documentKinds } from "../../history/search/documents";
import { Search } from "../../history/search/search";
import { liesAmongReflections } from "../../markdown/private-links";
import type { Desk } from "../../oversight/desk";
import { triage } from "../../oversight/triage";
import { anId, effects, pageOf, paging, shortText, type AddTool } from "./tool";

export function addHistoryTools(add: AddTool, desk: Desk, reflections: boolean): void {
  const search = new Search(desk.ports);

  add("triage", {
    description:
      "The tasks that need a look, and why, most pressing first. It covers the notes, and the unfinished work at each source that answers.",
    input: paging,
    hints: effects.readsSource,
    async run(page, { signal }) {
      const { tasks, warnings } = await desk.tasks(signal);
      const items = triage(tasks, desk.ports.clock.now()).map((item) => ({
        ...item,
        path: item.path || undefined,
      }));
      return { ...pageOf("items", items, page), warnings };
    },
  });

  add("search", {
    description: "Ranked search over the vault's tasks, narratives, findings, audits and reviews.",
    input: {
      query: anId("Words, or a task's id"),
      kind: z.optional(z.enum(documentKinds)),
      ...paging,
    },
    hints: effects.readsLocally,
    async run({ query, kind, limit, offset }, { signal }) {
      if (kind === "reflection" && !reflections)
        throw new Error(
          'Reflections are private. The user can add "--with-reflections" to "annals mcp".',
        );
      await search.refresh({ signal });
      const scope = {
        limit: offset + limit + 1,
        kinds: kind && [kind],
        reflections,
        snippetLength: 300,
      };
      const { hits, total, matched } = search.find(query, scope);
      const results = hits.map((hit) => ({ ...hit, snippet: hit.snippet.text }));
      const unreadable = [...search.unreadable.keys()].filter(
        (path) => reflections || !liesAmongReflections(path),
      );
      return { ...pageOf("results", results, { limit, offset }), total, matched, unreadable };
    },
  });
}
