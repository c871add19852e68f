import type { KnownTask } from "../oversight/evidence/evidence";
import { unseenRemark } from "../oversight/sweep/report";
import { inSlices } from "../pacing/slices";
import { areLines, type Reading } from "../sources/source";
import { isLeftAlone } from "../sync/plan/select";
import { Forest } from "../tasks/forest";
import { trackerIdOf } from "../tasks/identity";
import { VaultModel } from "../vault/model";
import { messageOf } from "../wording/phrases";
import type { Annals, NamedSource } from "./annals";

export const notConnected = 'It is not connected. Add it in the settings, or give "--source".';

export interface AllWork {
  /** The notes, and the unfinished trees that have none. */
  model: VaultModel;
  /** By a source's name, why some of its open work may be missing. */
  unseen: Map<string, string>;
}

/** Most open work has no note, so it comes from the sources. This writes nothing. */
export async function allWork(annals: Annals, signal?: AbortSignal): Promise<AllWork> {
  const noted = await annals.model();
  const unseen = new Map([...noted.sources.keys()].map((name) => [name, notConnected]));
  const { clock } = annals.ports;
  let notes = noted.notes;
  for (const source of annals.setup.sources()) {
    const { name } = source;
    try {
      const { tasks, incomplete, unreadable } = await readingOf(annals, source, signal);
      const selection = areLines({ tasks }) ? source.open().selection : {};
      const work = tasks.filter(({ facts }) => !isLeftAlone(facts, selection));
      // The model, the forest and the open trees are each long work in a large vault.
      await clock.sleep(0);
      const forest = await inSlices(Forest.of(work), clock);
      await clock.sleep(0);
      notes = notes.concat(unnoted(name, forest, noted));
      const gap = incomplete ?? unreadable[0]?.message;
      if (gap) unseen.set(name, gap);
      else unseen.delete(name);
    } catch (error) {
      unseen.set(name, messageOf(error));
    }
  }
  const model = notes.length > noted.notes.length ? new VaultModel(notes, noted.zone) : noted;
  return { model, unseen };
}

export function warningsOf({ unseen }: AllWork): string[] {
  return [...unseen].map(([name, reason]) => `${name}: ${reason} ${unseenRemark}`);
}

async function readingOf(
  { setup, readings }: Annals,
  { name, open }: NamedSource,
  signal?: AbortSignal,
): Promise<Reading> {
  if (!setup.polls) return open().source.read({ depth: "poll", signal });
  const reading = readings.get(name);
  if (reading) return reading;
  throw new Error("This device has not read it yet.");
}

function unnoted(source: string, forest: Forest, model: VaultModel): KnownTask[] {
  const noted = new Set(
    model.sources.get(source)?.notes.map(({ id, facts }) => facts?.place?.key ?? trackerIdOf(id)),
  );
  const tasks = [...forest.all()].filter(({ facts }) => !noted.has(facts.id));
  const unfinished = new Set(
    tasks.flatMap(({ facts }) => (facts.state === "open" ? forest.rootOf(facts.id) : [])),
  );
  return tasks
    .filter(({ facts }) => unfinished.has(forest.rootOf(facts.id)))
    .map(({ facts, text = {} }) => ({ source, id: facts.id, facts, text, path: "", textHash: "" }));
}
