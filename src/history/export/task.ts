import { calloutNames, sectionNames } from "../../notes/format";
import { narrativeOf, type Narrative } from "../../notes/narrative";
import type { IntactNote } from "../../notes/parse";
import { annalsIdOf, shortIdOf } from "../../tasks/identity";
import type { TaskFacts } from "../../tasks/task";
import { formatInstant } from "../../tasks/time";
import { spoken } from "../../wording/phrases";
import { html, joined, webAnchor, type Content } from "./html";
import { markdownToHtml, type VaultLinker } from "./markdown";

const calloutRemarks = {
  digest: "Made from the tracker's facts. Nobody has written a narrative.",
  draft: "A model wrote this, and nobody has checked it.",
  stale: "The narrative below may be out of date.",
};

export function factsLine(source: string, facts: TaskFacts): Content {
  const { status, completedAt, project, team, priority, assignee, pullRequest } = facts;
  const when = completedAt && facts.state !== "open" ? ` ${formatInstant(completedAt)}` : "";
  const parts = [
    spoken(status) + when,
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
  /** Their content, by name. */
  regions: Record<string, string>;
}

/**
 * The narrative and the generated sections. Whatever else a person added to the note stays in the
 * vault: they wrote it for those who can read the vault.
 */
export function shownOf(note: IntactNote): ShownNote {
  const regions = [...note.markers.regions].map(([name, { content }]) => [name, content] as const);
  return { narrative: narrativeOf(note), regions: Object.fromEntries(regions) };
}

export function noteHtml(note: ShownNote, timeline: Content, link: VaultLinker): Content {
  const region = (name: string): string => note.regions[name] ?? "";
  const prose = (markdown: string): Content =>
    markdown.trim() && html`<div class="prose">${markdownToHtml(markdown, link)}</div>`;
  const { text, by, state } = note.narrative;
  // A callout's last line says what to do about it in Obsidian.
  const callouts = calloutNames.map((name) =>
    prose(region(name).replace(/\n> _.*\s*$/, () => `\n> _${calloutRemarks[name]}_`)),
  );
  const author = by && state !== "draft" && html`<p class="facts">Written by ${by}</p>`;
  const sections = sectionNames.map((name) => {
    if (name === "timeline") return timeline;
    return name === "graph" || name === "parent" ? "" : prose(region(name));
  });
  return [callouts, prose(text), author, sections];
}
