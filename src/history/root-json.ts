import { annalsIdOf } from "../tasks/identity";
import type { RootNote } from "../vault/noted";
import type { Merit } from "./merit";

/** A root of the queue, as both command lines give it. */
export function rootAsJson(note: RootNote & Partial<Merit>): object {
  const { source, id, root, facts, path, reasons } = note;
  const { title, project = null, completedAt = null } = facts;
  const { state } = root;
  return { id: annalsIdOf(source, id), state, title, project, completedAt, path, reasons };
}
