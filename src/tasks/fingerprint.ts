import { hashOf } from "../values/hash";
import { compareText } from "../values/order";
import type { Forest } from "./forest";
import type { TaskFacts } from "./task";
import { idsWaitedFor } from "./waits-for";

/** What a narrative could be wrong about. Notes store these in order, so only ever add to the end. */
const aspects = {
  title: (facts: TaskFacts) => facts.title.toLowerCase().replace(/[\s\p{P}]+/gu, ""),
  state: (facts: TaskFacts) => facts.state,
  parent: (facts: TaskFacts) => facts.parentId,
  brief: (facts: TaskFacts) => facts.brief,
  summary: (facts: TaskFacts) => facts.summary,
  findings: (facts: TaskFacts) =>
    facts.findings?.map(({ id, severity, status }) => `${id} ${severity} ${status}`).join(),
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
      const hashes = aspectNames.map((name) => hashOf(aspects[name](facts) ?? "").slice(-width));
      return `${hashes.join("")} ${facts.id}`;
    });
}

/** A task that nobody knows any more was pruned, which changes nothing about what happened. */
export function changesBetween(
  before: Fingerprint,
  after: Fingerprint,
  isKnown: (id: string) => boolean,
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
  for (const id of was.keys()) {
    if (!is.has(id) && isKnown(id)) changes.push({ id, what: "moved-away" });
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
