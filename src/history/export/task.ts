import { renderDigest, renderDraftLabel, renderStaleNotice } from "../../notes/callouts";
import { sectionNames } from "../../notes/format";
import type { Generated } from "../../notes/markers";
import { Mentions, type Scene } from "../../notes/mentions";
import { narrativeOf, type Narrative } from "../../notes/narrative";
import type { IntactNote } from "../../notes/parse";
import { changesBetween } from "../../tasks/fingerprint";
import { annalsIdOf, shortIdOf } from "../../tasks/identity";
import { outcomeNames, type Ending } from "../../tasks/outcome";
import type { TaskFacts } from "../../tasks/task";
import { formatInstant } from "../../tasks/time";
import { spoken } from "../../wording/phrases";
import { html, joined, webAnchor, type Content } from "./html";
import { markdownToHtml, type VaultLinker } from "./markdown";

export function factsLine(
  source: string,
  facts: TaskFacts,
  zone: string,
  ending?: Ending,
): Content {
  const { status, completedAt, project, team, priority, assignee, pullRequest } = facts;
  const when = completedAt && facts.state !== "open" ? ` ${formatInstant(completedAt, zone)}` : "";
  const parts = [
    spoken(status) + when,
    ending?.why && facts.state === "completed" && `${outcomeNames[ending.outcome]}. ${ending.why}`,
    project,
    team,
    priority,
    assignee,
    pullRequest &&
      webAnchor(pullRequest, pullRequest.startsWith("http") ? "pull request" : pullRequest),
    annalsIdOf(source, shortIdOf(facts.id)),
  ];
  return html`<p class="facts">${joined(parts, " · ")}</p>`;
}

export interface ShownNote {
  narrative: Narrative;
  /** What stands in for the narrative, or warns of it. */
  callout: string;
  /** Their content, by name. */
  regions: Record<string, string>;
}

/**
 * The narrative and the generated sections. Whatever else a person added to the note stays in the
 * vault: they wrote it for those who can read the vault.
 */
export function shownOf(note: IntactNote, scene: Scene): ShownNote {
  const narrative = narrativeOf(note);
  const regions = sectionNames.map(
    (name) => [name, note.markers.regions.get(name)?.content ?? ""] as const,
  );
  const callout = calloutOf(note, narrative, scene)?.markdown ?? "";
  return { narrative, callout, regions: Object.fromEntries(regions) };
}

/** These take the place of a callout's advice on what to do in Obsidian. */
const remarks = {
  digest: "_Made from the tracker's facts. Nobody has written a narrative._",
  draft: "_A model wrote this, and nobody has checked it._",
  stale: "_The narrative below may be out of date._",
};

function calloutOf(
  { record }: IntactNote,
  { state, draft }: Narrative,
  scene: Scene,
): Generated | undefined {
  const { task, tree, narrative: { tree: basis = [], stale = false } = {} } = record;
  if (!task || !tree || state === "written") return undefined;
  if (draft) return renderDraftLabel(draft, stale, remarks.draft);
  const [{ forest }, mentions] = [scene, new Mentions(scene)];
  if (state === "stale") {
    const changes = changesBetween(basis, tree, (id) => forest.facts(id));
    return renderStaleNotice(task.id, basis[0] ? changes : undefined, mentions, remarks.stale);
  }
  const covered = forest.treeOf(task.id).map(({ facts }) => facts);
  return renderDigest(task, covered, mentions, remarks.digest);
}

export function noteHtml(note: ShownNote, timeline: Content, link: VaultLinker): Content {
  const region = (name: string): string => note.regions[name] ?? "";
  const prose = (markdown: string): Content =>
    markdown.trim() && html`<div class="prose">${markdownToHtml(markdown, link)}</div>`;
  const { text, by, state } = note.narrative;
  const author = by && state !== "draft" && html`<p class="facts">Written by ${by}</p>`;
  const sections = sectionNames.map((name) => {
    if (name === "timeline") return timeline;
    return name === "graph" || name === "parent" ? "" : prose(region(name));
  });
  return [prose(note.callout), prose(text), author, sections];
}
