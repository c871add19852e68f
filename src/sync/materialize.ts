import { mergeNote, newNote, type MergeOutcome, type Undone } from "../notes/merge";
import { renderTask, type RenderedTask } from "../notes/render";
import type { Shape } from "../notes/shape/shape";
import { summarizeNewNote } from "../notes/summary";
import type { Source } from "../sources/source";
import { withoutInferred } from "../tasks/evidence";
import { quickHashOf } from "../values/hash";
import type { Catalog, TaskNote } from "../vault/catalog";
import type { AnnalsPorts } from "../vault/ports";
import { messageOf } from "../wording/phrases";
import { isProvenSame } from "./identity/matcher";
import { cluesOf } from "./identity/records";
import { withinNoteSize } from "./note-size";
import { notesFor, type Plan } from "./plan/plan";
import type { SyncItem } from "./report";

export interface Materializing {
  plan: Plan;
  catalog: Catalog;
  ports: AnnalsPorts;
  dryRun: boolean;
  forced?: string;
  source: Source;
  newNote: (task: RenderedTask) => Promise<string>;
  /** Of a new note. */
  shape: Shape | undefined;
}

type Ending = Pick<SyncItem, "outcome" | "message"> & { undone?: Undone };

const waitingFor = {
  empty:
    "It is empty, so its task gets no second note. Undo that, or delete the file to get a new one.",
  "closed folder":
    "It may lie in a folder that cannot be read, so its task gets no second note. Make that folder readable.",
};

/** Creates or updates one task's note, and says how that ended. It never rejects. */
export async function materialize(
  id: string,
  path: string,
  context: Materializing,
): Promise<Ending> {
  const { plan, catalog } = context;
  const [note, ...copies] = notesFor(id, plan, catalog);
  if (copies.length > 0) {
    const others = copies.map((copy) => `"${copy.path}"`).join(" and ");
    const message = `${others} has the same annals_id, so neither is updated. Move your words into one note and delete the other.`;
    return { outcome: "duplicate", message };
  }
  const unreachable = note ? note.unreachable : plan.emptied.has(id) && "empty";
  if (unreachable) return { outcome: "waiting", message: waitingFor[unreachable] };
  if (!note && plan.robocoPaths?.has(id)) {
    const message =
      'Run "annals adopt" or "Adopt the tracker\'s own notes", so that the task gets no second note.';
    return { outcome: "awaits-adoption", message };
  }
  const task = plan.forest.get(id);
  if (!task) return note?.damage ? needsRepair(note.damage) : { outcome: "kept" };
  try {
    const { source, withdrawn } = plan.scene;
    // It stays as it last was, parent and all, though a conflict in it is still settled.
    const rendered: RenderedTask =
      note?.facts && withdrawn?.has(id)
        ? { source, path, facts: { ...note.facts, id }, properties: {}, sections: new Map() }
        : renderTask(task, path, plan.scene);
    return note ? await update(note, rendered, context) : await create(rendered, context);
  } catch (error) {
    return { outcome: "failed", message: messageOf(error) };
  }
}

/** How a note that needs no change is counted. */
function restingOutcome(id: string, plan: Plan): Ending {
  if (plan.newerInVault.has(id)) return { outcome: "newer" };
  const own = plan.identities.twins.get(id);
  const message =
    own &&
    `It reads like "${own}", which its task has now. Move your words there and delete this one.`;
  return plan.absent.has(id) ? { outcome: "kept", message } : { outcome: "unchanged" };
}

async function create(
  rendered: RenderedTask,
  { ports, catalog, dryRun, newNote }: Materializing,
): Promise<Ending> {
  if (dryRun) {
    const parts = [...rendered.sections.values()].map((section) => section?.markdown);
    withinNoteSize(parts.join(""));
  } else {
    const text = await newNote(rendered);
    await ports.vault.create(rendered.path, text);
    catalog.learn(rendered.path, text, renderingKey(rendered), summarizeNewNote(rendered));
  }
  return { outcome: "created" };
}

async function update(
  note: TaskNote,
  rendered: RenderedTask,
  context: Materializing,
): Promise<Ending> {
  const { plan, ports, catalog, dryRun } = context;
  const { path, facts } = rendered;
  const force = context.forced === note.id;
  const key = renderingKey(rendered);
  // What a stale notice says depends on the note itself, which the key does not cover.
  if (!force && note.agreesWith === key && note.root?.state !== "stale")
    return restingOutcome(facts.id, plan);

  // Most notes are as we first wrote them, which is far quicker to see than to merge.
  const untouched = note.agreesWith === undefined ? newNote(rendered, context.shape) : "";
  if (note.textHash === quickHashOf(untouched)) {
    catalog.learn(path, untouched, key);
    return restingOutcome(facts.id, plan);
  }

  const isInferred = !isProvenSame(withoutInferred(facts), cluesOf(note), context.source);
  let last = { text: "", merged: { kind: "unchanged" } as MergeOutcome };
  const change = (text: string): string => {
    const merged = mergeNote(text, rendered, {
      force,
      typist: ports.typistOf?.(path),
      heldAs: note.id,
      isInferred,
    });
    last = { merged, text: "text" in merged ? merged.text : text };
    return last.text;
  };
  if (dryRun) change(await ports.vault.read(path));
  else await ports.vault.update(path, change);

  const { merged, text } = last;
  if (!dryRun && ("text" in merged || merged.kind === "unchanged")) catalog.learn(path, text, key);
  switch (merged.kind) {
    case "updated":
    case "rescued":
      return { outcome: merged.kind, undone: merged.undone };
    case "unchanged":
      return restingOutcome(facts.id, plan);
    case "newer-facts":
      return { outcome: "newer" };
    case "newer-format":
      return {
        outcome: "newer",
        message: "A newer Task Annals wrote this note. Update Task Annals to sync it.",
      };
    case "another-note":
      return { outcome: "failed", message: "The file was replaced during the sync. Sync again." };
    case "needs-repair":
      return needsRepair(merged.damage.reason, merged.damage.line);
  }
}

function needsRepair(reason: string, line?: number): Ending {
  const message = `It is left as it is, because ${reason}${line ? ` (line ${line})` : ""}. Use "Repair this note", or run "annals repair".`;
  return { outcome: "needs-repair", message };
}

function renderingKey({ path, facts, properties, sections, root }: RenderedTask): string {
  let text = JSON.stringify([path, facts, properties, root?.fingerprint]);
  for (const [name, section] of sections) text += `\0${name}:${section?.markdown ?? ""}`;
  return quickHashOf(`${text}\0${root?.digest.markdown ?? ""}`);
}
