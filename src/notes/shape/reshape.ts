import { applyEdits, type Span } from "../../markdown/edits";
import { linesOf } from "../../markdown/lines";
import { scanLines } from "../../markdown/scan";
import { isSame } from "../../values/equality";
import { isMarkerLine, rescuedTitle, sectionTitles } from "../format";
import { findMarkers, isEdited } from "../markers";
import { recordOf, withFacts } from "../merge";
import { isOurValue, type OurProperties } from "../merge-properties";
import { settleSection } from "../merge-regions";
import { narrativeOf, narrativeProperties } from "../narrative";
import type { IntactNote } from "../parse";
import { readNote } from "../read";
import type { RenderedTask } from "../render";
import { isOff, nameIn, sectionOrderOf, shapeableNames, type Shape } from "./shape";
import { shapedSections } from "./shaped";

export interface Reshaped {
  text: string;
  /** Each reads on from "This note will". */
  changes: string[];
}

/** These rest on other tasks, which the notes alone may not know. */
const treeProperties = ["parent", "release", "open_findings"] as const;

/**
 * Gives a note another shape, with no source. `task` is rendered from the notes alone, so a section
 * that holds the tracker's text or typed words stays until a sync shows that nothing is lost.
 */
export function reshapeNote(
  note: IntactNote,
  task: RenderedTask,
  shape: Shape | undefined,
): Reshaped {
  const was = note.record.shape;
  const changes: string[] = [];
  let { text } = note;
  const sections = shapedSections(task, shape);
  for (const name of sectionOrderOf(shape).filter((one) => isOff(one, was) !== isOff(one, shape))) {
    const [region, title] = [note.markers.regions.get(name), sectionTitles[name]];
    if (!sections.has(name) || (region && isEdited(region))) {
      if (region && isOff(name, shape))
        changes.push(
          `lose the section ${title} at the next sync, unless the tracker has dropped its text`,
        );
      else if (!isOff(name, shape))
        changes.push(`get the section ${title} at the next sync, if the tracker has its text`);
      continue;
    }
    const wanted = sections.get(name);
    if (region && wanted) continue;
    text = settleSection(text, name, wanted, task.path, shape);
    if (region ?? wanted) changes.push(`${wanted ? "get" : "lose"} the section ${title}`);
  }
  const ordered = isSame(sectionOrderOf(was), sectionOrderOf(shape)) ? text : inOrder(text, shape);
  if (ordered !== text) changes.push("have the sections in another order");

  const ours: OurProperties = {
    ...task.properties,
    ...(note.record.tree && narrativeProperties(note.record.narrative)),
  };
  for (const name of treeProperties) {
    const shown = nameIn(was, name);
    const value = shown && note.properties.entries.get(shown)?.value;
    const isScalar = typeof value === "string" || typeof value === "number";
    if (shown && isScalar && isOurValue(shown, value, note.record.wrote ?? "")) ours[name] = value;
  }
  const record = { ...note.record, v: recordOf(task, shape).v, shape };
  const result = withFacts(ordered, note, ours, record, task.path);

  const after = readNote(result.text);
  if (after.kind !== "intact" || !isSame(narrativeOf(after), narrativeOf(note)))
    throw new Error(
      "It is written in a form that cannot be reshaped safely. Sync, then try again.",
    );
  const rescued = result.displaced.map(
    (name) => `have your own "${name}" moved to "${rescuedTitle}"`,
  );
  return { text: result.text, changes: [...rescued, ...propertyChanges(note, after), ...changes] };
}

/** Each section takes along the loose text below it, and a person's own sections keep their places. */
function inOrder(text: string, shape: Shape | undefined): string {
  const { regions } = findMarkers(text);
  const blocks = sectionOrderOf(shape).flatMap((name): Span[] => {
    const region = regions.get(name);
    if (!region) return [];
    const below = [...scanLines(linesOf(text, region.to), { isBoundary: isMarkerLine })];
    const end = below.find((line) => isMarkerLine(line.text) || [1, 2].includes(line.level));
    return [{ from: region.from, to: text.slice(0, end?.from).trimEnd().length }];
  });
  const places = [...blocks].sort((a, b) => a.from - b.from);
  return applyEdits(
    text,
    places.map((place, at) => ({ ...place, insert: text.slice(blocks[at]?.from, blocks[at]?.to) })),
  );
}

function propertyChanges(before: IntactNote, after: IntactNote): string[] {
  const [was, is] = [before.properties.entries, after.properties.entries];
  const names = new Set([...was.keys(), ...is.keys()]);
  const renamed = shapeableNames.flatMap((ours) => {
    const [from, to] = [before, after].map(({ record }) => nameIn(record.shape, ours));
    if (!from || !to || from === to || !was.has(from) || !is.has(to)) return [];
    for (const name of [from, to]) names.delete(name);
    return `have "${from}" renamed to "${to}"`;
  });
  const others = [...names].flatMap((name) => {
    if (isSame(was.get(name)?.value, is.get(name)?.value)) return [];
    if (was.has(name) && is.has(name)) return `get a new value for "${name}"`;
    return `${is.has(name) ? "get" : "lose"} the property "${name}"`;
  });
  return [...renamed, ...others];
}
