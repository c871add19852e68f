import { applyEdits } from "../markdown/edits";
import { codeBlock } from "../markdown/escape";
import { linesOf, withoutMacLineEnds } from "../markdown/lines";
import { readProperties, setProperties, textProperty } from "../markdown/properties";
import { annalsIdOf } from "../tasks/identity";
import { isConflictMark, typedOnMark } from "./conflicts";
import { isCutFrom } from "./cuts";
import { sectionTitles } from "./format";
import { lineMarksOf } from "./line-marks";
import { factsPlace, keepsPlace } from "./loose-parts";
import { findMarkers } from "./markers";
import { isWordsOnRecord, narrativeText } from "./narrative";
import { readNote } from "./read";
import { decodeRecord, encodeRecord, type NoteRecord } from "./record";
import { withPairedMarkers, type Stray } from "./repair-markers";
import { withOpening, withReadableProperties } from "./repair-properties";
import { likelyShape, recordFrom } from "./repair-record";
import { outvotedWaivers, unrecordedWaivers, withWaiversOf } from "./repair-waivers";
import { withRescued } from "./rescue";
import { shapedText, type Shape } from "./shape/shape";

const factsComments = /<!--[ \t]*annals:facts\b(?:[^\n>]*-->|.*)(?:\r?\n$)?/g;

/**
 * Makes a damaged note readable again without its source, and drops nothing but our own markers
 * and git's conflict marks. The next sync rewrites the generated parts and rescues words in them.
 * It neither signs a narrative nor confirms one. `current` is the shape of a new note.
 */
export function repairNote(existing: string, current?: Shape): string {
  const note = readNote(existing);
  if (note.kind === "intact" && note.flaw && !note.otherSide) return note.text;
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
  const properties = withReadableProperties(withOpening(text));
  const id = annalsIdOf(note.source, note.id);
  const typedId = textProperty(readProperties(properties.text), "annals_id") ?? "";
  if (!isCutFrom(typedId, [id])) properties.dropped.push(`annals_id: ${typedId}\n`);
  text = setProperties(properties.text, [["annals_id", id]]);

  const strays: Stray[] = [];
  let { record } = note;
  if (readNote(text).kind === "damaged") {
    const records: NoteRecord[] = [];
    const { bodyFrom } = readProperties(text);
    text = text.replace(factsComments, (comment, at: number) => {
      const decoded = decodeRecord(findMarkers(comment).facts?.json ?? "");
      if (typeof decoded === "object") records.push(decoded);
      else strays.push(["the facts comment", codeBlock(comment.trim())]);
      const isKept = at >= bodyFrom && keepsPlace(text.slice(at + comment.length));
      return isKept ? `\n${factsPlace}\n` : "";
    });
    const { source, id } = note;
    record ??= records.find((one) => one.source === source && one.task?.id === id);
    const lines = Object.fromEntries(
      [...records, record].flatMap((one) => Object.entries(one?.lines ?? {})),
    );
    const head = readProperties(text);
    const shape = record ? record.shape : likelyShape(head, current);
    const isPending = shapedText(head, "narrative", shape) === "pending";
    const paired = withPairedMarkers(
      text,
      head.bodyFrom,
      record && { ...record, lines },
      isPending,
    );
    strays.push(...paired.strays);
    record = record
      ? withNarrativeOf(records, withWaiversOf(records, record), paired.text)
      : recordFrom(paired.text, shape);
    const reasons = outvotedWaivers(
      records.flatMap(({ task }) => task ?? []),
      record.task,
    );
    strays.push([sectionTitles.findings, [...new Set(reasons)].join("\n\n")]);
    const insert = encodeRecord({
      ...record,
      lines: lineMarksOf(findMarkers(paired.text).regions.values(), lines),
    });
    text = paired.text.replace(factsPlace, () => insert);
  }
  strays.push([sectionTitles.findings, unrecordedWaivers(text, record).join("\n\n")]);
  const dropped = properties.dropped.join("").trimEnd();
  strays.push(["the properties", dropped && codeBlock(dropped, "yaml")]);

  const mended = readNote(text);
  return strays.reduce(
    (result, [origin, words]) => (words ? withRescued(result, origin, words) : result),
    mended.kind === "intact" && !mended.otherSide ? mended.text : text,
  );
}

/** Of several facts comments, only one may know who wrote the narrative. */
function withNarrativeOf(others: NoteRecord[], record: NoteRecord, text: string): NoteRecord {
  const words = narrativeText(text, readProperties(text).bodyFrom);
  const { narrative } =
    [record, ...others].find((one) => isWordsOnRecord(words, one.narrative)) ?? record;
  return { ...record, narrative };
}
