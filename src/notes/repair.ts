import { applyEdits, insertBlock } from "../markdown/edits";
import { codeBlock } from "../markdown/escape";
import { linesOf, withoutMacLineEnds } from "../markdown/lines";
import { setProperties } from "../markdown/properties";
import { annalsIdOf } from "../tasks/identity";
import { parseJson } from "../values/json";
import { isConflictMark, typedOnMark } from "./conflicts";
import { formatVersion } from "./format";
import { findMarkers } from "./markers";
import { readNote } from "./read";
import { encodeRecord } from "./record";
import { withPairedMarkers } from "./repair-markers";
import { withReadableProperties } from "./repair-properties";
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
  if (damage || !facts || !note.record) {
    text = text.replace(/<!--[ \t]*annals:facts\b(?:[^\n>]*-->|.*)(?:\r?\n$)?/g, (comment) => {
      if (!isPlainRecord(comment)) unreadable.push(comment.trim());
      return "";
    });
    if (findMarkers(text).damage) text = withPairedMarkers(text);
    text = insertBlock(text, text.length, encodeRecord(note.record ?? { v: formatVersion }));
  }
  const dropped = properties.dropped.join("").trimEnd();
  if (dropped) text = withRescued(text, "the properties", codeBlock(dropped, "yaml"));
  for (const comment of unreadable)
    text = withRescued(text, "the facts comment", codeBlock(comment));
  return text;
}

function isPlainRecord(comment: string): boolean {
  return parseJson(findMarkers(comment).facts?.json ?? "") !== undefined;
}
