import type { Command } from "commander";
import { ask, searchOf } from "../../app/search";
import { type Answer } from "../../history/search/ask";
import { documentKinds, type DocumentKind } from "../../history/search/documents";
import type { SearchHit } from "../../history/search/hit";
import { type Found } from "../../history/search/search";
import { checkQuery, queryTerms } from "../../history/search/terms";
import { ModelError } from "../../llm/model";
import { oneLine } from "../../markdown/escape";
import { clip, count } from "../../wording/phrases";
import { addCommand, atLeast, choiceOption } from "../command";
import { addModelOptions, requiredModel, type ModelOptions } from "../options/model";
import { openVault, vaultOption, type VaultOptions } from "../options/open-vault";
import { exitCodes, finish, showProgress, warn, type Result } from "../terminal";

interface Options extends VaultOptions, ModelOptions {
  limit?: number;
  kind?: DocumentKind;
  ask?: boolean;
  withReflections?: boolean;
}

export function addSearchCommand(program: Command): void {
  const command = addCommand(program, {
    usage: "search <words...>",
    summary: "search the history, or have a model answer from it",
    details:
      "It covers tasks, narratives, findings, audits, reviews and reflections, best match first. Words in quotation marks match as a phrase.",
    arguments: { words: "what to look for, a task's id or, with --ask, a question" },
    examples: [
      "annals search refund rounding --vault ~/Notes",
      `annals search '"partial refund"' --vault ~/Notes`,
      'annals search "Why did refunds take three rounds?" --ask --vault ~/Notes',
    ],
  })
    .addOption(vaultOption())
    .option("--limit <count>", "the most results (default: 20, or 8 with --ask)", atLeast(1))
    .addOption(choiceOption("--kind <kind>", "only one kind of note", documentKinds))
    .option("--ask", "have a model answer from the results, which sends them to the endpoint")
    .option("--with-reflections", "with --ask, let the model read private reflections too");
  addModelOptions(command).action(runSearch);
}

async function runSearch(words: string[], options: Options): Promise<void> {
  const query = words.join(" ");
  checkQuery(query);
  if (queryTerms(query).length === 0) throw new Error("Give a word or a number to search for.");
  if (options.ask && options.kind === "reflection" && !options.withReflections) {
    throw new Error('Reflections are private. Add "--with-reflections" to send them to the model.');
  }
  const { annals, ports } = await openVault(options);
  const model = options.ask ? requiredModel(options, ports.vault) : undefined;
  const search = searchOf(annals);
  await search.refresh({
    onProgress: (done, total) => showProgress(`Reading ${done} of ${total}`),
  });
  for (const [path, reason] of search.unreadable) warn(`"${path}" was not searched. ${reason}`);

  const scope = { limit: options.limit, kinds: options.kind && [options.kind] };
  const result = model
    ? await answered(annals, query, model, { ...scope, reflections: options.withReflections })
    : listed(search.find(query, { ...scope, reflections: true }));
  if (search.entries.length === 0)
    result.text = 'This vault has nothing to search yet. Run "annals sync" first.';
  finish(
    { exitCode: search.unreadable.size > 0 ? exitCodes.failed : undefined, ...result },
    options,
  );
}

function listed({ hits, total, matched }: Found): Result {
  const caveat = {
    all: [],
    similar: ["Nothing matches exactly. These have similar words."],
    some: ["No note has all of the words. These have some."],
  }[matched];
  const rows = hits.map((hit) => {
    const part = hit.part === "text" ? "" : `${hit.part}: `;
    const lines = [headline(hit), hit.snippet.text && part + hit.snippet.text, placeOf(hit)];
    return lines.filter(Boolean).join("\n  ");
  });
  const tally =
    total > hits.length
      ? `The best ${hits.length} of ${count(total, "result")}. "--limit" shows more.`
      : `${count(total, "result")}.`;
  return {
    text: [...caveat, ...rows, tally].join("\n\n"),
    json: { results: hits.map(hitAsJson), total, matched },
  };
}

async function answered(...asked: Parameters<typeof ask>): Promise<Result> {
  let answer: Answer | undefined;
  try {
    answer = await ask(...asked);
  } catch (error) {
    if (!(error instanceof ModelError) || error.failure === "settings") throw error;
    warn(error.message);
    return { text: "", json: { error: error.message }, exitCode: exitCodes.failed };
  }
  if (!answer) {
    const text = "Nothing matches the question, so the model was not asked.";
    return { text, json: { results: [], answer: null } };
  }
  const { sources, ...said } = answer;
  const references = sources.flatMap((hit, place) =>
    said.cited.includes(place + 1) ? [`[${place + 1}] ${headline(hit)}\n    ${placeOf(hit)}`] : [],
  );
  const credit = `Answered by the model ${said.model} from ${count(sources.length, "result")}.`;
  return {
    text: [said.text, references.join("\n"), [credit, ...said.warnings].join(" ")]
      .filter(Boolean)
      .join("\n\n"),
    json: { results: sources.map(hitAsJson), answer: said },
  };
}

function headline({ id, kind, title }: SearchHit): string {
  return `${clip(title, 100)}  (${kind === "task" ? oneLine(id) : kind})`;
}

function placeOf({ path = "", line }: SearchHit): string {
  return oneLine(line ? `${path}:${line}` : path);
}

function hitAsJson({ id, kind, title, path, line, part, snippet }: SearchHit): object {
  return { id, kind, title, path, line: line ?? null, part, snippet: snippet.text };
}
