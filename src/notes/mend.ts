import { applyEdits, insertBlock } from "../markdown/edits";
import { linesOf, type Line } from "../markdown/lines";
import { headingLevel } from "../markdown/scan";
import { hasWords } from "../markdown/words";
import { didYouMean } from "../wording/spelling";
import { isCutFrom } from "./cuts";
import { endsNarrative, narrativeTitle, sectionNames, sectionTitles } from "./format";
import { findMarkers, type Region } from "./markers";
import {
  calloutsIn,
  findNarrativeSection,
  isWordsOnRecord,
  narrativeText,
  withNarrativeHeading,
} from "./narrative";
import { parseNote, type IntactNote } from "./parse";
import type { NarrativeRecord } from "./record";

const narrativeHeading = `## ${narrativeTitle}`;
/** Each try hashes a section, so a note of very many paragraphs gets no more than these. */
const mostTries = 200;

/** Puts back the headings that someone has deleted or mistyped. `flaw` says which, if any. */
export function mended(note: IntactNote): IntactNote {
  const { record, properties, markers } = note;
  let { text } = note;
  let flaw: string | undefined;
  for (const name of sectionNames) {
    const heading = `## ${sectionTitles[name]}`;
    const content = markers.regions.get(name)?.content.trimStart();
    if (!content || content.startsWith(heading) || !hasWords(content)) continue;
    const region = findMarkers(text).regions.get(name);
    const headed = region ? withSectionHeading(text, region, heading) : text;
    if (headed !== text) [text, flaw] = [headed, `its heading "${heading}" is missing`];
  }
  const isHeadless =
    !text.includes(`\n${narrativeHeading}\n`) && !findNarrativeSection(text, properties.bodyFrom);
  // Between a repair and the next sync, a record does not say whether its task is a root.
  if ((record.task ? record.tree : record.narrative?.words) && isHeadless) {
    text = withLostNarrativeHeading(text, properties.bodyFrom, record.narrative);
    flaw = `its heading "${narrativeHeading}" is missing`;
  }
  const result = flaw && parseNote(text, record.wrote);
  return result && result.kind === "intact"
    ? { ...note, text, markers: result.markers, flaw }
    : note;
}

function withSectionHeading(text: string, region: Region, heading: string): string {
  const lines = linesOf(text.slice(0, region.to), region.from).slice(1, -1);
  const [first] = lines.filter((line) => line.text.trim());
  const isThere = ({ text: line }: Line): boolean =>
    headingLevel(line) > 0 && line.toLowerCase().includes(heading.slice(2).toLowerCase());
  return !first || lines.some(isThere) ? text : withHeadingAt(text, first, heading);
}

/** In the place of a line that was meant to be this heading, and above any other. */
function withHeadingAt(text: string, line: Line, heading: string): string {
  if (!isMeantAs(line.text, heading)) return insertBlock(text, line.from, heading);
  return applyEdits(text, [{ from: line.from, to: line.from + line.text.length, insert: heading }]);
}

export function isMeantAs(line: string, heading: string): boolean {
  if (line.trim() === "" || line.length > 2 * heading.length) return false;
  const title = line.replace(/^[\s#]+/, "").trim();
  return isCutFrom(line, [heading]) || didYouMean(title, [heading.slice(3)]) !== "";
}

/** Above the narrative on record, or above our callout, or where the heading was mistyped. */
export function withLostNarrativeHeading(
  text: string,
  bodyFrom: number,
  record: NarrativeRecord | undefined,
): string {
  const regions = [...findMarkers(text).regions.values()];
  const keptFrom = text.search(/^## (?:Rescued text|Earlier )/m);
  const lines = linesOf(keptFrom < 0 ? text : text.slice(0, keptFrom), bodyFrom).filter(
    (line) =>
      line.text.trim() && !regions.some(({ from, to }) => from < line.from && line.from < to),
  );
  const [callout] = calloutsIn(text);
  const mistyped = (line: Line): boolean => isMeantAs(line.text, narrativeHeading);
  const above = (line: Line): string => {
    const before = lines[lines.indexOf(line) - 1];
    if (before && mistyped(before)) return withHeadingAt(text, before, narrativeHeading);
    // The text may have been pulled up into the heading's line.
    const start = /^#+ *(?:Narrative(?=\S))?/.exec(line.text)?.[0] ?? "";
    return start.endsWith("e")
      ? applyEdits(text, [
          { from: line.from, to: line.from + start.length, insert: `${narrativeHeading}\n\n` },
        ])
      : insertBlock(text, line.from, narrativeHeading);
  };

  const isAnchor = (line: Line): boolean => line.from === callout?.from;
  const tries = record?.words ? [...lines.filter(isAnchor), ...lines.slice(0, mostTries)] : [];
  const proven = tries.find((line) =>
    isWordsOnRecord(narrativeText(above(line), bodyFrom), record),
  );
  if (proven) return above(proven);
  const typo = lines.find(
    (line) => line.text.includes("#") && line.text.length > 6 && mistyped(line),
  );
  if (typo) return withHeadingAt(text, typo, narrativeHeading);
  const [first] = lines;
  // Text at the very top, where the heading stood, is the narrative after an edit.
  const isEdited =
    record?.words && first && headingLevel(first.text) === 0 && !endsNarrative(first.text);
  const start = lines.find(isAnchor) ?? (isEdited ? first : undefined);
  return start ? above(start) : withNarrativeHeading(text, bodyFrom);
}
