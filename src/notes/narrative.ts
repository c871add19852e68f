import { applyEdits } from "../markdown/edits";
import { propertyText } from "../markdown/escape";
import { findSection, type Section } from "../markdown/sections";
import { wordsHashOf } from "../markdown/word-hashes";
import { hasWords } from "../markdown/words";
import { calloutNames, isMarkerLine, narrativeTitle } from "./format";
import { findMarkers, isEdited, type Region } from "./markers";
import type { OurProperties } from "./merge-properties";
import type { IntactNote } from "./parse";
import type { Draft, NarrativeRecord } from "./record";

export const narrativeStates = ["pending", "draft", "written", "stale"] as const;
export type NarrativeState = (typeof narrativeStates)[number];

export interface Narrative {
  state: NarrativeState;
  /** The narrative itself, with LF line ends. Empty while the digest stands in. */
  text: string;
  by?: string;
  /** Someone took this root off the queue. */
  notNeeded: boolean;
  draft?: Draft;
  /** A model has drafted this root before. */
  drafted?: true;
}

const calloutMarker = new RegExp(`annals:(?:begin|end)\\s+(?:${calloutNames.join("|")})\\s`);

export function findNarrativeSection(text: string, bodyFrom: number): Section | undefined {
  const isBoundary = (line: string): boolean => isMarkerLine(line) && !calloutMarker.test(line);
  const section = findSection(text, narrativeTitle, { from: bodyFrom, isBoundary });
  if (!section) return undefined;
  // A heading typed inside a region is rescued with the rest, and neither starts nor ends anything.
  const regions = [...findMarkers(text).regions.values()];
  const around = (at: number): Region | undefined =>
    regions.find(({ from, to }) => from < at && at < to);
  if (around(section.heading.from)) return undefined;
  return { ...section, to: around(section.to)?.to ?? section.to };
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

/** The narrative as the note stands, which may be ahead of what the last sync recorded. */
export function narrativeOf(note: IntactNote): Narrative {
  const text = narrativeText(note.text, note.properties.bodyFrom);
  const record = note.record.narrative;
  const unrecorded = { text, notNeeded: false, drafted: record?.drafted };
  if (calloutsIn(note.text).some(isEdited) && !note.otherSide)
    return { ...unrecorded, state: "written" };
  if (!hasWords(text))
    return { ...unrecorded, state: "pending", notNeeded: record?.notNeeded ?? false };
  if (record?.words !== wordsHashOf(text)) return { ...unrecorded, state: "written" };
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
