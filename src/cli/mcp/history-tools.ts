import * as z from "zod/mini";
import { alertsOf } from "../../app/alerts";
import type { Annals } from "../../app/annals";
import { triage } from "../../app/desk";
import { searchOf } from "../../app/search";
import { traceFrom } from "../../app/trace";
import { why } from "../../app/why";
import { documentKinds } from "../../history/search/documents";
import { liesAmongReflections } from "../../markdown/private-links";
import { pageOfLists } from "./bounded";
import { anId, effects, pageOf, paging, shortText, type AddTool } from "./tool";

export function addHistoryTools(add: AddTool, annals: Annals, reflections: boolean): void {
  const search = searchOf(annals);

  add("triage", {
    description:
      "The tasks that need a look, and why, most pressing first. It covers the notes, and the unfinished work at each source that answers.",
    input: paging,
    hints: effects.readsSource,
    async run(page, { signal }) {
      const { items, warnings } = await triage(annals, signal);
      const listed = items.map((item) => ({ ...item, path: item.path || undefined }));
      return { ...pageOf("items", listed, page), warnings };
    },
  });

  add("alerts", {
    description:
      "The work that was sent back, with its findings, newest first. It checks each source, and keeps what this computer has noticed until the user dismisses it.",
    input: paging,
    hints: effects.readsSource,
    async run(page, { signal }) {
      const { alerts, warnings } = await alertsOf(annals).check(signal);
      return { ...pageOf("alerts", alerts, page), warnings };
    },
  });

  add("trace", {
    description:
      "What led to a piece of work and what came of it: audit questions, work packages, tasks, findings and narratives, each with why it is linked. Ask again with its nextOffset until there is none.",
    input: {
      id: anId("A task's or a finding's id, one such as Q7 or WP02, or a note's path with #Q7"),
      offset: paging.offset,
    },
    hints: effects.readsLocally,
    async run({ id, offset }, { signal }) {
      const { step, warnings, ...lists } = await traceFrom(annals, id, { signal });
      return pageOfLists(lists, { offset }, { step, warnings });
    },
  });

  add("why", {
    description:
      "Which work made a file, a folder or a line of the code, and why: its tasks, newest first, each with its narrative's first sentence.",
    input: {
      path: shortText("From the top of the repository"),
      line: z.optional(z.int().check(z.minimum(1), z.describe("Needs the repository"))),
      ...paging,
    },
    hints: effects.readsLocally,
    async run({ path, line, ...page }) {
      const { tasks, ...rest } = await why(annals, line ? `${path}:${line}` : path);
      return pageOfLists({ tasks }, page, rest);
    },
  });

  add("search", {
    description: "Ranked search over the vault's tasks, narratives, findings, audits and reviews.",
    input: {
      query: anId("Words, a phrase in quotation marks, or a task's id"),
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
