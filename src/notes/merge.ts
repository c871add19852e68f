import { applyEdits } from "../markdown/edits";
import { codeBlock } from "../markdown/escape";
import { readProperties } from "../markdown/properties";
import { wordHashesOf } from "../markdown/word-hashes";
import { isOlder } from "../tasks/age";
import { hasEvidence } from "../tasks/evidence";
import { lacksWaiverOf } from "../tasks/waivers";
import { typedInCallouts } from "./callout-typing";
import { renderDraftLabel } from "./callouts";
import { withEarlierTexts } from "./earlier-texts";
import {
  evidenceVersion,
  formatVersion,
  narrativeTitle,
  sectionTitles,
  shapedVersion,
  unsettledConflict,
  type CalloutName,
  type Damage,
  type SectionName,
} from "./format";
import { lineMarksOf, marksIn, sortedMarks } from "./line-marks";
import {
  exactHashOf,
  findMarkers,
  isEdited,
  withMarkers,
  type Generated,
  type Region,
} from "./markers";
import { mergeNarrative } from "./merge-narrative";
import { mergeProperties, newProperties, type OurProperties } from "./merge-properties";
import { settleSection } from "./merge-regions";
import { calloutsIn, narrativeProperties } from "./narrative";
import type { IntactNote } from "./parse";
import { readNote } from "./read";
import { encodeRecord, type NoteRecord } from "./record";
import type { RenderedTask } from "./render";
import { unknownInMerge, unknownText, withRescued } from "./rescue";
import { sectionOrderOf, type Shape } from "./shape/shape";
import { shapedSections, wantedProperties } from "./shape/shaped";
import type { Template } from "./shape/template";

export type MergeOutcome =
  /** `rescued` is an update that moved a person's words out of a generated part. */
  | { kind: "updated" | "rescued"; text: string; undone: Undone }
  | { kind: "unchanged" | "newer-facts" | "newer-format" | "another-note" }
  | { kind: "needs-repair"; damage: Damage };

/** What a person had done that a merge undid, and that another shape would have let stand. */
export interface Undone {
  /** By the note's name for it, each property in which they had a value of their own. */
  properties: string[];
  sections: SectionName[];
}

export interface MergeOptions {
  /** Write even over facts that look newer. */
  force?: boolean;
  typist?: string;
  /** The id under which the note is on record, where its task now has another. */
  heldAs?: string;
  /** Nothing proves that this is the very task of the note. */
  isInferred?: boolean;
}

/** `own` is what a template gives it. */
export function newNote(task: RenderedTask, shape?: Shape, own?: Template): string {
  const { root } = task;
  const record = recordOf(task, shape);
  const ours = { ...task.properties, ...(root && narrativeProperties(undefined)) };
  const { head, wrote } = newProperties(wantedProperties(ours, record), own?.head);
  const sections = shapedSections(task, shape);
  const regions = sectionOrderOf(shape).flatMap((name): [string, Generated][] => {
    const section = sections.get(name);
    return section ? [[name, section]] : [];
  });
  if (root) regions.unshift(["digest", root.digest]);
  const hashed = regions.map(([name, region]) => ({
    name,
    region,
    exact: exactHashOf(region),
    words: wordHashesOf(region.markdown),
  }));
  const lines = sortedMarks(hashed.map(({ exact, words }) => [exact, marksIn(words)]));
  const blocks = [
    own?.above,
    ...(root ? [`## ${narrativeTitle}`] : []),
    ...hashed.map(({ name, region, exact, words }) =>
      withMarkers(name, region, exact, words.whole),
    ),
    own?.below,
    encodeRecord({ ...record, wrote, lines }),
  ];
  return `${head}\n${blocks.filter(Boolean).join("\n\n")}\n`;
}

