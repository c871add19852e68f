import { applyEdits, insertBlock } from "../markdown/edits";
import { codeBlock } from "../markdown/escape";
import { linesOf } from "../markdown/lines";
import { readProperties, setProperties } from "../markdown/properties";
import { annalsIdOf } from "../tasks/identity";
import { isConflictMark } from "./conflicts";
import { formatVersion } from "./format";
import { findMarkers } from "./markers";
import { readNote } from "./read";
import { encodeRecord } from "./record";
import { withPairedMarkers } from "./repair-markers";
import { withRescued } from "./rescue";

/**
 * Makes a damaged note readable again without its source, and drops nothing but our own markers
 * and git's conflict marks. The next sync rewrites the generated parts and rescues words in them.
 */
export function repairNote(existing: string): string {
  const note = readNote(existing);
  if (note.kind !== "damaged" && !(note.kind === "intact" && note.lacksRegions)) return existing;
  let text = existing;
  if (note.kind === "intact" || note.damage.part === "conflict") {
    const marks = linesOf(text).filter((line) => isConflictMark(line.text));
    text = applyEdits(
      text,
      marks.map(({ from, next }) => ({ from, to: next, insert: "" })),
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
  if (properties.dropped)
    text = withRescued(text, "the properties", codeBlock(properties.dropped, "yaml"));
  for (const comment of unreadable)
    text = withRescued(text, "the facts comment", codeBlock(comment));
  return text;
}

function isPlainRecord(comment: string): boolean {
  try {
    JSON.parse(findMarkers(comment).facts?.json ?? "");
    return true;
  } catch {
    return false;
  }
}

/** Keeps each entry that can be read along with those before it. */
function withReadableProperties(text: string): { text: string; dropped: string } {
  const properties = readProperties(text);
  if (properties.kind !== "broken") return { text, dropped: "" };
  const { from } = properties.yaml;
  const isClosed = properties.bodyFrom > from;
  // With no closing dashes, the properties end where the body seems to begin.
  const bodyStart = linesOf(text, from).find((line) => /^(?:\s*$|## |<!--)/.test(line.text));
  const to = isClosed ? properties.yaml.to : (bodyStart?.from ?? text.length);

  let kept = "";
  let dropped = "";
  for (const entry of text.slice(from, to).split(/^(?=[^\s-]|-\S)/m)) {
    const ended = entry.endsWith("\n") || !entry ? entry : `${entry}\n`;
    const trial = readProperties(`---\n${kept}${ended}---\n`);
    if (trial.kind === "read") kept += ended;
    else dropped += ended;
  }
  const insert = isClosed ? kept : `${kept}---\n`;
  return { text: applyEdits(text, [{ from, to, insert }]), dropped: dropped.trimEnd() };
}
