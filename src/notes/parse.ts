import * as z from "zod/mini";
import { lineNumberAt } from "../markdown/lines";
import { readProperties, textProperty, type Properties } from "../markdown/properties";
import { scanLines } from "../markdown/scan";
import { annalsIdOf, splitAnnalsId, trackerIdOf, withGeneration } from "../tasks/identity";
import type { Damage, SectionName } from "./format";
import { findMarkers, type Markers } from "./markers";
import { isOurValue } from "./merge-properties";
import { decodeRecord, type NoteRecord } from "./record";
import type { Shape } from "./shape/shape";

export interface NoteIdentity {
  source: string;
  id: string;
}

export interface IntactNote extends NoteIdentity {
  kind: "intact";
  text: string;
  properties: Extract<Properties, { kind: "read" }>;
  markers: Markers;
  record: NoteRecord;
  /** Set when `text` is one side of a merge conflict: what only the other side said. */
  otherSide?: string[];
  /** The shapes of its sides, whose properties git may have mixed. */
  otherShapes?: (Shape | undefined)[];
  /** The sections that the conflict had tangled, if any. They are empty, and must be written anew. */
  lacksRegions?: SectionName[];
  /** Set when `text` has a heading back that the file has lost. Reads on as a `Damage` does. */
  flaw?: string;
}

export type ParsedNote =
  | IntactNote
  | (NoteIdentity & { kind: "damaged"; damage: Damage; record?: NoteRecord; isUnclaimed?: true })
  | (NoteIdentity & { kind: "newer-format" })
  | { kind: "foreign" };

/**
 * Takes a note apart as it stands. `readNote` also sees through merge conflicts, where the
 * properties may be those that another device `wrote`.
 */
export function parseNote(text: string, wrote = ""): ParsedNote {
  if (!text.includes("annals")) return { kind: "foreign" };
  const properties = readProperties(text);
  const markers = findMarkers(text);
  const decoded = markers.facts && decodeRecord(markers.facts.json);
  let record = typeof decoded === "object" ? decoded : undefined;

  const value = textProperty(properties, "annals_id");
  let declared = splitAnnalsId(value ?? "");
  const recorded = record?.source && record.task && annalsIdOf(record.source, record.task.id);
  if (declared && recorded && recorded !== value) {
    // The marks of what we wrote tell which of the two was changed.
    const isOurs = (id: unknown): boolean => isOurValue("annals_id", id, record?.wrote ?? "");
    if (isOurValue("annals_id", value, wrote)) declared = splitAnnalsId(recorded);
    else if (isOurs(value) && !isOurs(recorded)) record = undefined;
    else declared = undefined;
  }
  const named = declared ?? salvagedId(text, properties, markers, record);
  if (!named) return { kind: "foreign" };
  const identity = {
    source: named.source,
    id: record?.task?.id ?? withGeneration(named.trackerId, 1),
  };
  if (decoded === "newer") return { kind: "newer-format", ...identity };

  const damaged = (damage: Damage): ParsedNote => ({
    kind: "damaged",
    ...identity,
    damage,
    record,
  });
  if (properties.kind === "broken") {
    return damaged({
      part: "properties",
      reason: `its properties cannot be read: ${properties.reason}`,
      line: 1,
    });
  }
  if (properties.kind === "none" || !declared) {
    const isUnclaimed = properties.kind === "none" ? !/^annals_id:/m.test(text) : true;
    const reason = isUnclaimed
      ? `its "annals_id" property ${value ? "was changed" : "is missing"}`
      : 'the opening "---" of its properties is missing';
    const damage = { part: "properties", reason, line: 1 } as const;
    return { kind: "damaged", ...identity, damage, record, isUnclaimed: isUnclaimed || undefined };
  }
  if (markers.damage) return damaged(markers.damage);
  if (!markers.facts) return damaged({ part: "facts", reason: "its facts comment is missing" });
  if (!record) {
    const line = lineNumberAt(text, markers.facts.from);
    return damaged({ part: "facts", reason: "its facts comment cannot be read", line });
  }
  return {
    kind: "intact",
    ...identity,
    text,
    properties,
    markers,
    record: withFormerIds(record, properties),
  };
}

/** Release 0.1.0 drops them from the facts when it updates a note, and leaves their property. */
function withFormerIds(record: NoteRecord, properties: Properties): NoteRecord {
  const formerIds = record.task?.formerIds ? undefined : formerIdsIn(properties);
  return record.task && formerIds ? { ...record, task: { ...record.task, formerIds } } : record;
}

export function formerIdsIn(properties: Properties): string[] | undefined {
  const shown = properties.kind === "read" && properties.entries.get("annals_former_ids")?.value;
  const ids = z.array(z.string().check(z.regex(/^[^/]+\/./))).check(z.minLength(1));
  return shown ? ids.safeParse(shown).data : undefined;
}

/** A note with broken properties is still that task's note, or a sync would make a second one. */
function salvagedId(
  text: string,
  properties: Properties,
  markers: Markers,
  record: NoteRecord | undefined,
): ReturnType<typeof splitAnnalsId> {
  const at =
    markers.facts?.from ?? (properties.kind === "none" ? text.indexOf("\n<!-- annals:") : -1);
  if (properties.kind !== "broken" && (at < 0 || isQuoted(text, at))) return undefined;
  if (record?.source && record.task) {
    return { source: record.source, trackerId: trackerIdOf(record.task.id) };
  }
  return splitAnnalsId(/^annals_id:[ \t]*["']?([^\s"']+)/m.exec(text)?.[1] ?? "");
}

/** Someone who writes about a task note may show one in a code block. A cut diagram's never closes. */
function isQuoted(text: string, offset: number): boolean {
  const rest = [...scanLines(text)].filter(({ next }) => next > offset);
  return rest[0]?.fence !== undefined && rest.some(({ fence }) => !fence);
}