/** Brings a note up to date and keeps all that a person wrote. */
export function mergeNote(
  existing: string,
  task: RenderedTask,
  options: MergeOptions = {},
): MergeOutcome {
  const note = readNote(existing);
  const { heldAs = task.facts.id } = options;
  if (note.kind === "foreign" || note.source !== task.source || note.id !== heldAs)
    return { kind: "another-note" };
  if (note.kind === "newer-format") return { kind: "newer-format" };
  if (note.kind === "damaged") return { kind: "needs-repair", damage: note.damage };
  // With no source to write them anew from, the tangled texts may be the last record.
  if (note.lacksRegions?.some((name) => !task.sections.has(name)))
    return { kind: "needs-repair", damage: unsettledConflict };
  const recorded = note.record.task;
  if (
    recorded &&
    (lacksWaiverOf(task.facts, recorded) || (!options.force && isOlder(task.facts, recorded)))
  ) {
    return { kind: "newer-facts" };
  }

  const { typed, strays } = personsWords(note, task);
  let { text } = note;
  // Whether an empty section can go depends on what follows it, so those come last.
  const { shape } = note.record;
  const sections = [...shapedSections(task, shape)].sort(([, a], [, b]) => Number(!a) - Number(!b));
  for (const [name, wanted] of sections) text = settleSection(text, name, wanted, task.path, shape);
  const narrative = mergeNarrative({
    text,
    note,
    root: task.root,
    typed,
    path: task.path,
    typist: options.typist,
  });
  text = strays.reduce(
    (result, [origin, words]) => withRescued(result, origin, words),
    narrative.text,
  );
  if (options.isInferred) text = withEarlierTexts(text, note, task);

  const shown = task.root
    ? narrativeProperties(narrative.record)
    : { narrative: undefined, narrative_by: undefined };
  const record = { ...recordOf(task, shape), narrative: narrative.record };
  const result = withFacts(text, note, { ...task.properties, ...shown }, record, task.path);
  if (result.text === existing) return { kind: "unchanged" };
  if (readProperties(result.text).kind !== "read") {
    const reason = "its properties are written in a form that cannot be edited safely";
    return { kind: "needs-repair", damage: { part: "properties", reason, line: 1 } };
  }
  const deleted = sections.flatMap(([name, wanted]) =>
    wanted && !note.markers.regions.has(name) && note.record.lines?.[exactHashOf(wanted)]
      ? [name]
      : [],
  );
  return {
    kind: strays.length + result.displaced.length > 0 ? "rescued" : "updated",
    text: result.text,
    undone: { properties: result.displaced, sections: note.otherSide ? [] : deleted },
  };
}

/** Writes the properties and the facts comment of a note whose body is settled. */
export function withFacts(
  body: string,
  note: IntactNote,
  ours: OurProperties,
  record: NoteRecord,
  path: string,
): { text: string; displaced: string[] } {
  const earlier = [note.record.shape, ...(note.otherShapes ?? [])];
  const properties = mergeProperties(note, wantedProperties(ours, record, earlier), path);
  const displaced = [...properties.displaced.values()].join("\n");
  let text = displaced ? withRescued(body, "the properties", codeBlock(displaced, "yaml")) : body;

  const { facts, regions } = findMarkers(text);
  const lines = lineMarksOf(regions.values(), note.record.lines);
  const comment = encodeRecord({ ...record, wrote: properties.wrote, lines });
  if (facts && (note.otherSide || comment !== encodeRecord(note.record))) {
    text = applyEdits(text, [{ ...facts, insert: comment }]);
  }
  return { text: properties.applyTo(text), displaced: [...properties.displaced.keys()] };
}

export function recordOf(task: RenderedTask, shape: Shape | undefined): NoteRecord {
  const usual = (task.hasEvidence ?? hasEvidence(task.facts)) ? evidenceVersion : formatVersion;
  const v = shape ? shapedVersion : usual;
  return { v, source: task.source, task: task.facts, tree: task.root?.fingerprint, shape };
}

/** Words in the parts that this merge will overwrite: a narrative, or strays and their origin. */
function personsWords(
  note: IntactNote,
  task: RenderedTask,
): { typed: string; strays: [origin: string, words: string][] } {
  const { otherSide, record, markers } = note;
  // Git merges line by line, so after a conflict a region may hold lines of either device.
  // A repair, which leaves no hash, may have mixed those of two regions.
  const ours = ({ exactHash, wordsHash }: Region): string[] =>
    otherSide || wordsHash === "0"
      ? [Object.values(record.lines ?? {}).join("")]
      : [record.lines?.[exactHash] ?? ""];
  const unknown = otherSide ? unknownInMerge : unknownText;
  const strays: [string, string][] = [];
  for (const [name, section] of task.sections) {
    const region = markers.regions.get(name);
    if (!region || !isEdited(region)) continue;
    strays.push([
      sectionTitles[name],
      unknown(region.content, [section?.markdown ?? ""], ours(region)),
    ]);
  }

  if (otherSide) {
    const digest = task.root?.digest.markdown ?? "";
    for (const region of calloutsIn(note.text).filter(isEdited))
      strays.push([
        "a merge conflict",
        unknown(region.content.replace(/^> ?/gm, ""), [digest], ours(region)),
      ]);
  }
  const { typed = "", unsure = "" } = otherSide
    ? {}
    : typedInCallouts(note, (name) => calloutOf(name, note, task));
  strays.push(["the narrative's callout", unsure]);
  for (const words of otherSide ?? []) strays.push(["a merge conflict", words]);
  return { typed, strays: strays.filter(([, words]) => words) };
}

function calloutOf(
  name: CalloutName,
  { record }: IntactNote,
  { root }: RenderedTask,
): Generated | undefined {
  const { tree, draft, stale = false } = record.narrative ?? {};
  if (name === "draft") return draft && renderDraftLabel(draft, stale);
  return name === "digest" ? root?.digest : tree && root?.staleNotice(tree);
}
