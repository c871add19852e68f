import { codeSpan } from "../markdown/escape";
import type { RelationKind } from "../tasks/forest";
import type { TaskFacts } from "../tasks/task";
import type { Mentions } from "./mentions";

/** Deeper tasks are listed at this level, where a list is still readable. */
const deepestIndent = 8;

const relationLabels: Record<RelationKind, string> = {
  "waits-for": "Depends on",
  blocks: "Needed by",
  "discovered-from": "Came up during",
  "led-to": "Led to",
  "replaced-by": "Replaced by",
  replaces: "Replaces",
  related: "Related to",
};

export function renderParent(facts: TaskFacts, mentions: Mentions): string {
  if (facts.parentId === undefined) return "";
  const { forest } = mentions.scene;
  const inCycle = forest.get(facts.parentId) && forest.isRoot(facts.id);
  const remark =
    "\n\n_The tracker's parents run in a circle here, so this task stands in as the root._";
  return `- ${mentions.withStatus(facts.parentId)}${inCycle ? remark : ""}`;
}

export function renderSubtasks({ id }: TaskFacts, mentions: Mentions): string {
  const { forest } = mentions.scene;
  const nodes = forest.isRoot(id)
    ? forest.treeOf(id).slice(1)
    : forest.childrenOf(id).map((facts) => ({ facts, depth: 1 }));
  return nodes
    .map(
      ({ facts, depth }) =>
        `${"\t".repeat(Math.min(depth, deepestIndent) - 1)}- ${mentions.withStatus(facts.id)}`,
    )
    .join("\n");
}

export function renderDependencies(facts: TaskFacts, mentions: Mentions): string {
  const relations = mentions.scene.forest.relationsOf(facts.id);
  const lines = Object.entries(relationLabels).flatMap(([kind, label]) =>
    relations
      .filter((relation) => relation.kind === kind)
      .map(({ id }) => `- ${label} ${mentions.withStatus(id)}`),
  );
  if (facts.externalRef) lines.push(`- Also tracked as ${codeSpan(facts.externalRef)}`);
  const caveat =
    facts.linksMayBeMissing &&
    "_Earlier dependencies may be missing: the tracker forgets each one once it is met._";
  return [lines.join("\n"), caveat].filter(Boolean).join("\n\n");
}
