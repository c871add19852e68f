import { applyEdits, insertBlock, removeBlock } from "../markdown/edits";
import { targetNames, vaultLinkTargets } from "../markdown/links";
import { headingLevel } from "../markdown/scan";
import { isMarkerLine, type SectionName } from "./format";
import {
  exactHashOf,
  findMarkers,
  isEdited,
  withMarkers,
  type Generated,
  type Region,
} from "./markers";
import { sectionOrderOf, type Shape } from "./shape/shape";

const nothing: Generated = { markdown: "", links: new Map() };

/** Whether a region says what it should, whatever a formatter or a rename did to its bytes. */
export function isCurrent(region: Region, wanted: Generated, path: string): boolean {
  if (region.exactHash !== exactHashOf(wanted) || isEdited(region)) return false;
  if (wanted.links.size === 0) return true;
  const present = vaultLinkTargets(region.content);
  return vaultLinkTargets(wanted.markdown).every((target, place) => {
    const linked = wanted.links.get(target);
    return linked === undefined || targetNames(present[place] ?? "", linked, path);
  });
}

export function replaceRegion(text: string, region: Region, wanted: Generated): string {
  return applyEdits(text, [{ ...region, insert: withMarkers(region.name, wanted) }]);
}

/** Writes, adds or removes one generated section. Words typed in it must be rescued first. */
export function settleSection(
  text: string,
  name: SectionName,
  wanted: Generated | undefined,
  path: string,
  shape: Shape | undefined,
): string {
  const region = findMarkers(text).regions.get(name);
  if (!region)
    return wanted
      ? insertBlock(text, placeFor(text, name, sectionOrderOf(shape)), withMarkers(name, wanted))
      : text;

  // Without the markers, loose text below them would slide into the section above.
  const nextLine = /\S.*/.exec(text.slice(region.to))?.[0];
  const holdsTextApart =
    nextLine && !isMarkerLine(nextLine) && ![1, 2].includes(headingLevel(nextLine));
  if (!wanted && !holdsTextApart) return removeBlock(text, region);
  return isCurrent(region, wanted ?? nothing, path)
    ? text
    : replaceRegion(text, region, wanted ?? nothing);
}

/** Above the next generated section, else below the last one, else above the facts. */
function placeFor(text: string, name: SectionName, order: SectionName[]): number {
  const { regions, facts } = findMarkers(text);
  const rank = order.indexOf(name);
  const present = (names: SectionName[]): Region[] =>
    names.flatMap((other) => regions.get(other) ?? []);
  const next = present(order.slice(rank + 1))[0];
  const previous = present(order.slice(0, rank)).at(-1);
  if (next) return next.from;
  if (previous) return text.indexOf("\n", previous.to) + 1 || text.length;
  return facts?.from ?? text.length;
}
