import { applyEdits } from "../markdown/edits";
import { codeBlock } from "../markdown/escape";
import { wordsHashOf } from "../markdown/word-hashes";
import { hasWords } from "../markdown/words";
import { isCutFrom } from "./cuts";
import { isCallout, sectionTitles, type SectionName } from "./format";
import { splitMarks, writtenAmong } from "./line-marks";
import {
  factsPlace,
  firstLines,
  looseInNarrative,
  lostRegions,
  markerEnds,
  piecesOf,
  stretchesFor,
  type LostRegion,
  type Piece,
} from "./loose-parts";
import { beginMarker, endMarker } from "./markers";
import { isMeantAs } from "./mend";
import type { NoteRecord } from "./record";
import { unknownInMerge } from "./rescue";

export type Stray = [origin: string, words: string];

/**
 * Puts a pair of markers around each generated part that has lost one, so that none of it passes
 * for a person's. Gives the words that then have no place. `isPending` says that there was no
 * narrative, which matters once the facts are lost. The text has one `factsPlace`.
 */
export function withPairedMarkers(
  text: string,
  bodyFrom: number,
  record: NoteRecord | undefined,
  isPending: boolean,
): { text: string; strays: Stray[] } {
  const pieces = piecesOf(text.slice(bodyFrom), record);
  const known = Object.values(record?.lines ?? {});
  const strays: Stray[] = [];
  const cuts = pieces.filter(({ kind }) => kind === "cut").map((piece) => piece.text);
  const markers = markerEnds([]);

  const regions = lostRegions(pieces, record);
  for (const lost of regions) {
    const [from, to] = extentOf(lost, pieces, isPending);
    const lines = pieces
      .slice(from, to)
      .flatMap((piece) => (piece.kind === "line" ? [piece.text] : []));
    const { name, exactHash = "0" } = lost;
    let content = lines.join("\n").trim();
    markers.push(beginMarker(name, wordsHashOf(content), exactHash));
    if (!content) continue;
    // With no hash for its words, the next sync compares a section line by line.
    let begin = beginMarker(name, "0", exactHash);
    if (isCallout(name)) {
      // What a repair finds in a callout must never count as typed there, and so as a narrative.
      const { written } = writtenAmong(lines, new Set(lost.marks));
      const isOurs = (line: string, at: number): boolean => written.has(at) || !hasWords(line);
      content = lines.filter(isOurs).join("\n").trim();
      strays.push(["the narrative's callout", unknownInMerge(lines.join("\n"), [content])]);
      begin = beginMarker(
        name,
        wordsHashOf(content),
        lines.every(isOurs) && isWhole(lines, lost) ? exactHash : "0",
      );
    }
    const region = [begin, content, endMarker(name)].filter(Boolean).join("\n\n");
    pieces.splice(from, to - from, { kind: "whole", name, content, exactHash, text: region });
  }

  const kept = pieces.flatMap((piece) => (piece.kind === "whole" ? [piece.content] : []));
  for (const piece of pieces) {
    if (piece.kind !== "double") continue;
    // With its task gone, a second version of a section may be the last record of it.
    const words = unknownInMerge(piece.content, kept, isCallout(piece.name) ? known : []);
    strays.push([isCallout(piece.name) ? "the narrative's callout" : titleOf(piece.name), words]);
  }
  const mangled = cuts.filter((line) => !isCutFrom(line, markers));
  if (mangled.length > 0) strays.push(["a damaged marker", codeBlock(mangled.join("\n"))]);
  const remains = regions.length > 0 ? mangled.filter((line) => /[{}]/.test(line)) : cuts;
  const body = joined(withFactsPlace(withoutOursInNarrative(pieces, known), remains));
  return {
    text: applyEdits(text, [{ from: bodyFrom, to: text.length, insert: body }]),
    strays: strays.filter(([, words]) => words),
  };
}

/** Where the facts stood, or what may be their `remains`, unless that splits the narrative on record. */
function withFactsPlace(pieces: Piece[], remains: string[]): Piece[] {
  const kinds = pieces.map(({ kind }) => kind);
  const cut = pieces
    .map(({ kind, text }) => kind === "cut" && remains.includes(text))
    .lastIndexOf(true);
  const stood =
    kinds.includes("facts") || cut < kinds.lastIndexOf("whole") ? kinds.indexOf("facts") : cut;
  const splits = kinds.slice(0, stood).includes("narrative") && kinds.includes("narrative", stood);
  const rest = pieces.filter(({ kind }) => kind !== "facts");
  rest.splice(stood < 0 || splits ? rest.length : stood, 0, { kind: "facts", text: factsPlace });
  return rest;
}

