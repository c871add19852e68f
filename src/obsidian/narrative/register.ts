import { pendingRoots } from "../../sync/pending";
import type { Context } from "../context";
import { addToFileMenu, taskNoteIn } from "../notes/note-command";
import { RootPicker } from "./root-picker";
import { writeNarrative } from "./write-narrative";

export function registerNarrative(context: Context): void {
  const command = { id: "write-narrative", name: "Write narrative", icon: "pencil" };
  context.registry.addCommand({
    ...command,
    callback: () => context.attempt(() => writeHereOrPick(context)),
  });
  addToFileMenu(context, { ...command, run: (note) => writeNarrative(context, note) });
}

async function writeHereOrPick(context: Context): Promise<string | undefined> {
  const { app, annals, attempt } = context;
  const note = await taskNoteIn(context, app.workspace.getActiveFile());
  if (note) return writeNarrative(context, note).then(() => undefined);
  const waiting = pendingRoots(await annals.notes());
  if (waiting.length === 0)
    return "No task waits for a narrative. Open a task's note to write one.";
  context.show(
    new RootPicker(app, waiting, (root) => attempt(() => writeNarrative(context, root))),
  );
  return undefined;
}
