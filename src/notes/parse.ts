import { FenceTracker } from "../markdown/fences";
import { lineNumberAt, linesOf } from "../markdown/lines";
import { readProperties, type Properties } from "../markdown/properties";
import { splitAnnalsId, trackerIdOf, withGeneration } from "../tasks/identity";
import { formatVersion, type Damage, type SectionName } from "./format";
import { findMarkers, type Markers } from "./markers";
import { decodeRecord, type NoteRecord } from "./record";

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
  /** The sections that the conflict had tangled, if any. They are empty, and must be written anew. */
  lacksRegions?: SectionName[];
}

export type ParsedNote =
  | IntactNote
  | (NoteIdentity & { kind: "damaged"; damage: Damage; record?: NoteRecord })
  | (NoteIdentity & { kind: "newer-format" })
  | { kind: "foreign" };

/** Takes a note apart as it stands. `readNote` also sees through merge conflicts. */
export function parseNote(text: string): ParsedNote {
  if (!text.includes("annals")) return { kind: "foreign" };
  const properties = readProperties(text);
  const markers = findMarkers(text);
  const decoded = markers.facts && decodeRecord(markers.facts.json);
  const stored = typeof decoded === "object" ? decoded : undefined;

  const value = properties.kind === "read" ? properties.entries.get("annals_id")?.value : undefined;
  const declared = typeof value === "string" ? splitAnnalsId(value) : undefined;
  const named = declared ?? salvagedId(text, properties, markers, stored);
  if (!named) return { kind: "foreign" };

  // Identity is the property. Facts about another task came along with a copied note.
  const isOwn = !stored?.task || trackerIdOf(stored.task.id) === named.trackerId;
  const record: NoteRecord | undefined = isOwn ? stored : { v: formatVersion };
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
    return damaged({ part: "properties", reason: 'its "annals_id" property is missing', line: 1 });
  }
  if (markers.damage) return damaged(markers.damage);
  if (!markers.facts) return damaged({ part: "facts", reason: "its facts comment is missing" });
  if (!record) {
    const line = lineNumberAt(text, markers.facts.from);
    return damaged({ part: "facts", reason: "its facts comment cannot be read", line });
  }
  return { kind: "intact", ...identity, text, properties, markers, record };
}

/** A note with broken properties is still that task's note, or a sync would make a second one. */
function salvagedId(
  text: string,
  properties: Properties,
  markers: Markers,
  record: NoteRecord | undefined,
): ReturnType<typeof splitAnnalsId> {
  if (properties.kind !== "broken" && (!markers.facts || isQuoted(text, markers.facts.from))) {
    return undefined;
  }
  if (record?.source && record.task) {
    return { source: record.source, trackerId: trackerIdOf(record.task.id) };
  }
  return splitAnnalsId(/^annals_id:[ \t]*["']?([^\s"']+)/m.exec(text)?.[1] ?? "");
}

/** Someone who writes about a task note may show one in a code block. */
function isQuoted(text: string, offset: number): boolean {
  const fences = new FenceTracker();
  for (const line of linesOf(text.slice(0, offset))) fences.next(line.text);
  return fences.open !== undefined;
}
