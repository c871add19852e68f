import { pendingRoots } from "../../history/queue";
import { shortIdOf } from "../../tasks/identity";
import { projectOf } from "../../vault/noted";
import { count } from "../../wording/phrases";
import type { Context } from "../context";
import { addToMenus, taskNoteIn } from "../notes/note-command";
import { Picker } from "../picker";
import { writeNarrative } from "./write-narrative";

export function registerNarrative(context: Context): void {
  const command = { id: "write-narrative", name: "Write narrative", icon: "pencil" };
  context.registry.addCommand({
    ...command,
    callback: () => context.attempt(() => writeHereOrPick(context)),
  });
  addToMenus(context, { ...command, run: (note) => writeNarrative(context, note) });
}

async function writeHereOrPick(context: Context): Promise<string | undefined> {
  const { app, annals, attempt } = context;
  const note = await taskNoteIn(context, app.workspace.getActiveFile());
  if (note) return writeNarrative(context, note).then(() => undefined);
  const waiting = pendingRoots(await annals.model());
  if (waiting.length === 0)
    return "No task waits for a narrative. Open a task's note to write one.";
  const picker = new Picker(app, {
    placeholder: "Choose a task that waits for its narrative",
    items: waiting,
    labelOf: ({ facts }) => facts.title,
    detailsOf: (note) =>
      [
        shortIdOf(note.id),
        projectOf(note),
        count(note.root.treeIds.length, "task"),
        note.root.state,
      ].join(" · "),
    choose: (root) => attempt(() => writeNarrative(context, root)),
  });
  context.show(picker);
  return undefined;
}
