import { applyEdits, insertBlock } from "../markdown/edits";
import { propertyText } from "../markdown/escape";
import { replaceVaultLinks } from "../markdown/links";
import { comments, headingLevel, scanLines } from "../markdown/scan";
import { findSection, type Section } from "../markdown/sections";
import { wordsHashOf } from "../markdown/word-hashes";
import { hasWords } from "../markdown/words";
import { typedInCallouts } from "./callout-typing";
import { withBothSides } from "./conflicts";
import {
  calloutNames,
  endsNarrative,
  isKeepingHeading,
  narrativeTitle,
  summaryTitle,
} from "./format";
import { findMarkers, type Region } from "./markers";
import type { OurProperties } from "./merge-properties";
import { reportProperty } from "./page-id";
import type { IntactNote } from "./parse";
import type { Draft, NarrativeRecord } from "./record";

export const narrativeStates = ["pending", "draft", "written", "stale"] as const;
export type NarrativeState = (typeof narrativeStates)[number];

export interface Narrative {
  state: NarrativeState;
  /** The narrative itself, with LF line ends. Empty while the digest stands in. */
  text: string;
  by?: string;
  /** Lines in the callout that are not ours, but may be what a deletion has left. A sync decides. */
  unsure?: string;
  /** Someone took this root off the queue. */
  notNeeded: boolean;
  draft?: Draft;
  /** A model has drafted this root before. */
  drafted?: true;
}

export function findNarrativeSection(text: string, bodyFrom: number): Section | undefined {
  const section = findSection(text, titleIn(text, bodyFrom), {
    from: bodyFrom,
    isBoundary: endsNarrative,
    endsComment: isKeepingHeading,
  });
  if (!section) return undefined;
  // A heading typed inside a region is rescued with the rest, and neither starts nor ends anything.
  const regions = [...findMarkers(text).regions.values()];
  const around = (at: number): Region | undefined =>
    regions.find(({ from, to }) => from < at && at < to);
  if (around(section.heading.from)) return undefined;
  return { ...section, to: around(section.to)?.to ?? section.to };
}

function titleIn(text: string, bodyFrom: number): string {
  return text.lastIndexOf(`\n${reportProperty}:`, bodyFrom) < 0 ? narrativeTitle : summaryTitle;
}

export function calloutsIn(text: string): Region[] {
  const { regions } = findMarkers(text);
  return calloutNames.flatMap((name) => regions.get(name) ?? []);
}

/** What stands under the Narrative heading, less our callouts. */
export function narrativeText(text: string, bodyFrom: number): string {
  const section = findNarrativeSection(text, bodyFrom);
  if (!section) return "";
  const cuts = calloutsIn(text)
    .filter(({ from, to }) => from >= section.from && to <= section.to)
    .map(({ from, to }) => ({ from: from - section.from, to: to - section.from, insert: "" }));
  return applyEdits(text.slice(section.from, section.to), cuts).replaceAll("\r\n", "\n").trim();
}

/** Puts a missing heading above the first generated part, so that it claims no text of a reader's. */
export function withNarrativeHeading(text: string, bodyFrom: number): string {
  if (findNarrativeSection(text, bodyFrom)) return text;
  const { regions, facts } = findMarkers(text);
  const first = Math.min(
    facts?.from ?? text.length,
    ...[...regions.values()].map(({ from }) => from),
  );
  return insertBlock(text, first, `## ${titleIn(text, bodyFrom)}`);
}

/** What a record holds to know a narrative's text by. */
export function hashesOf(narrative: string): Pick<NarrativeRecord, "words" | "prose"> {
  const words = wordsHashOf(narrative);
  const prose = wordsHashOf(replaceVaultLinks(narrative, () => "\0"));
  return { words, prose: prose === words ? undefined : prose };
}

/** Whether nobody has typed in a narrative since it was recorded. */
export function isWordsOnRecord(narrative: string, record: NarrativeRecord | undefined): boolean {
  if (record?.words === undefined) return false;
  // Git's marks are nobody's writing, so until they go the narrative stays what it was.
  if (holdsConflict(narrative)) return true;
  if (hasHashes(narrative, record)) return true;
  // Words that show below the comment are a person's, and must not pass for a model's.
  if (record.draft && !hasHashes(narrative.replace(comments, ""), record)) return false;
  return hasHashes(aboveHiddenHeading(narrative), record);
}

export function hasHashes(narrative: string, record: NarrativeRecord): boolean {
  const { words, prose } = hashesOf(narrative);
  return record.words === words || (prose !== undefined && record.prose === prose);
}

/** Release 0.1.0 ends a narrative at a heading in a comment, and records only the words above. */
function aboveHiddenHeading(narrative: string): string {
  for (const { text, kind, from } of scanLines(narrative))
    if (kind === "comment" && [1, 2].includes(headingLevel(text))) return narrative.slice(0, from);
  return narrative;
}

export function holdsConflict(narrative: string): boolean {
  return /^<{7,8} /m.test(narrative);
}

export function isWritten(narrative: string): boolean {
  const text = withBothSides(narrative, () => false);
  // A section that someone has commented out is no narrative.
  return hasWords(aboveHiddenHeading(text)) || hasWords(text.replace(comments, ""));
}

/** The narrative as the note stands, which may be ahead of what the last sync recorded. */
export function narrativeOf(note: IntactNote): Narrative {
  const { typed, unsure } = note.otherSide ? { typed: "", unsure: "" } : typedInCallouts(note);
  const text = `${narrativeText(note.text, note.properties.bodyFrom)}\n\n${typed}`.trim();
  const record = note.record.narrative;
  const unrecorded = {
    text,
    unsure: unsure || undefined,
    notNeeded: false,
    drafted: record?.drafted,
  };
  if (!isWritten(text))
    return { ...unrecorded, state: "pending", notNeeded: record?.notNeeded ?? false };
  if (!record || !isWordsOnRecord(text, record)) return { ...unrecorded, state: "written" };
  return { ...unrecorded, state: stateOf(record), by: record.by, draft: record.draft };
}

export function narrativeProperties(record: NarrativeRecord = {}): OurProperties {
  const by = record.draft?.model ?? record.by;
  return {
    narrative: record.notNeeded ? "not needed" : stateOf(record),
    narrative_by: by && propertyText(by),
  };
}

function stateOf({ words, draft, stale }: NarrativeRecord): NarrativeState {
  if (!words) return "pending";
  if (draft) return "draft";
  return stale ? "stale" : "written";
}
