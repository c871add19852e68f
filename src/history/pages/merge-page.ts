import { applyEdits, insertBlock } from "../../markdown/edits";
import { withoutMacLineEnds } from "../../markdown/lines";
import { setProperties } from "../../markdown/properties";
import { conflictSides } from "../../notes/conflicts";
import { formatVersion } from "../../notes/format";
import { marksOfText } from "../../notes/line-marks";
import {
  exactHashOf,
  findMarkers,
  isEdited,
  withMarkers,
  type Generated,
} from "../../notes/markers";
import { isCurrent, replaceRegion } from "../../notes/merge-regions";
import { pageProperty } from "../../notes/page-id";
import { decodeRecord, encodeRecord, type NoteRecord } from "../../notes/record";
import { unknownText, withRescued } from "../../notes/rescue";

const regionName = "page";

export type PageMerge =
  | { outcome: "updated" | "rescued"; text: string }
  | { outcome: "unchanged" }
  | { outcome: "newer" | "needs-repair"; message: string };

export function newPage(id: string, wanted: Generated): string {
  const properties = setProperties("", [[pageProperty, id]]);
  return `${properties}\n${withMarkers(regionName, wanted)}\n\n${commentFor(wanted)}\n`;
}

/** Brings a page's one region up to date, and keeps all that a person wrote. */
export function mergePage(saved: string, wanted: Generated, path: string): PageMerge {
  const existing = withoutMacLineEnds(saved);
  const sides = conflictSides(existing)?.sort() ?? ([existing] as const);
  const records: NoteRecord[] = [];
  for (const side of sides) {
    const { damage, facts } = findMarkers(side);
    const record = facts ? decodeRecord(facts.json) : ({ v: formatVersion } as const);
    if (record === "newer") {
      return { outcome: "newer", message: "A newer Task Annals wrote it. Update Task Annals." };
    }
    if (damage || record === "unreadable") {
      const message = `It is left as it is, because ${damage?.reason ?? "its facts comment cannot be read"}. Run "annals repair". Or delete its "annals:" comments, and the next update starts afresh below your text.`;
      return { outcome: "needs-repair", message };
    }
    records.push(record);
  }
  const merged = mergeRegions(sides, records, new Map([[regionName, wanted]]), path);
  let { text } = merged;
  const { facts } = findMarkers(text);
  const comment = commentFor(wanted);
  if (!facts) text = insertBlock(text, text.length, comment);
  else if (records.some((record) => encodeRecord(record) !== comment)) {
    text = applyEdits(text, [{ ...facts, insert: comment }]);
  }
  if (text === existing) return { outcome: "unchanged" };
  return { outcome: merged.rescued ? "rescued" : "updated", text };
}

/** Writes some regions into the first side of a conflict, or the only one, and rescues a person's words. */
export function mergeRegions(
  [kept = "", other]: readonly string[],
  records: readonly NoteRecord[],
  regions: ReadonlyMap<string, Generated>,
  path: string,
): { text: string; rescued: boolean } {
  // Git merges line by line, so after a conflict a region may hold lines of either device.
  const ourLines = [records.flatMap(({ lines }) => Object.values(lines ?? {})).join("")];
  const strays: [origin: string, words: string][] = [];
  let text = kept;
  for (const [name, wanted] of regions) {
    const { regions: present, facts } = findMarkers(text);
    const region = present.get(name);
    if (!region) text = insertBlock(text, facts?.from ?? text.length, withMarkers(name, wanted));
    else if (!isCurrent(region, wanted, path)) text = replaceRegion(text, region, wanted);
    if (region && isEdited(region))
      strays.push(["the generated part", unknownText(region.content, [wanted.markdown], ourLines)]);
  }
  const known = [text, ...strays.map(([, words]) => words)].join("\n");
  if (other)
    strays.push(["a merge conflict", unknownText(withoutMarkers(other), [known], ourLines)]);
  const rescued = strays.filter(([, words]) => words);
  return {
    text: rescued.reduce((result, [origin, words]) => withRescued(result, origin, words), text),
    rescued: rescued.length > 0,
  };
}

/** It has a mark for each line that we wrote, which later tells our old lines from a person's. */
function commentFor(wanted: Generated): string {
  const lines = { [exactHashOf(wanted)]: marksOfText(wanted.markdown) };
  return encodeRecord({ v: formatVersion, lines });
}

function withoutMarkers(text: string): string {
  const { regions, facts } = findMarkers(text);
  const cuts = [...regions.values()].map((region) => ({ ...region, insert: region.content }));
  return applyEdits(text, facts ? [...cuts, { ...facts, insert: "" }] : cuts);
}
