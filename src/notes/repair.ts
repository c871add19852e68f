import { applyEdits, insertBlock } from "../markdown/edits";
import { codeBlock } from "../markdown/escape";
import { linesOf, withoutMacLineEnds } from "../markdown/lines";
import { setProperties } from "../markdown/properties";
import { annalsIdOf } from "../tasks/identity";
import { parseJson } from "../values/json";
import { isConflictMark, typedOnMark } from "./conflicts";
import { formatVersion, sectionTitles } from "./format";
import { findMarkers } from "./markers";
import { readNote } from "./read";
import { decodeRecord, encodeRecord, type NoteRecord } from "./record";
import { withPairedMarkers } from "./repair-markers";
import { withReadableProperties } from "./repair-properties";
import { unrecordedWaivers, withWaiversOf } from "./repair-waivers";
import { withRescued } from "./rescue";

/**
 * Makes a damaged note readable again without its source, and drops nothing but our own markers
 * and git's conflict marks. The next sync rewrites the generated parts and rescues words in them.
 */
export function repairNote(existing: string): string {
  const note = readNote(existing);
  if (note.kind !== "damaged" && !(note.kind === "intact" && note.lacksRegions)) return existing;
  let text = withoutMacLineEnds(existing);
  if (note.kind === "intact" || note.damage.part === "conflict") {
    const marks = linesOf(text).filter((line) => isConflictMark(line.text));
    text = applyEdits(
      text,
      marks.map(({ from, next }) => ({
        from,
        to: next,
        insert: typedOnMark(text.slice(from, next)),
      })),
    );
  }
  const properties = withReadableProperties(text);
  text = setProperties(properties.text, [["annals_id", annalsIdOf(note.source, note.id)]]);

  const { facts, damage } = findMarkers(text);
  const unreadable: string[] = [];
  let { record } = note;
  if (damage || !facts || !record) {
    const records: NoteRecord[] = [];
    text = text.replace(/<!--[ \t]*annals:facts\b(?:[^\n>]*-->|.*)(?:\r?\n$)?/g, (comment) => {
      const json = findMarkers(comment).facts?.json ?? "";
      const decoded = decodeRecord(json);
      if (typeof decoded === "object") records.push(decoded);
      else if (parseJson(json) === undefined) unreadable.push(comment.trim());
      return "";
    });
    if (findMarkers(text).damage) text = withPairedMarkers(text);
    record = withWaiversOf(records, record ?? { v: formatVersion });
    text = insertBlock(text, text.length, encodeRecord(record));
  }
  const reasons = unrecordedWaivers(text, record).join("\n\n");
  if (reasons) text = withRescued(text, sectionTitles.findings, reasons);
  const dropped = properties.dropped.join("").trimEnd();
  if (dropped) text = withRescued(text, "the properties", codeBlock(dropped, "yaml"));
  for (const comment of unreadable)
    text = withRescued(text, "the facts comment", codeBlock(comment));
  return text;
}
