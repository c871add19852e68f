import * as z from "zod/mini";
import { idsIn } from "../tasks/fingerprint";
import { taskFactsSchema } from "../tasks/task";
import { unsettledConflict } from "./format";
import { narrativeOf, narrativeStates } from "./narrative";
import { readNote } from "./read";
import { draftSchema } from "./record";
import type { RenderedTask } from "./render";

/** What the index keeps of a task note. */
export const noteSummarySchema = z.object({
  source: z.string(),
  id: z.string(),
  /** Absent when the note is too damaged, or too new, to tell. */
  facts: z.optional(taskFactsSchema),
  /** Only a root has this. */
  root: z.optional(
    z.object({
      /** The tasks of its tree, itself included. */
      treeIds: z.array(z.string()),
      state: z.enum(narrativeStates),
      text: z.string(),
      by: z.optional(z.string()),
      notNeeded: z.boolean(),
      draft: z.optional(draftSchema),
      drafted: z.optional(z.literal(true)),
    }),
  ),
  /** Why the note needs repair. */
  damage: z.optional(z.string()),
});

export type NoteSummary = z.infer<typeof noteSummarySchema>;

/** Undefined for a file that is not a task note. */
export function summarizeNote(text: string): NoteSummary | undefined {
  const note = readNote(text);
  if (note.kind === "foreign") return undefined;
  const { source, id } = note;
  if (note.kind === "newer-format") return { source, id };
  if (note.kind === "damaged")
    return { source, id, facts: note.record?.task, damage: note.damage.reason };
  const { task, tree } = note.record;
  const damage = note.lacksRegions ? unsettledConflict.reason : undefined;
  return {
    source,
    id,
    damage,
    facts: task,
    root: tree && { treeIds: idsIn(tree), ...narrativeOf(note) },
  };
}

/** What `summarizeNote` would say of a new note, without the cost of reading it back. */
export function summarizeNewNote({ source, facts, root }: RenderedTask): NoteSummary {
  const pending = { state: "pending", text: "", notNeeded: false } as const;
  return {
    source,
    id: facts.id,
    facts,
    root: root && { treeIds: idsIn(root.fingerprint), ...pending },
  };
}
