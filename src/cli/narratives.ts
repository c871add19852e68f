import { Option, type Command } from "commander";
import * as z from "zod/mini";
import { ModelError, type Model } from "../llm/model";
import { oneLine } from "../markdown/escape";
import type { NarrativeChange } from "../notes/narrate";
import { defaultContextTokens } from "../oversight/drafts/compose";
import { Drafts } from "../oversight/drafts/drafts";
import type { TaskNote } from "../sync/catalog";
import { isRootNote, pendingRoots, type RootNote } from "../sync/pending";
import { hasProblems } from "../sync/report";
import { annalsIdOf, shortIdOf } from "../tasks/identity";
import { clip, count } from "../tasks/phrases";
import { localDayOf } from "../tasks/time";
import { addCommand } from "./command";
import { connectionsFor, parsedBy, sourceOptions, type SourceOptions } from "./connections";
import { givenText } from "./given-text";
import { addModelOptions, requiredModel, type ModelOptions } from "./model";
import { openVault, vaultOption, type OpenVault, type VaultOptions } from "./open-vault";
import { syncShown } from "./sync";
import { describeReport } from "./sync-report";
import { exitCodes, finish, showProgress, warn, type Result } from "./terminal";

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
}

const contextMessage = "Give a number of tokens, 1000 or more.";
const contextSchema = z.coerce.number(contextMessage).check(z.minimum(1000, contextMessage));

export function addNarrativeCommands(program: Command): void {
  addCommand(program, {
    usage: "pending",
    summary: "list the roots that wait for a narrative, oldest first",
    examples: ["annals pending --vault ~/Notes"],
  })
    .addOption(vaultOption())
    .option("--all", "also roots with neither subtasks nor findings")
    .action(listPending);

  const ways = ["text", "file", "draft", "accept", "stillAccurate", "notNeeded"];
  const way = (flags: string, description: string): Option => {
    const option = new Option(flags, description);
    return option.conflicts(ways.filter((other) => other !== option.attributeName()));
  };
  const narrate = addCommand(program, {
    usage: "narrate <task>",
    summary: "write a root's narrative; the task is an id, or a unique start of one",
    examples: [
      'annals narrate shop-42 --vault ~/Notes --text "Refunds now work line by line."',
      "annals narrate shop-42 --vault ~/Notes --draft --endpoint http://localhost:11434/v1 --model NAME",
      "annals narrate shop-42 --vault ~/Notes --still-accurate",
    ],
  })
    .addOption(vaultOption())
    .addOption(way("--text <text>", "the narrative"))
    .addOption(
      way("--file <file>", 'read the narrative from a file, or from standard input for "-"'),
    )
    .addOption(way("--draft", "have a model draft it, which sends the tree to the endpoint"))
    .addOption(way("--accept", "accept the model's draft as the narrative"))
    .addOption(way("--still-accurate", "keep a stale narrative, and mark it as current"))
    .addOption(way("--not-needed", "take the root off the queue"))
    .option("--by <name>", "who wrote or accepted it")
    .option("--again", "ask for a new draft though the present one is current")
    .option(
      "--context <tokens>",
      `how much the model can take in (default: ${defaultContextTokens})`,
      parsedBy(contextSchema),
    );
  addModelOptions(narrate);
  for (const option of sourceOptions()) narrate.addOption(option);
  narrate.action(writeNarrative);
}

async function listPending(options: VaultOptions & { all?: boolean }): Promise<void> {
  const notes = await (await openVault(options)).annals.notes();
  const roots = pendingRoots(notes, options);
  const lone = pendingRoots(notes, { all: true }).length - roots.length;
  const idWidth = roots.reduce((widest, { id }) => Math.max(widest, shortIdOf(id).length), 0);
  const rows = roots.map(({ id, root, facts }) => {
    const day = facts.completedAt ? localDayOf(facts.completedAt) : "";
    return [
      shortIdOf(id).padEnd(idWidth),
      root.state.padEnd(7),
      day.padEnd(10),
      clip(oneLine(facts.title), 80),
    ].join("  ");
  });
  const tally =
    notes.length === 0
      ? 'This vault has no task notes yet. Run "annals sync" first.'
      : `${count(roots.length, "root waits", "roots wait")} for a narrative.`;
  const more =
    lone > 0 ? ` "--all" adds ${count(lone, "root")} with neither subtasks nor findings.` : "";
  finish(
    { text: [...rows, tally + more].join("\n"), json: { roots: roots.map(rootAsJson) } },
    options,
  );
}

function rootAsJson({ source, id, root, facts, path }: RootNote): object {
  const { title, project = null, completedAt = null } = facts;
  return { id: annalsIdOf(source, id), state: root.state, title, project, completedAt, path };
}

async function writeNarrative(reference: string, options: NarrateOptions): Promise<void> {
  if (!options.draft && (options.again ?? options.context ?? options.model ?? options.endpoint))
    throw new Error('"--again", "--context", "--model" and "--endpoint" go with "--draft".');
  const wanted = options.draft ? requiredModel(options) : await changeFrom(options);
  const vault = await openVault(options);
  for (const connection of options.source ? connectionsFor(options, vault) : []) {
    const report = await syncShown(vault, connection, { tree: reference });
    if (hasProblems(report)) warn(describeReport(report));
  }
  const note = await vault.annals.find(reference);
  const result = await ("kind" in wanted
    ? changeNarrative(vault, note, wanted)
    : draftNarrative(vault, note, wanted, options));
  const id = annalsIdOf(note.source, note.id);
  const after = await vault.annals.find(id);
  const about = isRootNote(after) ? rootAsJson(after) : { id, path: note.path };
  finish({ ...result, json: { ...about, ...result.json } }, options);
}

async function changeNarrative(
  { annals }: OpenVault,
  note: TaskNote,
  change: NarrativeChange,
): Promise<Result & { json: object }> {
  const changed = await annals.narrate(note, change);
  const done = {
    write: "Narrative saved",
    draft: "Draft saved",
    accept: "Draft accepted",
    "still-accurate": "Marked as still accurate",
    "not-needed": "Taken off the queue",
  };
  return {
    text: `${changed ? done[change.kind] : "Nothing to change"}: ${note.path}`,
    json: { changed },
  };
}

async function draftNarrative(
  { annals, ports }: OpenVault,
  note: TaskNote,
  model: Model,
  { again, context }: NarrateOptions,
): Promise<Result & { json: object }> {
  showProgress(`Asking ${model.name} at ${model.endpoint}`);
  try {
    const drafts = new Drafts(annals, ports);
    const draft = await drafts.draft(note, model, { again, contextTokens: context });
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
