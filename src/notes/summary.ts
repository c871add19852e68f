import * as z from "zod/mini";
import { readProperties } from "../markdown/properties";
import { idsIn } from "../tasks/fingerprint";
import { taskFactsSchema } from "../tasks/task";
import { toInstant } from "../tasks/time";
import { unsettledConflict } from "./format";
import { narrativeOf, narrativeStates } from "./narrative";
import { formerIdsIn } from "./parse";
import { readNote } from "./read";
import { draftSchema } from "./record";
import type { RenderedTask } from "./render";
import { shapedText, type Shape } from "./shape/shape";

/** What the index keeps of a task note. */
export const noteSummarySchema = z.object({
  source: z.string(),
  id: z.string(),
  /** Absent when the note is too damaged, or too new, to tell. */
  facts: z.optional(taskFactsSchema),
  /** With no facts, what its properties show of its task. */
  shown: z.optional(
    z.partial(z.pick(taskFactsSchema, { title: true, createdAt: true, formerIds: true })),
  ),
  /** Only a root has this. */
  root: z.optional(
    z.object({
      /** The tasks of its tree, itself included. */
      treeIds: z.array(z.string()),
      state: z.enum(narrativeStates),
      text: z.string(),
      unsure: z.optional(z.string()),
      by: z.optional(z.string()),
      notNeeded: z.boolean(),
      draft: z.optional(draftSchema),
      drafted: z.optional(z.literal(true)),
    }),
  ),
  /** Why the note needs repair. */
  damage: z.optional(z.string()),
  /** What a repair would mend, though a sync does so too. */
  flaw: z.optional(z.string()),
  /** Only its facts name the task. It may be a copy that a person has made their own. */
  isUnclaimed: z.optional(z.literal(true)),
});

export type NoteSummary = z.infer<typeof noteSummarySchema>;

/** Undefined for a file that is not a task note. */
export function summarizeNote(text: string): NoteSummary | undefined {
  const note = readNote(text);
  if (note.kind === "foreign") return undefined;
  const { source, id } = note;
  if (note.kind === "newer-format") return { source, id };
  const facts = note.record?.task;
  const known = { source, id, facts, shown: facts ? undefined : shownIn(text, note.record?.shape) };
  if (note.kind === "damaged")
    return { ...known, damage: note.damage.reason, isUnclaimed: note.isUnclaimed };
  const { tree } = note.record;
  // A sync settles this too, as long as the tracker has the task.
  const damage = note.lacksRegions && unsettledConflict.reason;
  return {
    ...known,
    damage,
    flaw: damage ?? note.flaw,
    root: tree && { treeIds: idsIn(tree), ...narrativeOf(note) },
  };
}

function shownIn(text: string, shape: Shape | undefined): NoteSummary["shown"] {
  const properties = readProperties(text);
  // Obsidian's Properties panel may have dropped the seconds and the zone.
  const created = /^[\d-]{10}T[\d:]{8}Z$/.exec(
    shapedText(properties, "created_at", shape) ?? "",
  )?.[0];
  return {
    title: shapedText(properties, "title", shape),
    createdAt: toInstant(created),
    formerIds: formerIdsIn(properties),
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
