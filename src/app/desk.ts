import { type Evidence } from "../oversight/evidence/evidence";
import { saveReflection, type Reflection } from "../oversight/reflections";
import { triageOf, type TriageItem } from "../oversight/triage";
import type { AuditorVerbs } from "../sources/auditor";
import type { Connection } from "../sync/connection";
import { matchFinding, waive, type WaiveOutcome, type WaiveRequest } from "../sync/waive";
import { annalsIdOf, trackerIdOf } from "../tasks/identity";
import { whyNotWaivable } from "../tasks/waivers";
import type { TaskNote } from "../vault/catalog";
import { matchTask } from "../vault/match-task";
import type { VaultModel } from "../vault/model";
import type { NotedFinding } from "../vault/noted";
import { listOf, messageOf } from "../wording/phrases";
import type { Annals } from "./annals";
import { evidenceOf } from "./commits";
import { allWork, warningsOf } from "./open-work";
import { refreshTree } from "./refresh-tree";

export interface Triage {
  items: TriageItem[];
  /** What was looked at. */
  model: VaultModel;
  warnings: string[];
}

export interface Curated {
  note: TaskNote;
  changed: boolean;
  /** Whether the tree was read from its source first. */
  refreshed: boolean;
  warnings: string[];
}

export async function triage(annals: Annals, signal?: AbortSignal): Promise<Triage> {
  const work = await allWork(annals, signal);
  const items = triageOf(work.model, annals.ports.clock.now());
  return { items, model: work.model, warnings: warningsOf(work) };
}

/** A finished task's comes from the notes alone. Only open work is looked for at the sources. */
export async function evidenceFor(
  annals: Annals,
  reference: string,
  signal?: AbortSignal,
): Promise<Evidence> {
  const model = await annals.model();
  const [note] = matchTask(model.notes, reference);
  if (note) return evidenceOf(annals, note, model);
  const work = await allWork(annals, signal);
  const [task] = matchTask(work.model.notes, reference);
  if (task) return evidenceOf(annals, task, work.model);
  const unknown = `No note or unfinished task has the id "${reference}". Check the id, or sync first.`;
  throw new Error([unknown, ...warningsOf(work)].join(" "));
}

/** Writes a private note, and sends nothing. */
export function reflect(annals: Annals, reflection: Reflection): ReturnType<typeof saveReflection> {
  const place = { folder: annals.setup.settings().folder, zone: annals.zone };
  return saveReflection(reflection, place, annals.ports);
}

/** Re-materializes the tree where its source answers, and then writes outside text as its narrative. */
export async function curate(
  annals: Annals,
  reference: string,
  narrative: { text: string; by?: string },
  signal?: AbortSignal,
): Promise<Curated> {
  const [known] = matchTask(await annals.notes(), reference);
  const tree = known ? annalsIdOf(known.source, known.id) : reference;
  const { refreshed, warnings } = await refreshTree(annals, tree, known?.source, signal);
  if (signal?.aborted) throw new Error("Stopped before the narrative was written.");

  const note = await annals.find(tree).catch((error: unknown) => {
    throw new Error([messageOf(error), ...warnings].join(" "));
  });
  const changed = await annals.narrate(note, { kind: "write", origin: "outside", ...narrative });
  return { note: await annals.find(tree), changed, refreshed, warnings };
}

/** By its id or a unique start of it. Only one that no note has is looked for at the sources. */
export async function findingNamed(annals: Annals, reference: string): Promise<NotedFinding> {
  const noted = matchFinding(await annals.notes(), reference);
  if (noted) return noted;
  const work = await allWork(annals);
  const open = matchFinding(work.model.notes, reference);
  if (open) return open;
  throw new Error([noSuchFinding(reference), ...warningsOf(work)].join(" "));
}

/**
 * Open work first gets its tree's notes, which keep who, when and why. A refusal, ours or the
 * source's, is an outcome. It rejects only when the source or the note fails.
 */
export async function waiveFinding(
  annals: Annals,
  { finding, note: { source, id, path } }: NotedFinding,
  { local, ...request }: Omit<WaiveRequest, "auditor"> & { local?: boolean },
): Promise<WaiveOutcome & { path: string }> {
  const named = annals.setup.sources().find(({ name }) => name === source);
  if (!path) {
    const refusal = whyNotWaivable(finding);
    if (refusal) return { accepted: false, message: refusal, path };
    if (named) await annals.sync(named.open(), { tree: annalsIdOf(source, id) });
  }
  const model = await annals.model();
  const own = model.notes.filter(
    (note) => note.source === source && trackerIdOf(note.id) === trackerIdOf(id),
  );
  const current = matchFinding(own, finding.id);
  if (!current) throw new Error(noSuchFinding(finding.id));
  const auditor = local ? undefined : named?.open().source.auditor;
  const outcome = await waive(current, { ...request, auditor }, model, annals.ports);
  return { ...outcome, path: current.note.path };
}

/** The source with the auditor's verbs. Its name is needed only when there are several. */
export function auditing(annals: Annals, name?: string): Connection & { verbs: AuditorVerbs } {
  const able = annals.setup.sources().flatMap((source) => {
    const connection = source.name === (name ?? source.name) ? source.open() : undefined;
    const verbs = connection?.source.auditor;
    return verbs ? [{ ...connection, verbs }] : [];
  });
  if (able.length > 1)
    throw new Error(`Name the source: ${listOf(able.map((one) => one.name))} can all do this.`);
  if (able[0]) return able[0];
  const lack = name ? `No RoboCo source named "${name}"` : "No RoboCo source";
  throw new Error(`${lack} is connected, and only RoboCo has an inbox, a journal and the like.`);
}

function noSuchFinding(reference: string): string {
  return `No note or unfinished task has a finding "${reference}". Check the id, or sync first.`;
}
