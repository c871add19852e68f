import { timeline } from "../../app/history";
import { filterEntries, filterSchema, noFilter } from "../../history/timeline/filter";
import { withoutPrivateLinks } from "../../markdown/private-links";
import { isOpen } from "../../tasks/finding";
import { annalsIdOf } from "../../tasks/identity";
import type { TaskFacts } from "../../tasks/task";
import type { TaskNote } from "../../vault/catalog";
import type { Finished } from "../../vault/finished";
import type { Context } from "../context";
import { addressOf, noteWithId } from "./address";
import type { AnnalsTask, CompletedRoot } from "./types";

// Every answer is a copy, so a caller cannot change what the views show.

export async function taskWithId(
  { app, annals, ready }: Context,
  id: unknown,
): Promise<AnnalsTask | undefined> {
  if (typeof id !== "string") throw new Error("A task's id is text.");
  await ready;
  const note = noteWithId(id, (await annals.model()).byPath.values());
  return note?.facts && describeTask(app.vault.getName(), note, note.facts);
}

export async function completedRoots(context: Context, given: object): Promise<CompletedRoot[]> {
  const filter = filterSchema.parse(given);
  const read: Record<string, unknown> = filter;
  // The view forgives a filter that it cannot read. A program would get wrong answers.
  for (const [key, value] of Object.entries<unknown>({ ...given })) {
    if (value === undefined || value === read[key]) continue;
    throw new Error(
      `The filter's "${key}" cannot be used. Its keys are ${Object.keys(noFilter).join(", ")}, and a day is written as 2026-03-01.`,
    );
  }
  await context.ready;
  const { entries, model } = await timeline(context.annals);
  return describeRoots(context, filterEntries(entries, filter, model.zone));
}

export function describeRoots(
  { app, vault }: Pick<Context, "app" | "vault">,
  roots: readonly Finished[],
): Promise<CompletedRoot[]> {
  const described = roots.map((root) => describeRoot(app.vault.getName(), root));
  return withoutPrivateLinks(described, vault);
}

function describeRoot(vault: string, root: Finished): CompletedRoot {
  const { note, cycleMillis, rework, findings, narrative } = root;
  return {
    ...describeTask(vault, note, note.facts),
    subtaskIds: note.root.treeIds.flatMap((id) =>
      id === note.id ? [] : annalsIdOf(note.source, id),
    ),
    cycleMillis,
    rework,
    openFindings: findings?.filter(isOpen).length,
    narrative: { state: narrative, text: note.root.text },
  };
}

function describeTask(vault: string, note: TaskNote, facts: TaskFacts): AnnalsTask {
  const { title, status, state, parentId, project, team, assignee, createdAt, completedAt } = facts;
  return {
    id: annalsIdOf(note.source, note.id),
    path: note.path,
    address: addressOf(vault, note),
    parentId: parentId && annalsIdOf(note.source, parentId),
    ...{ title, status, state, project, team, assignee, createdAt, completedAt },
  };
}
