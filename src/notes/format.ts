export const formatVersion = 1;
/** Of a note with evidence from git, which an older release would drop. */
export const evidenceVersion = 2;
/** Of a note in a shape that the user chose, which an older release would undo. A later one is left alone. */
export const shapedVersion = 3;

export const narrativeTitle = "Narrative";
/** What a report calls its narrative. */
export const summaryTitle = "Summary";
export const earlierNarrativesTitle = "Earlier narratives";
export const earlierTextsTitle = "Earlier description";
export const rescuedTitle = "Rescued text";

/** The generated sections, in the order of a new note. Each is one region under one heading. */
export const sectionTitles = {
  place: "Source",
  description: "Description",
  criteria: "Acceptance Criteria",
  parent: "Parent",
  subtasks: "Subtasks",
  dependencies: "Dependencies",
  findings: "Findings",
  timeline: "Timeline",
  graph: "Graph",
  commits: "Commits",
  notes: "Hand-off notes",
  comments: "Comments",
  journals: "Journals",
} as const;

/** The generated callouts under the Narrative heading. At most one shows at a time. */
export const calloutNames = ["digest", "draft", "stale"] as const;

export type SectionName = keyof typeof sectionTitles;
export type CalloutName = (typeof calloutNames)[number];

export function isCallout(name: string): boolean {
  return calloutNames.some((callout) => callout === name);
}

export const sectionNames = Object.keys(sectionTitles) as SectionName[];

/** The properties that we write, in the order of a new note. All others are the reader's. */
export const propertyNames = [
  "annals_id",
  "annals_former_ids",
  "title",
  "status",
  "type",
  "project",
  "milestone",
  "team",
  "assignee",
  "priority",
  "created_at",
  "started_at",
  "completed_at",
  "parent",
  "pull_request",
  "release",
  "open_findings",
  "narrative",
  "narrative_by",
] as const;

export type PropertyName = (typeof propertyNames)[number];

/** Whether a line begins with one of our comments: a region's marker, or the facts. */
export function isMarkerLine(line: string): boolean {
  return /^[ \t]*<!--\s*annals:(?:begin|end|facts)\b/.test(line);
}

/** At the start, as the facts may quote one from the tracker. */
const calloutMarker = new RegExp(
  `^[ \\t]*<!--\\s*annals:(?:begin|end)\\s+(?:${calloutNames.join("|")})\\b`,
);

export function endsNarrative(line: string): boolean {
  return isMarkerLine(line) && !calloutMarker.test(line);
}

/** Whether a line heads one of the sections in which we keep a person's words. */
export function isKeepingHeading(line: string): boolean {
  return [earlierNarrativesTitle, earlierTextsTitle, rescuedTitle].some(
    (title) => line === `## ${title}`,
  );
}

/** Why a note is left as it is until it is repaired. */
export interface Damage {
  part: "markers" | "properties" | "facts" | "conflict";
  /** Reads on from "This note needs repair: ". */
  reason: string;
  line?: number;
}

export const unsettledConflict: Damage = {
  part: "conflict",
  reason: "it holds a merge conflict that cannot be settled safely",
};
