import { unescaped } from "../markdown/escape";
import { readProperties, textProperty } from "../markdown/properties";
import { hasWords } from "../markdown/words";
import { formatVersion } from "./format";
import { findMarkers } from "./markers";
import { withLostNarrativeHeading } from "./mend";
import { marksOf } from "./merge-properties";
import { findNarrativeSection, hashesOf, narrativeText } from "./narrative";
import type { NarrativeRecord, NoteRecord } from "./record";

/** For a note whose facts comment is lost: what its properties and its callout still say. */
export function recordFrom(saved: string): NoteRecord {
  const properties = readProperties(saved);
  const { bodyFrom } = properties;
  const { regions } = findMarkers(saved);
  const [state, by] = ["narrative", "narrative_by"].map((name) => textProperty(properties, name));
  const label = regions.get("draft")?.content;
  const isStale = state === "stale" || regions.has("stale") || /changed since/.test(label ?? "");
  const isDraft = state === "draft" || label !== undefined;

  const headed = findNarrativeSection(saved, bodyFrom)
    ? saved
    : withLostNarrativeHeading(saved, bodyFrom, undefined);
  const text = narrativeText(headed, bodyFrom);
  let narrative: NarrativeRecord | undefined =
    state === "not needed" ? { notNeeded: true } : undefined;
  if (hasWords(text) && (isStale || isDraft || state === "written")) {
    // Which tree it was written about is lost, and an empty one matches none.
    narrative = { ...hashesOf(text), ...(isStale && { tree: [], stale: true }) };
    if (!isDraft) narrative.by = by;
    else {
      const remarks = [...(label ?? "").matchAll(/^> [-*] (?!The tree has changed)(.*)/gm)];
      const model = by ?? unescaped(/Draft by (.*)/.exec(label ?? "")?.[1] ?? "a model");
      narrative.draft = { model, remarks: remarks.map(([, remark = ""]) => unescaped(remark)) };
      narrative.drafted = true;
    }
  }
  const isOurs = state !== undefined && /^(?:pending|draft|written|stale|not needed)$/.test(state);
  const wrote = marksOf([
    ["narrative", isOurs ? state : undefined],
    ["narrative_by", narrative?.words && by],
  ]);
  return {
    v: formatVersion,
    narrative,
    wrote: wrote || undefined,
  };
}
