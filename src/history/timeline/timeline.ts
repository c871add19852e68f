import type { Clock } from "../../pacing/clock";
import { forEachInSlices } from "../../pacing/slices";
import { Forest } from "../../tasks/forest";
import type { VaultModel } from "../../vault/model";
import { entryOf, facets, type Entry, type Facet } from "./entry";

/** The finished roots, arranged so that a view can filter and draw without waiting. */
export interface Timeline {
  model: VaultModel;
  /** Newest first. */
  entries: Entry[];
  /** Every value that some entry has. */
  choices: Record<Facet, Set<string>>;
  hasPaths: boolean;
}

export async function timelineOf(model: VaultModel, clock: Clock): Promise<Timeline> {
  const entries: Entry[] = [];
  const choices: Timeline["choices"] = {
    project: new Set(),
    team: new Set(),
    assignee: new Set(),
    release: new Set(),
  };
  await clock.sleep(0);
  await forEachInSlices(model.finished, clock, (shipped) => {
    const entry = entryOf(shipped, model);
    entries.push(entry);
    for (const facet of facets) for (const value of entry[facet]) choices[facet].add(value);
  });
  const hasPaths = model.tasks.some(({ facts }) => facts.commits?.some(({ files }) => files));
  return { model, entries, choices, hasPaths };
}

/** A tree and the tasks at the other end of its links: far quicker to make than the whole forest. */
export function forestAround({ note, tree }: Entry, model: VaultModel): Forest {
  const members = new Set(note.root.treeIds);
  const linked = new Set(tree.flatMap(({ links = [] }) => links.map(({ id }) => id)));
  return new Forest(
    [...(model.sources.get(note.source)?.tasks.values() ?? [])].filter(
      ({ id, facts }) =>
        members.has(id) || linked.has(id) || facts.links?.some((link) => members.has(link.id)),
    ),
  );
}
