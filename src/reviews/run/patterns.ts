import { applyEdits } from "../../markdown/edits";
import { inlineText } from "../../markdown/escape";
import { linesOf, withoutMacLineEnds } from "../../markdown/lines";
import { readProperties } from "../../markdown/properties";
import { wordsOf } from "../../markdown/words";
import { itemsOf, listMarker, outlineOf } from "../read/outline";

export const patternsNoteName = "Review patterns.md";

const introduction =
  "Reviews add the kinds of mistake they meet to this list, and later reviews are given it.";

export const emptyPatternsNote = `${introduction}\n`;

export function patternsIn(note: string): string[] {
  const parts = outlineOf(withoutMacLineEnds(note), readProperties(note).bodyFrom);
  return parts.flatMap(itemsOf).filter((item) => item !== introduction);
}

/** Adds at the end the patterns that the note lacks, and changes nothing else. */
export function withPatterns(note: string, patterns: string[]): string {
  const known = new Set(patternsIn(note).map(wordsOf));
  const lines = patterns
    .filter((pattern) => known.size < known.add(wordsOf(pattern)).size)
    .map((pattern) => `- ${inlineText(pattern)}\n`);
  if (lines.length === 0) return note;
  const fed = withoutMacLineEnds(note);
  const last = linesOf(fed).at(-1)?.text ?? "";
  const lead =
    (note === "" || fed.endsWith("\n") ? "" : "\n") + (last && !listMarker.test(last) ? "\n" : "");
  return applyEdits(note, [{ from: note.length, to: note.length, insert: lead + lines.join("") }]);
}
