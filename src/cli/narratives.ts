import { text as readStream } from "node:stream/consumers";
import { Option, type Command } from "commander";
import { oneLine } from "../markdown/escape";
import { explainFileError } from "../node/file-errors";
import { readTextFile } from "../node/text-file";
import type { NarrativeChange } from "../notes/narrate";
import { isRootNote, pendingRoots, type RootNote } from "../sync/pending";
import { hasProblems } from "../sync/report";
import { annalsIdOf, shortIdOf } from "../tasks/identity";
import { clip, count } from "../tasks/phrases";
import { localDayOf } from "../tasks/time";
import { addCommand } from "./command";
import { connectionsFor, sourceOptions, type SourceOptions } from "./connections";
import { openVault, vaultOption, type VaultOptions } from "./open-vault";
import { syncShown } from "./sync";
import { describeReport } from "./sync-report";
import { finish, warn } from "./terminal";

interface NarrateOptions extends VaultOptions, SourceOptions {
  text?: string;
  file?: string;
  by?: string;
  stillAccurate?: boolean;
  notNeeded?: boolean;
}

export function addNarrativeCommands(program: Command): void {
  addCommand(program, {
    usage: "pending",
    summary: "list the roots that wait for a narrative, oldest first",
    examples: ["annals pending --vault ~/Notes"],
  })
    .addOption(vaultOption())
    .option("--all", "also roots with neither subtasks nor findings")
    .action(listPending);

  const ways = ["text", "file", "stillAccurate", "notNeeded"];
  const way = (flags: string, description: string): Option => {
    const option = new Option(flags, description);
    return option.conflicts(ways.filter((other) => other !== option.attributeName()));
  };
  const narrate = addCommand(program, {
    usage: "narrate <task>",
    summary: "write a root's narrative; the task is an id, or a unique start of one",
    examples: [
      'annals narrate shop-42 --vault ~/Notes --text "Refunds now work line by line."',
      "annals narrate shop-42 --vault ~/Notes --still-accurate",
    ],
  })
    .addOption(vaultOption())
    .addOption(way("--text <text>", "the narrative"))
    .addOption(
      way("--file <file>", 'read the narrative from a file, or from standard input for "-"'),
    )
    .addOption(way("--still-accurate", "keep a stale narrative, and mark it as current"))
    .addOption(way("--not-needed", "take the root off the queue"))
    .option("--by <name>", "who wrote it");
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
  const change = await changeFrom(options);
  const vault = await openVault(options);
  for (const connection of options.source ? connectionsFor(options, vault) : []) {
    const report = await syncShown(vault, connection, { tree: reference });
    if (hasProblems(report)) warn(describeReport(report));
  }
  const note = await vault.annals.find(reference);
  const changed = await vault.annals.narrate(note, change);
  const after = await vault.annals.find(annalsIdOf(note.source, note.id));
  const done = {
    write: "Narrative saved",
    draft: "Draft saved",
    accept: "Draft accepted",
    "still-accurate": "Marked as still accurate",
    "not-needed": "Taken off the queue",
  };
  finish(
    {
      text: `${changed ? done[change.kind] : "Nothing to change"}: ${note.path}`,
      json: {
        ...(isRootNote(after)
          ? rootAsJson(after)
          : { id: annalsIdOf(note.source, note.id), path: note.path }),
        changed,
      },
    },
    options,
  );
}

async function changeFrom({
  text,
  file,
  by,
  stillAccurate,
  notNeeded,
}: NarrateOptions): Promise<NarrativeChange> {
  if (stillAccurate) return { kind: "still-accurate" };
  if (notNeeded) return { kind: "not-needed" };
  if (text !== undefined) return { kind: "write", origin: "outside", text, by };
  if (file === undefined) {
    throw new Error(
      'Give the narrative with "--text" or "--file", or use "--still-accurate" or "--not-needed".',
    );
  }
  try {
    return {
      kind: "write",
      origin: "outside",
      text: await (file === "-" ? readStream(process.stdin) : readTextFile(file)),
      by,
    };
  } catch (error) {
    throw new Error(`"${file}" cannot be read. ${explainFileError(error)}`, { cause: error });
  }
}
