import { propertyText } from "../markdown/escape";
import type { PropertyValue } from "../markdown/properties";
import { hasEvidence, releaseOf } from "../tasks/evidence";
import { isOpen } from "../tasks/finding";
import {
  changesBetween,
  fingerprintOf,
  rebased,
  reviewThread,
  type Fingerprint,
} from "../tasks/fingerprint";
import { annalsIdOf, formerAnnalsIdsOf } from "../tasks/identity";
import type { Task, TaskFacts } from "../tasks/task";
import { toWholeSeconds } from "../tasks/time";
import { spoken } from "../wording/phrases";
import { renderDigest, renderStaleNotice } from "./callouts";
import { sectionTitles, type SectionName } from "./format";
import type { Generated } from "./markers";
import { Mentions, titleOf, type Scene } from "./mentions";
import type { OurProperties } from "./merge-properties";
import { foldTree } from "./pictures/fold";
import { renderGraph } from "./pictures/graph";
import { renderTimeline } from "./pictures/timeline";
import { renderCommits } from "./render-commits";
import { renderFindings } from "./render-findings";
import { renderDependencies, renderParent, renderPlace, renderSubtasks } from "./render-relations";
import { renderTexts } from "./render-texts";

export interface RenderedRoot {
  digest: Generated;
  fingerprint: Fingerprint;
  /** An earlier fingerprint under today's ids. */
  rebased(basis: Fingerprint): Fingerprint;
  /** What changed since a narrative was written about `basis`. Undefined when nothing did. */
  staleNotice(basis: Fingerprint): Generated | undefined;
}

/** Everything that we write for a task, before it meets the note on disk. */
export interface RenderedTask {
  source: string;
  path: string;
  facts: TaskFacts;
  properties: OurProperties;
  /** An undefined section is empty. An absent one is unknown, and stays as the note has it. */
  sections: Map<SectionName, Generated | undefined>;
  root?: RenderedRoot;
  /** In itself, or in the tree that it sums up. */
  hasEvidence?: boolean;
}

export function renderTask(task: Task, path: string, scene: Scene): RenderedTask {
  const { facts } = task;
  const isRoot = scene.forest.isRoot(facts.id);
  // Only a root rolls up its tree, or a deep tree would repeat itself at every level.
  const covered = isRoot ? scene.forest.treeOf(facts.id).map((node) => node.facts) : [facts];

  const sections: RenderedTask["sections"] = new Map();
  const add = (name: SectionName, render: (mentions: Mentions) => string): void => {
    const mentions = new Mentions(scene);
    const body = render(mentions);
    sections.set(name, body ? mentions.finish(`## ${sectionTitles[name]}\n\n${body}`) : undefined);
  };
  if (facts.place) add("place", (mentions) => renderPlace(facts, mentions));
  add("parent", (mentions) => renderParent(facts, mentions));
  add("subtasks", (mentions) => renderSubtasks(facts, mentions));
  add("dependencies", (mentions) => renderDependencies(facts, mentions));
  add("findings", (mentions) => renderFindings(facts, covered, mentions));
  const tree = covered.length > 1 ? foldTree(scene.forest, facts.id) : undefined;
  add("timeline", (mentions) => (tree ? renderTimeline(tree, mentions) : ""));
  // The picture of a plain list would only repeat it.
  const isList = facts.place && covered.every(({ links }) => !links);
  add("graph", () => (tree && !isList ? renderGraph(tree, scene.forest) : ""));
  add("commits", () => renderCommits(covered));
  for (const [name, body] of task.text ? renderTexts(task.text) : []) add(name, () => body);

  const properties = renderProperties(facts, covered, scene);
  const root = isRoot ? renderRoot(facts, covered, scene) : undefined;
  return {
    source: scene.source,
    path,
    facts,
    properties,
    sections,
    root,
    hasEvidence: covered.some(hasEvidence),
  };
}

function renderRoot(facts: TaskFacts, tree: TaskFacts[], scene: Scene): RenderedRoot {
  const fingerprint = fingerprintOf(scene.forest, facts.id);
  const { forest, withdrawn = new Set<string>() } = scene;
  const factsOf = (id: string): TaskFacts | undefined =>
    withdrawn.has(id) ? undefined : forest.facts(id);
  return {
    digest: renderDigest(facts, tree, new Mentions(scene)),
    fingerprint,
    rebased: (basis) => rebased(basis, fingerprint, forest, withdrawn),
    staleNotice(basis) {
      const changes = changesBetween(basis, fingerprint, factsOf);
      return changes.length > 0
        ? renderStaleNotice(facts.id, basis.length > 0 ? changes : undefined, new Mentions(scene))
        : undefined;
    },
  };
}

export function idProperties(
  source: string,
  facts: Pick<TaskFacts, "id" | "formerIds">,
): OurProperties {
  const id = annalsIdOf(source, facts.id);
  const former = formerAnnalsIdsOf(facts).filter((other) => other !== id);
  return { annals_id: id, annals_former_ids: former.length > 0 ? former : undefined };
}

function renderProperties(facts: TaskFacts, covered: TaskFacts[], scene: Scene): OurProperties {
  const findings = covered.flatMap((task) => task.findings ?? []);
  const parent = scene.forest.parentOf(facts.id);
  const time = (instant?: string): PropertyValue | undefined =>
    instant && { dateTime: toWholeSeconds(instant) };
  const text = (value?: string): string | undefined => propertyText(value ?? "") || undefined;
  return {
    ...idProperties(scene.source, facts),
    title: text(titleOf(facts)),
    status: text(spoken(facts.status)),
    type: text(facts.type),
    project: text(facts.project),
    milestone: text(facts.milestone),
    team: text(facts.team),
    assignee: text(facts.assignee),
    priority: text(facts.priority),
    created_at: time(facts.createdAt),
    started_at: time(facts.startedAt),
    completed_at: time(facts.completedAt),
    parent: parent && new Mentions(scene).link(parent.id),
    pull_request: text(facts.pullRequest),
    release: text(releaseOf(covered)),
    // Whether a review thread is open is not known.
    open_findings: findings.some(({ origin }) => origin !== reviewThread)
      ? findings.filter(isOpen).length
      : undefined,
  };
}
