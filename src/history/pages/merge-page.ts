import { applyEdits, insertBlock } from "../../markdown/edits";
import { setProperties } from "../../markdown/properties";
import { conflictSides } from "../../notes/conflicts";
import { findMarkers, isEdited, withMarkers, type Generated } from "../../notes/markers";
import { isCurrent, replaceRegion } from "../../notes/merge-regions";
import { unknownText, withRescued } from "../../notes/rescue";
import { pageProperty } from "./page";

/** A later format will use another name, which tells this one to keep off. */
const regionName = "page";

export type PageMerge =
  | { outcome: "updated" | "rescued"; text: string }
  | { outcome: "unchanged" }
  | { outcome: "newer" | "needs-repair"; message: string };

export function newPage(id: string, wanted: Generated): string {
  return `${setProperties("", [[pageProperty, id]])}\n${withMarkers(regionName, wanted)}\n`;
}

/** Brings a page's one region up to date, and keeps all that a person wrote. */
export function mergePage(existing: string, wanted: Generated, path: string): PageMerge {
  const [kept, other] = conflictSides(existing)?.sort() ?? [existing];
  const damage = findMarkers(kept).damage ?? (other ? findMarkers(other).damage : undefined);
  if (damage) {
    const message = `It is left as it is, because ${damage.reason} (line ${damage.line}). Delete its "annals:" comments, and the next update starts afresh below your text.`;
    return { outcome: "needs-repair", message };
  }
  const { regions } = findMarkers(kept);
  const region = regions.get(regionName);
  if (!region && regions.size > 0) {
    return { outcome: "newer", message: "A newer Task Annals wrote it. Update Task Annals." };
  }

  let text = kept;
  if (!region) text = insertBlock(text, text.length, withMarkers(regionName, wanted));
  else if (!isCurrent(region, wanted, path)) text = replaceRegion(text, region, wanted);

  const typed = region && isEdited(region) ? unknownText(region.content, [wanted.markdown]) : "";
  if (typed) text = withRescued(text, "the generated part", typed);
  const lost = other ? unknownText(withoutOurWords(other), [text]) : "";
  if (lost) text = withRescued(text, "a merge conflict", lost);
  if (text === existing) return { outcome: "unchanged" };
  return { outcome: typed || lost ? "rescued" : "updated", text };
}

function withoutOurWords(text: string): string {
  const cuts = [...findMarkers(text).regions.values()].map((region) => ({
    ...region,
    insert: isEdited(region) ? region.content : "",
  }));
  return applyEdits(text, cuts);
}
