import type { TaskNote } from "../../vault/catalog";
import type { Context } from "../context";
import { NarrativeDialog } from "./narrative-dialog";
import { narrativeFormFor } from "./narrative-form";
import { renderingIn } from "./rendering";

/** Opens the dialog for a note's tree. Following a link closes it, and unsaved text is kept. */
export async function writeNarrative(context: Context, from: TaskNote): Promise<void> {
  const rendering = renderingIn(context, () => dialog.close());
  const dialog = new NarrativeDialog(context.app, await narrativeFormFor(context, from), rendering);
  context.show(dialog);
}
