import type { Command } from "commander";
import { oneLine } from "../../markdown/escape";
import { pendingRoots } from "../../sync/pending";
import { annalsIdOf, shortIdOf } from "../../tasks/identity";
import { dayIn } from "../../tasks/time";
import type { TaskNote } from "../../vault/catalog";
import type { RootNote } from "../../vault/noted";
import { clip, count } from "../../wording/phrases";
import { addCommand } from "../command";
import { openVault, vaultOption, type VaultOptions } from "../options/open-vault";
import { finish } from "../terminal";

export function addPendingCommand(program: Command): void {
  addCommand(program, {
    usage: "pending",
    summary: "list the finished work that waits for a narrative",
    details:
      "Each line has a top-level task's id, state, day of completion and title, oldest first. The state is pending (nothing is written), draft (a model's text, not yet accepted) or stale (the work changed afterwards).",
    examples: ["annals pending --vault ~/Notes"],
  })
    .addOption(vaultOption())
    .option("--all", "also tasks with neither subtasks nor findings")
    .action(listPending);
}

async function listPending(options: VaultOptions & { all?: boolean }): Promise<void> {
  const { annals } = await openVault(options);
  const notes = await annals.notes();
  const roots = pendingRoots(notes, options);
  const idWidth = roots.reduce((widest, { id }) => Math.max(widest, shortIdOf(id).length), 0);
  const rows = roots.map(({ id, root, facts }) => {
    const day = facts.completedAt ? dayIn(annals.zone, facts.completedAt) : "";
    return [
      oneLine(shortIdOf(id)).padEnd(idWidth),
      root.state.padEnd(7),
      day.padEnd(10),
      clip(oneLine(facts.title), 80),
    ].join("  ");
  });
  const next = roots.length > 0 ? ['"annals narrate" goes through them, one by one.'] : [];
  const text = [...rows, describeQueue(notes, options), ...next].join("\n");
  finish({ text, json: { roots: roots.map(rootAsJson) } }, options);
}

export function describeQueue(notes: readonly TaskNote[], options: { all?: boolean }): string {
  if (notes.length === 0) return 'This vault has no task notes yet. Run "annals sync" first.';
  const waiting = pendingRoots(notes, options).length;
  const lone = pendingRoots(notes, { all: true }).length - waiting;
  const more =
    lone > 0 ? ` "--all" adds ${count(lone, "root")} with neither subtasks nor findings.` : "";
  return `${count(waiting, "root waits", "roots wait")} for a narrative.${more}`;
}

export function rootAsJson({ source, id, root, facts, path }: RootNote): object {
  const { title, project = null, completedAt = null } = facts;
  return { id: annalsIdOf(source, id), state: root.state, title, project, completedAt, path };
}
