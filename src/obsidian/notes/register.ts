import { ConfirmationModal } from "obsidian";
import { outcomeLabels } from "../../sync/report";
import { annalsIdOf } from "../../tasks/identity";
import { groupBy } from "../../values/groups";
import type { TaskNote } from "../../vault/catalog";
import { clip, count, listOf, messageOf } from "../../wording/phrases";
import type { Context } from "../context";
import { hiddenMarkers } from "./hidden-markers";
import { markerGuard } from "./marker-guard";
import { addNoteCommand } from "./note-command";
import { askForOutcome } from "./outcome-dialog";

export function registerNotes(context: Context): void {
  context.registry.registerEditorExtension([hiddenMarkers, markerGuard()]);
  addNoteCommand(context, {
    id: "rematerialize-note",
    name: "Re-materialize this note",
    icon: "refresh-cw",
    run: (note) => rematerialize(context, note),
    several: {
      name: (tasks) => `Re-materialize the notes of ${tasks}`,
      run: (notes) => forEach(notes, (note) => rematerialize(context, note)),
    },
  });
  addNoteCommand(context, {
    id: "repair-note",
    name: "Repair this note",
    icon: "wrench",
    run: (note) => repair(context, note),
    several: {
      name: (tasks) => `Repair the notes of ${tasks}`,
      run: (notes) => forEach(notes, (note) => repair(context, note)),
    },
  });
  addNoteCommand(context, {
    id: "mark-outcome",
    name: "Mark as shipped, dropped or duplicate",
    icon: "package-check",
    run: (note) => askForOutcome(context, note),
    several: {
      name: (tasks) => `Mark ${tasks} as shipped, dropped or duplicate`,
      run: (notes) => askForOutcome(context, ...notes),
    },
  });
  addNoteCommand(context, {
    id: "forget-task",
    name: "Forget this task",
    icon: "eye-off",
    run: (note) => confirmForgetting(context, [note]),
    several: {
      name: (tasks) => `Forget ${tasks}`,
      run: (notes) => confirmForgetting(context, notes),
    },
  });
}

/** One failure does not stop the rest. Notes with the same answer are counted together. */
async function forEach(
  notes: TaskNote[],
  run: (note: TaskNote) => Promise<string>,
): Promise<string> {
  const answers: { name: string; text: string }[] = [];
  for (const note of notes)
    answers.push({ name: nameOf(note), text: await run(note).catch(messageOf) });
  const lines = [...groupBy(answers, ({ text }) => text)].map(([text, alike]) => {
    const names = alike.map(({ name }) => name);
    const said = alike.length > 1 ? text.replace(/^(?:This|The) note/, "Each note") : text;
    return `${listOf(names, 2)}: ${said}`;
  });
  return lines.join("\n");
}

function nameOf({ facts, source, id }: TaskNote): string {
  return `“${clip(facts?.title ?? annalsIdOf(source, id), 80)}”`;
}

async function rematerialize({ listeners }: Context, note: TaskNote): Promise<string> {
  const tree = annalsIdOf(note.source, note.id);
  const { items, counts } = await listeners.syncNow(note.source, { force: note.id, tree });
  const item = items.find(({ path }) => path === note.path);
  if (item) return item.message ?? `This note was ${outcomeLabels[item.outcome]}.`;
  return counts.unchanged > 0 && counts.kept === 0
    ? "This note is up to date."
    : "This note is unchanged. Its task, or part of its tree, is forgotten or no longer in the tracker.";
}

async function repair({ annals, listeners }: Context, note: TaskNote): Promise<string> {
  if (!(await annals.repair(note.path))) return "This note needs no repair.";
  // A source that cannot be reached says so in the status bar, and the repair stands.
  const synced = await listeners.syncNow(note.source).catch(() => undefined);
  const rest = synced ? "" : " The next sync brings its generated parts up to date.";
  return `The note is repaired, with all your words kept.${rest}`;
}

function confirmForgetting(context: Context, notes: TaskNote[]): void {
  const { app, annals, settings } = context;
  const titles = listOf(notes.map(nameOf), 5);
  const ledgers = listOf([...new Set(notes.map(({ source }) => `“_Sources/${source}”`))], 5);
  const [which, is, its] =
    notes.length > 1 ? [count(notes.length, "task"), "are", "their"] : ["this task", "is", "its"];
  const forget = async (): Promise<string> => {
    for (const note of notes) await annals.setForgotten(note, true, settings.current.folder);
    return `${titles} ${is} forgotten. You can now delete ${its} notes for good.`;
  };
  const dialog = new ConfirmationModal(app)
    .setTitle(`Forget ${which}?`)
    .setContent(
      `Syncs will leave out ${titles} and ${its} subtasks, on every device. Their notes stay until you delete them, and then do not come back. To undo this, delete the task's line in the note ${ledgers}.`,
    )
    .addButton((button) =>
      button
        .setButtonText("Forget")
        .setDestructive()
        .onClick(() => context.attempt(forget)),
    )
    .addCancelButton();
  context.show(dialog);
}
