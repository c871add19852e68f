import type { Command } from "commander";
import { draftsOf } from "../../app/drafts";
import { rootAsJson } from "../../history/root-json";
import { ModelError, type Model } from "../../llm/model";
import type { NarrativeChange } from "../../notes/narrate";
import { defaultContextTokens } from "../../oversight/drafts/compose";
import { hasProblems } from "../../sync/report";
import { annalsIdOf } from "../../tasks/identity";
import type { TaskNote } from "../../vault/catalog";
import { isRootNote } from "../../vault/noted";
import { addCommand, atLeast, exclusiveAmong, taskArgument } from "../command";
import { describeReport } from "../notes/sync-report";
import { syncShown } from "../notes/sync-shown";
import {
  addRepoOption,
  connectionsOf,
  sourceOptions,
  type SourceOptions,
} from "../options/connections";
import { givenText } from "../options/given-text";
import { addModelOptions, requiredModel, type ModelOptions } from "../options/model";
import { openVault, vaultOption, type OpenVault, type VaultOptions } from "../options/open-vault";
import { exitCodes, finish, showProgress, warn, type Result } from "../terminal";
import { narrateQueue } from "./queue";
import { narrativeOutcomes } from "./queue-text";

interface NarrateOptions extends VaultOptions, SourceOptions, ModelOptions {
  text?: string;
  file?: string;
  by?: string;
  stillAccurate?: boolean;
  notNeeded?: boolean;
  draft?: boolean;
  again?: boolean;
  context?: number;
  accept?: boolean;
  all?: boolean;
}

const ways = ["text", "file", "draft", "accept", "stillAccurate", "notNeeded"];

export function addNarrateCommand(program: Command): void {
  const way = exclusiveAmong(ways);
  const narrate = addCommand(program, {
    usage: "narrate [task]",
    summary: "write the narrative of a finished top-level task",
    details:
      "A narrative says in plain words what was done and why. With no task it asks for each that waits, and shows its tree. With a task, give one of the flags from --text to --not-needed. It works from the notes alone; with --source it syncs the task first.",
    arguments: { task: taskArgument },
    examples: [
      'annals narrate shop-42 --vault ~/Notes --text "Refunds now work line by line."',
      "annals narrate --vault ~/Notes",
      "annals narrate shop-42 --vault ~/Notes --draft --endpoint http://localhost:11434/v1 --model NAME",
      "annals narrate shop-42 --vault ~/Notes --still-accurate",
    ],
  })
    .addOption(vaultOption())
    .addOption(way("--text <text>", "the narrative"))
    .addOption(
      way("--file <file>", 'read the narrative from a file, or from standard input for "-"'),
    )
    .addOption(
      way(
        "--draft",
        "have a model draft it, which sends the task and its subtasks to the endpoint",
      ),
    )
    .addOption(way("--accept", "accept the model's draft as the narrative"))
    .addOption(way("--still-accurate", "keep a stale narrative, and mark it as current"))
    .addOption(way("--not-needed", 'take the task off the list of "annals pending"'))
    .option("--by <name>", "who wrote or accepted it (default: your name in the plugin)")
    .option("--all", "with no task: also small lone tasks")
    .option("--again", "with --draft: ask for a new one though the present one is current")
    .option(
      "--context <tokens>",
      `with --draft: how much the model can take in (default: ${defaultContextTokens})`,
      atLeast(1000),
    );
  addModelOptions(addRepoOption(narrate));
  for (const option of sourceOptions()) narrate.addOption(option);
  narrate.action(writeNarrative);
}

async function writeNarrative(
  reference: string | undefined,
  options: NarrateOptions,
  command: Command,
): Promise<void> {
  const isTyped = (name: string): boolean => command.getOptionValueSource(name) === "cli";
  if (!options.draft && ["again", "context", "model", "endpoint"].some(isTyped))
    throw new Error('"--again", "--context", "--model" and "--endpoint" go with "--draft".');
  if (reference === undefined) {
    if ([...ways, "source", "name"].some(isTyped))
      throw new Error(
        'Name the task, as in "annals narrate shop-42". "annals pending" lists them.',
      );
    finish(await narrateQueue(await openVault(options), options), options);
    return;
  }
  if (options.all) throw new Error('"--all" goes through the queue, so leave out the task.');
  const change = options.draft ? undefined : await changeFrom(options);
  const vault = await openVault(options);
  const wanted = change ?? requiredModel(options, vault.ports.vault);
  for (const connection of options.source ? connectionsOf(vault) : []) {
    const report = await syncShown(vault, connection, { tree: reference });
    if (hasProblems(report)) warn(describeReport(report));
  }
  const note = await vault.annals.find(reference);
  const result = await ("kind" in wanted
    ? changeNarrative(vault, note, wanted)
    : draftNarrative(vault, note, wanted, options));
  const id = annalsIdOf(note.source, note.id);
  const after = await vault.annals.find(note.path);
  const about = isRootNote(after) ? rootAsJson(after) : { id, path: note.path };
  finish({ ...result, json: { ...about, ...result.json } }, options);
}

async function changeNarrative(
  { annals }: OpenVault,
  note: TaskNote,
  change: NarrativeChange,
): Promise<Result & { json: object }> {
  const changed = await annals.narrate(note, change);
  const isReplaced = changed && change.kind === "write" && note.root?.text && !note.root.draft;
  const kept = isReplaced ? '\nThe text that it replaces is under "Earlier narratives".' : "";
  return {
    text: `${changed ? narrativeOutcomes[change.kind] : "Nothing to change"}: ${note.path}${kept}`,
    json: { changed },
  };
}

async function draftNarrative(
  { annals }: OpenVault,
  note: TaskNote,
  model: Model,
  { again, context }: NarrateOptions,
): Promise<Result & { json: object }> {
  showProgress(`Asking ${model.name} at ${model.endpoint}`);
  try {
    const draft = await draftsOf(annals).draft(note, model, { again, contextTokens: context });
    const { text, remarks } = draft;
    const changed = draft.outcome === "drafted";
    const state = changed
      ? `Draft by ${draft.model} saved: ${note.path}`
      : `This draft by ${draft.model} is current, and "--again" asks for another: ${note.path}`;
    const next = 'Read it, then edit it or run this with "--accept".';
    return {
      text: [text, "", ...remarks, state, next].join("\n"),
      json: { changed, draft: { text, model: draft.model, remarks } },
    };
  } catch (error) {
    if (!(error instanceof ModelError) || error.failure === "settings") throw error;
    warn(error.message);
    return { text: "", json: { changed: false, error: error.message }, exitCode: exitCodes.failed };
  }
}

async function changeFrom(options: NarrateOptions): Promise<NarrativeChange> {
  const { by } = options;
  if (options.stillAccurate) return { kind: "still-accurate" };
  if (options.notNeeded) return { kind: "not-needed" };
  if (options.accept) return { kind: "accept", by };
  const text = await givenText(options);
  if (text !== undefined) return { kind: "write", origin: "outside", text, by };
  throw new Error(
    'Give the narrative with "--text" or "--file", or use "--draft", "--accept", "--still-accurate" or "--not-needed".',
  );
}
