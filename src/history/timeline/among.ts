import type { Entry } from "./entry";
import type { Timeline } from "./timeline";

export interface Selection {
  paths: ReadonlySet<string>;
  /** A root also counts when only one of its subtasks is among the paths. */
  takesSubtasks: boolean;
}

/** The finished roots among some files, and how many of the files stand for none. */
export function entriesAmong(
  { entries, model }: Timeline,
  { paths, takesSubtasks }: Selection,
): { entries: Entry[]; otherFiles: number } {
  let otherFiles = paths.size;
  const among = entries.filter(({ note }) => {
    const notes = takesSubtasks ? new Set([note, ...model.treeOf(note)]) : [note];
    const found = [...notes].filter(({ path }) => paths.has(path)).length;
    otherFiles -= found;
    return found > 0;
  });
  return { entries: among, otherFiles };
}
