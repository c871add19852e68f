import { codeSpan, oneLine, plainText } from "../markdown/escape";
import { isLinkable } from "../markdown/links";
import { paragraphsOf } from "../markdown/prose";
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

/** Leads to the note in which the task is written, and as near to its line as a link can. */
export function renderPlace(facts: TaskFacts, mentions: Mentions): string {
  const seen =
    facts.inferred?.seen &&
    "_It has no date there. Its day is the one on which it was seen finished._";
  return [placeLine(facts, mentions), seen].filter(Boolean).join("\n\n");
}

function placeLine({ id, place }: TaskFacts, mentions: Mentions): string {
  if (!place) return "";
  const { path, part = "", isOutside } = place;
  const heading = part.startsWith("^") ? [] : paragraphsOf(part);
  const name = path.slice(isOutside ? 0 : path.lastIndexOf("/") + 1).replace(/\.md$/i, "");
  const label = [name, ...heading].join(" › ");
  if (mentions.scene.vanished?.has(id)) return `- No longer in ${plainText(label)}`;
  if (isOutside || !isLinkable(path)) return `- ${plainText(label)}`;
  // Obsidian finds a heading by its words, whatever punctuation lies between them.
  const target = /^\^[\w-]+$/.test(part)
    ? part
    : oneLine(part.replace(/[^\p{L}\p{M}\p{N}\p{Extended_Pictographic}'_-]+/gu, " "));
  return `- ${mentions.note(path, target, label)}`;
}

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
