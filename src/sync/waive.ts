import { withoutPrivateLinks } from "../markdown/private-links";
import type { Scene } from "../notes/mentions";
import { mergeNote } from "../notes/merge";
import { renderTask } from "../notes/render";
import type { Answer, AuditorVerbs } from "../sources/auditor";
import type { Waiver } from "../tasks/finding";
import { Forest } from "../tasks/forest";
import { annalsIdOf } from "../tasks/identity";
import type { TaskFacts } from "../tasks/task";
import { instantAt } from "../tasks/time";
import { whyNotWaivable, withWaiver } from "../tasks/waivers";
import type { TaskNote } from "../vault/catalog";
import type { VaultModel } from "../vault/model";
import { isNoted, type NotedFinding } from "../vault/noted";
import type { AnnalsPorts } from "../vault/ports";
import { sceneOf } from "../vault/scene";
import { listOf } from "../wording/phrases";

export interface WaiveRequest {
  /** Why the finding can stand. */
  note: string;
  by?: string;
  /** The verbs of the finding's source. With no `waive` among them, the waiver is local. */
  auditor?: AuditorVerbs;
}

export interface WaiveOutcome extends Answer {
  /** Where the waiver is on record, when it was accepted. */
  recorded?: "source" | "local";
}

const noteLimit = 2000;

/** A finding by its id or a unique start of it, with or without the `F-`. */
export function matchFinding(
  notes: readonly TaskNote[],
  reference: string,
): NotedFinding | undefined {
  const all = notes
    .filter(isNoted)
    .flatMap((note) => note.facts.findings?.map((finding) => ({ finding, note })) ?? []);
  const start = reference.trim().replace(/^F-/i, "").toLowerCase();
  const exact = all.filter(({ finding }) => finding.id === reference);
  const [found, ...others] =
    exact.length > 0
      ? exact
      : all.filter(({ finding }) => start && finding.id.toLowerCase().startsWith(start));
  if (!found || others.length === 0) return found;
  const named = [found, ...others].map(
    ({ finding, note }) => `${finding.id} of ${annalsIdOf(note.source, note.id)}`,
  );
  throw new Error(`"${reference}" fits ${listOf(named, 3)}. Give more of the id.`);
}

/** Waives an open minor or nit: at the source where it can record that, and always in the note. */
export async function waive(
  { finding, note }: NotedFinding,
  request: WaiveRequest,
  model: VaultModel,
  { vault, clock }: Pick<AnnalsPorts, "vault" | "clock">,
): Promise<WaiveOutcome> {
  const reason = request.note.trim();
  const refusal = whyNotWaivable(finding) ?? whyNotUsable(reason, note);
  if (refusal) return { accepted: false, message: refusal };
  // The source's copy later replaces ours, so a link that was left out would be lost.
  if (request.auditor?.waive && (await withoutPrivateLinks(reason, vault)) !== reason) {
    const message =
      "The reason goes to the tracker, and has a link that may name a private reflection. Take the link out.";
    return { accepted: false, message };
  }
  const answer = await request.auditor?.waive?.(finding.id, reason);
  if (answer?.accepted === false) return answer;

  const by = request.by?.trim() ?? "";
  const waiver: Waiver = {
    note: reason,
    by: by || undefined,
    at: instantAt(clock.now()),
    local: answer ? undefined : true,
  };
  const scene = sceneWith(model, note.source, withWaiver(note.facts, finding.id, waiver));
  for (const id of new Set([note.id, scene.forest.rootOf(note.id)])) {
    const [task, path] = [scene.forest.get(id), scene.pathOf(id)];
    if (!task || !path) continue;
    // The notes alone do not know the tasks that have none, so the other sections wait for a sync.
    const rendered = renderTask(task, path, scene);
    const sections = new Map([...rendered.sections].filter(([name]) => name === "findings"));
    await vault.update(path, (text) => {
      const merged = mergeNote(text, { ...rendered, sections });
      if ("text" in merged) return merged.text;
      if (id !== note.id) return text;
      throw new Error(
        answer
          ? "The source has the waiver, but its note changed meanwhile. Sync to see it."
          : "The note changed meanwhile. Try again.",
      );
    });
  }
  return answer
    ? { ...answer, recorded: "source" }
    : {
        accepted: true,
        recorded: "local",
        message: "Waived in this vault only. The tracker still has it open.",
      };
}

function whyNotUsable(reason: string, note: TaskNote): string | undefined {
  if (note.damage) return `Repair "${note.path}" first: ${note.damage}.`;
  if (reason.length > noteLimit) return `The note is over ${noteLimit} characters. Shorten it.`;
  return reason ? undefined : "A waiver needs a note that says why the finding can stand.";
}

function sceneWith(model: VaultModel, source: string, changed: TaskFacts): Scene {
  const own = [...(model.sources.get(source)?.tasks.values() ?? [])];
  const forest = new Forest(
    own.map((task) => (task.id === changed.id ? { facts: changed } : task)),
  );
  return sceneOf(model, source, forest);
}
