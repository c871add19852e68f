import { unescaped } from "../markdown/escape";
import { readProperties, type Properties } from "../markdown/properties";
import { hasWords } from "../markdown/words";
import { formatVersion, shapedVersion } from "./format";
import { findMarkers } from "./markers";
import { withLostNarrativeHeading } from "./mend";
import { marksOf } from "./merge-properties";
import { findNarrativeSection, hashesOf, narrativeText } from "./narrative";
import type { NarrativeRecord, NoteRecord } from "./record";
import { nameIn, shapedText, type Shape } from "./shape/shape";

/** For a note whose facts comment is lost: what its properties and its callout still say. */
export function recordFrom(saved: string, shape: Shape | undefined): NoteRecord {
  const properties = readProperties(saved);
  const { bodyFrom } = properties;
  const { regions } = findMarkers(saved);
  const [state, by] = ["narrative", "narrative_by"].map((name) =>
    shapedText(properties, name, shape),
  );
  const label = regions.get("draft")?.content;
  const isStale = state === "stale" || regions.has("stale") || /changed since/.test(label ?? "");
  const isDraft = state === "draft" || label !== undefined;

  const headed = findNarrativeSection(saved, bodyFrom)
    ? saved
    : withLostNarrativeHeading(saved, bodyFrom, undefined);
  const text = narrativeText(headed, bodyFrom);
  let narrative: NarrativeRecord | undefined =
    state === "not needed" ? { notNeeded: true } : undefined;
  // With no property to say so, words that have taken the digest's place are on record.
  const isWritten = nameIn(shape, "narrative") ? state === "written" : !regions.has("digest");
  if (hasWords(text) && (isStale || isDraft || isWritten)) {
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
    [nameIn(shape, "narrative") ?? "", isOurs ? state : undefined],
    [nameIn(shape, "narrative_by") ?? "", narrative?.words && by],
  ]);
  return {
    v: shape ? shapedVersion : formatVersion,
    shape,
    narrative,
    wrote: wrote || undefined,
  };
}

/** The shape went with the facts. It is the current one, unless the note has only our usual names. */
export function likelyShape(properties: Properties, current: Shape | undefined): Shape | undefined {
  const names = Object.entries(current?.properties ?? {});
  const has = (name: string | false): boolean =>
    name !== false && properties.kind === "read" && properties.entries.has(name);
  const isUsual = names.some(([ours]) => has(ours)) && !names.some(([, name]) => has(name));
  return isUsual ? undefined : current;
}
