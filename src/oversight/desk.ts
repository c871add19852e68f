import type { AuditorVerbs } from "../sources/auditor";
import type { Annals } from "../app/annals";
import type { TaskNote } from "../sync/catalog/catalog";
import { matchTask } from "../sync/catalog/match-task";
import type { Connection } from "../sync/connection";
import type { AnnalsPorts } from "../sync/ports";
import { isProblem } from "../sync/report";
import { findFinding, type WaiveOutcome } from "../sync/waive";
import { Forest } from "../tasks/forest";
import { annalsIdOf, trackerIdOf } from "../tasks/identity";
import { whyNotWaivable } from "../tasks/waivers";
import { listOf, messageOf } from "../wording/phrases";
import { gatherEvidence, type Evidence, type KnownTask } from "./evidence/evidence";

export interface Curated {
  note: TaskNote;
  changed: boolean;
  /** Whether the tree was read from its source first. */
  refreshed: boolean;
  warnings: string[];
}

/** The auditor's work over a vault and its sources. A source that is down is a warning where the notes will do. */
export class Desk {
  constructor(
    readonly annals: Annals,
    readonly ports: AnnalsPorts,
    readonly connections: readonly Connection[],
  ) {}

  /** Every note, and the unfinished trees that have none. It writes nothing. */
  async tasks(signal?: AbortSignal): Promise<{ tasks: KnownTask[]; warnings: string[] }> {
    let tasks: KnownTask[] = await this.annals.notes();
    const warnings: string[] = [];
    for (const { name, source } of this.connections) {
      try {
        const forest = new Forest((await source.read({ depth: "poll", signal })).tasks);
        tasks = tasks.concat(unnoted(name, forest, tasks));
      } catch (error) {
        warnings.push(`${name}: ${messageOf(error)}`);
      }
    }
    return { tasks, warnings };
  }

  /** From the notes. Only a task that has none is looked for at the sources. */
  async evidence(reference: string, signal?: AbortSignal): Promise<Evidence> {
    const notes = await this.annals.notes();
    const [note] = matchTask(notes, reference);
    if (note) return gatherEvidence(note, notes, this.ports);
    const { tasks, warnings } = await this.tasks(signal);
    const [task] = matchTask(tasks, reference);
    if (task) return gatherEvidence(task, tasks, this.ports);
    const unknown = `No note or unfinished task has the id "${reference}". Check the id, or sync first.`;
    throw new Error([unknown, ...warnings].join(" "));
  }

  /** Re-materializes the tree where its source answers, and then writes outside text as its narrative. */
  async curate(
    reference: string,
    narrative: { text: string; by?: string },
    signal?: AbortSignal,
  ): Promise<Curated> {
    const [known] = matchTask(await this.annals.notes(), reference);
    const tree = known ? annalsIdOf(known.source, known.id) : reference;
    const warnings: string[] = [];
    let refreshed = false;
    for (const connection of this.connections) {
      if (known && known.source !== connection.name) continue;
      try {
        const report = await this.annals.sync(connection, { tree, signal });
        refreshed ||= report.selected.roots > 0;
        warnings.push(...report.items.filter(isProblem).flatMap(({ message }) => message ?? []));
      } catch (error) {
        warnings.push(`${connection.name}: ${messageOf(error)}`);
      }
    }
    if (signal?.aborted) throw new Error("Stopped before the narrative was written.");
    const note = await this.annals.find(tree).catch((error: unknown) => {
      throw new Error([messageOf(error), ...warnings].join(" "));
    });
    const changed = await this.annals.narrate(note, {
      kind: "write",
      origin: "outside",
      ...narrative,
    });
    return { note: await this.annals.find(tree), changed, refreshed, warnings };
  }

  /** A finding on unfinished work first gets its tree's notes, which keep who, when and why. */
  async waive(reference: string, request: { note: string; by?: string }): Promise<WaiveOutcome> {
    const { finding, note } = findFinding((await this.tasks()).tasks, reference);
    const connection = this.connections.find(({ name }) => name === note.source);
    const refusal = whyNotWaivable(finding);
    if (refusal) return { accepted: false, message: refusal };
    if (!note.path && connection)
      await this.annals.sync(connection, { tree: annalsIdOf(note.source, note.id) });
    const noted = findFinding(await this.annals.notes(), finding.id);
    return this.annals.waive(noted, { ...request, auditor: connection?.source.auditor });
  }

  /** The source with the auditor's verbs. Its name is needed only when there are several. */
  auditing(name?: string): Connection & { verbs: AuditorVerbs } {
    const able = this.connections.flatMap((connection) => {
      const verbs = connection.source.auditor;
      return verbs && connection.name === (name ?? connection.name)
        ? [{ ...connection, verbs }]
        : [];
    });
    if (able.length > 1)
      throw new Error(`Name the source: ${listOf(able.map((one) => one.name))} can all do this.`);
    if (able[0]) return able[0];
    const lack = name ? `No RoboCo source named "${name}"` : "No RoboCo source";
    throw new Error(`${lack} is connected, and only RoboCo has an inbox, a journal and the like.`);
  }
}

/** The tasks of unfinished trees that have no note. */
export function unnoted(source: string, forest: Forest, notes: readonly TaskNote[]): KnownTask[] {
  const noted = new Set(
    notes.flatMap((note) => (note.source === source ? trackerIdOf(note.id) : [])),
  );
  return [...forest.all()]
    .filter(
      ({ facts: { id } }) => !noted.has(id) && forest.facts(forest.rootOf(id))?.state === "open",
    )
    .map(({ facts, text = {} }) => ({ source, id: facts.id, facts, text, path: "", textHash: "" }));
}