/** From its first line that is left to its last, with a line at either end that a deletion cut. */
function extentOf(
  { name, marks }: LostRegion,
  pieces: readonly Piece[],
  isPending: boolean,
): [number, number] {
  const heading = firstLines.get(name) ?? "";
  const inNarrative = new Set(looseInNarrative(pieces));
  const found = stretchesFor(name, pieces).map(([from, to]) => {
    const own = pieces.slice(from, to);
    const lines = own.map(({ kind, text }) => (kind === "line" ? text : ""));
    const marker = own.findIndex((piece) => piece.kind === "marker" && piece.name === name);
    const isNarrative = own.some((piece) => inNarrative.has(piece));
    const guessed = {
      written: guessedAmong(lines, name, isNarrative && !isPending),
      seen: new Set<string>(),
    };
    const { written, seen } = marks ? writtenAmong(lines, new Set(marks)) : guessed;
    // A person may have a section of the same title. With no marker, it takes more to tell.
    const isSure =
      marker >= 0 || (marks && (isNarrative || seen.size > Math.max(1, marks.length / 2)));
    return {
      from,
      lines,
      marker,
      written: [...written],
      seen,
      score: isSure ? written.size + Number(marker >= 0) / 2 : 0,
    };
  });
  const best = found.reduce((most, one) => (one.score > most.score ? one : most));
  if (best.score === 0) return [0, 0];

  const { lines, marker, written, seen } = best;
  const markerAt = (edge: string): number =>
    pieces[best.from + marker]?.text.includes(`annals:${edge}`) ? marker : -1;
  let [from, to] = [written[0] ?? marker, (written.at(-1) ?? marker) + 1];
  const lacks = (mark: string | undefined): boolean => mark !== undefined && !seen.has(mark);
  const before = lines.slice(0, from).map(hasWords).lastIndexOf(true);
  const isCutAbove =
    lacks(marks?.[0]) &&
    (lacks(marks?.[1]) || isCallout(name) || isMeantAs(lines[before] ?? "", heading));
  if (before > markerAt("begin") && isCutAbove) from = before;
  const after = lines.findIndex((line, at) => at >= to && hasWords(line));
  const end = markerAt("end");
  if (after >= 0 && lacks(marks?.at(-1)) && (end < to - 1 || after < end)) to = after + 1;
  // A closing fence, or a callout's empty line, has no words to know it by.
  const isMute = (line = ""): boolean =>
    (isCallout(name) ? line.startsWith(">") : line.trim() !== "") && !hasWords(line);
  while (isMute(lines[from - 1])) from--;
  while (isMute(lines[to])) to++;
  return [best.from + from, best.from + to];
}

/** With no facts to tell, a callout is its quotation, and a section is all from its heading on. */
function guessedAmong(lines: string[], name: string, mayBeNarrative: boolean): Set<number> {
  const start = lines.findIndex((line) => line.startsWith(firstLines.get(name) ?? ""));
  const isOurs = (line: string, at: number): boolean =>
    isCallout(name) ? line.startsWith(">") : at >= start && (start >= 0 || !mayBeNarrative);
  return new Set(
    [...lines.keys()].filter((at) => hasWords(lines[at] ?? "") && isOurs(lines[at] ?? "", at)),
  );
}

function isWhole(lines: string[], { marks = [] }: LostRegion): boolean {
  const { seen } = writtenAmong(lines, new Set(marks));
  return marks.every((mark) => seen.has(mark));
}

/** Both sides of a conflict leave two versions of a callout, of which one gets the markers. */
function withoutOursInNarrative(pieces: Piece[], known: string[]): Piece[] {
  const loose = looseInNarrative(pieces).filter(({ text }) => text.startsWith(">"));
  const { written } = writtenAmong(
    loose.map(({ text }) => text),
    new Set(known.flatMap(splitMarks)),
  );
  const ours = new Set(loose.filter((_piece, at) => written.has(at)));
  return pieces.filter((piece) => !ours.has(piece));
}

/** Without what is not kept, and with one blank line around each region. */
function joined(pieces: readonly Piece[]): string {
  const lines: string[] = [];
  let isAfterGap = false;
  for (const { kind, text } of pieces) {
    const isText = kind === "line" || kind === "narrative";
    if (isText && isAfterGap && !text.trim()) continue;
    if (!isText && lines.at(-1) !== "") lines.push("");
    if (kind === "whole" || kind === "facts") lines.push(text, "");
    if (isText) lines.push(text);
    isAfterGap = !isText;
  }
  return lines
    .map((line) => `${line}\n`)
    .join("")
    .replace(/\n\n$/, "\n");
}

function titleOf(name: string): string {
  return Object.hasOwn(sectionTitles, name) ? sectionTitles[name as SectionName] : name;
}
