import { hashOf } from "../values/hash";
import { compareText } from "../values/order";
import type { Forest } from "./forest";
import { formerKeysOf, trackerIdOf } from "./identity";
import type { TaskFacts } from "./task";
import { idsWaitedFor } from "./waits-for";

/** The origin of findings that a finished task can gain later, with nothing having happened. */
export const reviewThread = "review thread";

/** What a narrative could be wrong about. Notes store these in order, so only ever add to the end. */
const aspects = {
  title: (facts: TaskFacts) => facts.title.toLowerCase().replace(/[\s\p{P}]+/gu, ""),
  state: (facts: TaskFacts) => facts.state,
  parent: (facts: TaskFacts) => facts.parentId,
  brief: (facts: TaskFacts) => facts.brief,
  summary: (facts: TaskFacts) => facts.summary,
  findings: (facts: TaskFacts) =>
    facts.findings
      ?.filter(({ origin }) => origin !== reviewThread)
      .map(({ id, severity, status }) => `${id} ${severity} ${status}`)
      .join(),
  dependencies: (facts: TaskFacts) => idsWaitedFor(facts).join(),
};
const aspectNames = Object.keys(aspects) as (keyof typeof aspects)[];
const width = 5;

/** The substance of a tree: for each task, a short hash of each aspect, then its id. */
export type Fingerprint = string[];

export interface TreeChange {
  id: string;
  what: keyof typeof aspects | "added" | "moved-away";
}

export function fingerprintOf(forest: Forest, rootId: string): Fingerprint {
  return forest
    .treeOf(rootId)
    .map(({ facts }) => facts)
    .sort((a, b) => compareText(a.id, b.id))
    .map((facts) => {
      const hashes = aspectNames.map((name) => partOf(aspects[name](facts)));
      return `${hashes.join("")} ${facts.id}`;
    });
}

function partOf(aspect = ""): string {
  return hashOf(aspect).slice(-width);
}

/**
 * An earlier fingerprint under today's ids. A task that is only called otherwise has not changed,
 * and neither has one that lost a dependency on a withdrawn task.
 */
export function rebased(
  basis: Fingerprint,
  current: Fingerprint,
  forest: Forest,
  withdrawn: ReadonlySet<string>,
): Fingerprint {
  const [was, is] = [hashesById(basis), hashesById(current)];
  const namesOf = (id: string): string[] => [...formerKeysOf(forest.facts(id) ?? {}), id];
  const heirs = new Map(
    [...is.keys()].flatMap((id) => (was.has(id) ? [] : namesOf(id).map((name) => [name, id]))),
  );
  const dropped = [...was.keys()].filter((id) => withdrawn.has(id)).map((id) => [id, ""]);
  const entries = [...was].map(([earlier, hashes]): [string, string] => {
    const heir = is.has(earlier) ? earlier : (heirs.get(earlier) ?? forest.currentId(earlier));
    const id = was.has(heir) && is.has(heir) ? earlier : heir;
    const [facts, now] = [forest.facts(id), is.get(id)];
    if (!facts || !now) return [id, hashes];
    const choices = {
      parent: facts.parentId === undefined ? [] : [namesOf(facts.parentId)],
      dependencies: [...idsWaitedFor(facts).map(namesOf), ...dropped],
    };
    const parts = aspectNames.map((name, place) => {
      const [part, next] = [hashes, now].map((all) =>
        all.slice(place * width, (place + 1) * width),
      );
      const namesTasks = name === "parent" || name === "dependencies";
      return namesTasks && part !== next && canBeNamed(part, choices[name]) ? next : part;
    });
    return [id, parts.join("") + hashes.slice(aspectNames.length * width)];
  });
  return entries.sort(([a], [b]) => compareText(a, b)).map(([id, hashes]) => `${hashes} ${id}`);
}

const mostNamings = 512;

/** Whether some choice of one name for each task gives this hash. The first names are the likeliest. */
function canBeNamed(part: string | undefined, choices: string[][]): boolean {
  const namings = choices.reduce<string[][]>(
    (some, names) =>
      some.flatMap((one) => names.map((name) => [...one, name])).slice(0, mostNamings),
    [[]],
  );
  // Links are in the order of the tracker's ids, or of ours once we have added one.
  const orders = [
    compareText,
    (a: string, b: string) => compareText(trackerIdOf(a), trackerIdOf(b)),
  ];
  return namings.some((names) =>
    orders.some((order) => partOf(names.filter(Boolean).sort(order).join()) === part),
  );
}

/** A task that nobody knows any more was pruned, which changes nothing about what happened. */
export function changesBetween(
  before: Fingerprint,
  after: Fingerprint,
  factsOf: (id: string) => TaskFacts | undefined,
): TreeChange[] {
  const [was, is] = [hashesById(before), hashesById(after)];
  const changes: TreeChange[] = [];
  for (const [id, hashes] of is) {
    const earlier = was.get(id);
    if (earlier === undefined) changes.push({ id, what: "added" });
    aspectNames.forEach((what, place) => {
      const part = earlier?.slice(place * width, (place + 1) * width);
      if (part && !hashes.startsWith(part, place * width)) changes.push({ id, what });
    });
  }
  for (const [id, hashes] of was) {
    const facts = is.has(id) ? undefined : factsOf(id);
    // Once a task's note is deleted, its id can pass to another.
    const isKnown = (name: "title" | "brief"): boolean =>
      facts !== undefined &&
      hashes.startsWith(partOf(aspects[name](facts)), aspectNames.indexOf(name) * width);
    if (isKnown("title") || isKnown("brief")) changes.push({ id, what: "moved-away" });
  }
  return changes;
}

export function idsIn(fingerprint: Fingerprint): string[] {
  return [...hashesById(fingerprint).keys()];
}

function hashesById(fingerprint: Fingerprint): Map<string, string> {
  return new Map(
    fingerprint.map((entry) => {
      const space = entry.indexOf(" ");
      return [entry.slice(space + 1), entry.slice(0, space)];
    }),
  );
}
