import { renamed } from "../tasks/renaming";
import { withFacts } from "./merge";
import { editable } from "./read";
import { idProperties } from "./render";

/** A task note under another source name. Throws with the reason when it cannot be changed. */
export function withSourceName(existing: string, source: string, path: string): string {
  const note = editable(existing);
  const { id, record } = note;
  const task = record.task && renamed(record.task, note, { source, id });
  return withFacts(
    note.text,
    note,
    idProperties(source, task ?? { id }),
    { ...record, source, task },
    path,
  ).text;
}
