import * as z from "zod/mini";
import { oneLine } from "../../markdown/escape";
import { annalsIdOf, trackerIdOf } from "../../tasks/identity";
import type { TaskNote } from "../../vault/catalog";
import { formerNamesOf, matchTask } from "../../vault/match-task";
import { clip } from "../../wording/phrases";
import { addressAction } from "../startup/names";

const parametersSchema = z.object({
  task: z.string().check(z.trim(), z.minLength(1), z.maxLength(1000)),
});

/** It names the task and not its note, so it outlasts a move. Brackets would end a Markdown link. */
export function addressOf(vault: string, { source, id }: TaskNote): string {
  const encode = (text: string): string =>
    encodeURIComponent(text.replace(/\p{Surrogate}/gu, "\uFFFD")).replace(
      /[()'*!]/g,
      (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
    );
  return `obsidian://${addressAction}?vault=${encode(vault)}&task=${encode(annalsIdOf(source, id))}`;
}

/** Anyone can write an address, so all that it can do is name a task. */
export function noteAt(parameters: unknown, notes: Iterable<TaskNote>): TaskNote {
  const task = parametersSchema.safeParse(parameters).data?.task;
  if (task === undefined) {
    throw new Error('This address names no task. Make a new one with "Copy task address".');
  }
  const note = noteWithId(task, notes);
  if (note) return note;
  throw new Error(
    `No note in this vault has the id "${clip(oneLine(task), 80)}". Sync, or open the vault that has it.`,
  );
}

/** By a whole id only: the start of one could come to mean another task. */
export function noteWithId(wanted: string, notes: Iterable<TaskNote>): TaskNote | undefined {
  const named = [...notes].filter((note) =>
    [annalsIdOf(note.source, note.id), trackerIdOf(note.id), ...formerNamesOf(note)].includes(
      wanted,
    ),
  );
  return matchTask(named, wanted)[0];
}
