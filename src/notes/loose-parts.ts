import { joiner } from "../markdown/escape";
import { linesOf } from "../markdown/lines";
import { headingLevel } from "../markdown/scan";
import { isHeadingOf } from "../markdown/sections";
import { hasWords } from "../markdown/words";
import { calloutPhrases } from "./callouts";
import { isCutFrom } from "./cuts";
import {
  calloutNames,
  isCallout,
  narrativeTitle,
  rescuedTitle,
  sectionNames,
  sectionTitles,
} from "./format";
import { markOfLine, splitMarks, writtenAmong } from "./line-marks";
import { endMarker } from "./markers";
import { isWordsOnRecord } from "./narrative";
import type { NoteRecord } from "./record";

/** Anywhere in a line, as typing in front of a marker is one way to damage it. */
const anyMarker =
  /<!--[ \t]*annals:(begin|end)[ \t]+([a-z-]+)(?:[ \t]+(\w+)[ \t]+(\w+))?[ \t]*-->/g;

/** By a region's name, the line that it begins with. A draft's goes on with its model. */
export const firstLines = new Map<string, string>([
  ...sectionNames.map((name) => [name, `## ${sectionTitles[name]}`] as const),
  ...calloutNames.map((name) => [name, `> ${calloutPhrases[name][0]}`] as const),
]);

/** Holds the place of the facts during a repair. They end a narrative, so they must not move. */
export const factsPlace = "<!-- annals:facts -->";

/** Of several facts comments the last keeps its place, unless that is inside a region. */
export function keepsPlace(below: string): boolean {
  if (/<!--[ \t]*annals:facts\b/.test(below)) return false;
  const [next] = below.matchAll(anyMarker);
  return next?.[1] !== "end";
}

/** A damaged note's body, piece by piece. */
export type Piece = { text: string } & (
  | { kind: "whole" | "double"; name: string; content: string; exactHash: string }
  /** A marker that has lost its partner. */
  | { kind: "marker"; name: string; exactHash?: string }
  /** A `cut` line holds part of a marker. A `narrative` line is known to be a person's. */
  | { kind: "line" | "cut" | "narrative" | "facts" }
);

export function piecesOf(body: string, record: NoteRecord | undefined): Piece[] {
  const pieces: Piece[] = [];
  const markers = [...body.matchAll(anyMarker)];
  const whole = new Set<string>();
  let copied = 0;
  const addLines = (to: number): void => {
    const lines = linesOf(body.slice(copied, to)).map(({ text }) => text);
    if (copied > 0 && lines[0] === "") lines.shift();
    for (const text of lines) pieces.push({ kind: text === factsPlace ? "facts" : "line", text });
  };
  for (const [at, { 0: text, 1: edge, 2: name = "", 4: exactHash, index }] of markers.entries()) {
    if (index < copied) continue;
    addLines(index);
    copied = index + text.length;
    const end = markers[at + 1];
    if (edge === "begin" && end?.[1] === "end" && end[2] === name) {
      const content = body.slice(copied, end.index);
      const ended = /\n[ \t]*$/.test(content) ? content : `${content}\n\n`;
      const kind = whole.has(name) ? "double" : "whole";
      pieces.push({ kind, name, content, exactHash: exactHash ?? "", text: text + ended + end[0] });
      whole.add(name);
      copied = end.index + end[0].length;
    } else pieces.push({ kind: "marker", name, exactHash, text });
  }
  addLines(body.length);
  markNarrative(pieces, record);
  markCuts(pieces, record);
  return pieces;
}

/** Each try hashes all the lines so far. */
const mostNarrativeLines = 300;

/** A narrative may quote the tracker word for word. */
function markNarrative(pieces: Piece[], record: NoteRecord | undefined): void {
  const below = record?.narrative?.words ? pieces.slice(headingAmong(pieces) + 1) : [];
  // The remains of a callout may stand between the heading and the narrative.
  const lines = below.filter(({ kind }) => kind === "line").slice(0, mostNarrativeLines);
  const calloutEnd = lines.findIndex(({ text }) => hasWords(text) && !/^[<>]|-->$/.test(text));
  for (const from of new Set([0, Math.max(0, calloutEnd)])) {
    let text = "";
    const last = lines
      .slice(from)
      .findIndex((line) => isWordsOnRecord((text += `${line.text}\n`), record?.narrative));
    if (last < 0) continue;
    for (const line of lines.slice(from, from + last + 1))
      if (line.text.trim()) line.kind = "narrative";
    return;
  }
}

/** It has our name in it, or ends as a begin marker or the facts do. */
const mangledMarker =
  /^<.*\bannals:|\bannals:(?:begin|end) .*>$|^<!.*[a-z\d] (?=[a-z]*\d)[a-z\d]{8} -->$|\}\} -->$/;

/** How our markers, and the lines below them, begin and end. */
export function markerEnds(exactHashes: readonly string[]): string[] {
  return [
    ...[...firstLines.keys()].flatMap((name) => [endMarker(name), `<!-- annals:begin ${name} `]),
    ...exactHashes.map((hash) => ` ${hash} -->`),
    ...firstLines.values(),
  ];
}

function markCuts(pieces: Piece[], record: NoteRecord | undefined): void {
  const marks = new Set(Object.values(record?.lines ?? {}).flatMap(splitMarks));
  const ends = markerEnds(Object.keys(record?.lines ?? {}));
  const closed = new Set<Piece>();
  let opener: Piece | undefined;
  for (const piece of pieces) {
    // A person's own comment may run over several lines.
    if (piece.kind !== "line") opener = undefined;
    else if (piece.text.includes("<!--")) opener = piece;
    if (!opener || !piece.text.includes("-->")) continue;
    if (opener === piece || !piece.text.includes("<!--")) closed.add(opener).add(piece);
    opener = undefined;
  }
  let isRescued = false;
  for (const piece of pieces) {
    const line = piece.text.trim();
    // What an earlier repair has put there stays.
    if (piece.kind !== "line" || headingLevel(line) > 0)
      isRescued = isHeadingOf(line, rescuedTitle);
    if (isRescued || line.includes(joiner) || piece.kind !== "line" || marks.has(markOfLine(line)))
      continue;
    const isHalf = /^<(?:!|$)|(?:^|\S )-->$|^-{1,2}>$/.test(line) && !closed.has(piece);
    const isShortened = hasWords(line) && /^<|>$/.test(line) && isCutFrom(line, ends);
    if (isHalf || isShortened || mangledMarker.test(line)) piece.kind = "cut";
  }
}

/** A region whose markers do not pair up, or are gone. */
export interface LostRegion {
  name: string;
  exactHash?: string;
  /** Of the lines that we wrote in it, in their order. Absent when the facts are lost too. */
  marks?: string[];
}

export function lostRegions(
  pieces: readonly Piece[],
  record: NoteRecord | undefined,
): LostRegion[] {
  const whole = pieces.filter((piece) => piece.kind === "whole");
  const lost = new Map<string, LostRegion>();
  for (const [exactHash, all] of Object.entries(record?.lines ?? {})) {
    if (whole.some((piece) => "exactHash" in piece && piece.exactHash === exactHash)) continue;
    const marks = splitMarks(all);
    const [name] = [...firstLines].find(([, line]) => markOfLine(line) === marks[0]) ?? ["draft"];
    lost.set(name, { name, exactHash, marks });
  }
  for (const piece of pieces) {
    if (piece.kind === "marker" && firstLines.has(piece.name) && !lost.has(piece.name))
      lost.set(piece.name, { name: piece.name, exactHash: piece.exactHash });
  }
  return [...lost.values()].filter(
    ({ name }) => !whole.some((piece) => "name" in piece && piece.name === name),
  );
}

/** The runs of pieces in which one region's lines could stand, as first and last place. */
export function stretchesFor(name: string, pieces: readonly Piece[]): [number, number][] {
  const stretches: [number, number][] = [];
  let from = 0;
  for (const [at, piece] of pieces.entries()) {
    const isOwn =
      piece.kind === "marker"
        ? piece.name === name || !firstLines.has(piece.name)
        : piece.kind === "cut";
    const isForeign =
      [1, 2].includes(headingLevel(piece.text)) &&
      !isHeadingOf(piece.text, firstLines.get(name)?.slice(3) ?? "");
    if (isOwn || (piece.kind === "line" && !isForeign)) continue;
    stretches.push([from, at]);
    from = at + 1;
  }
  return [...stretches, [from, pieces.length]];
}

/**
 * For a note whose markers all pair up: whether part of a marker is left over, or text of ours
 * stands under the Narrative heading with no markers at all.
 */
export function hasLooseParts(body: string, record: NoteRecord): boolean {
  const pieces = piecesOf(body, record);
  if (pieces.some(({ kind }) => kind === "cut")) return true;
  const lines = looseInNarrative(pieces).map(({ text }) => text);
  return lostRegions(pieces, record).some(
    ({ marks }) => writtenAmong(lines, new Set(marks)).written.size > 0,
  );
}

/** The lines under the Narrative heading that are neither in a callout nor the narrative on record. */
export function looseInNarrative(pieces: readonly Piece[]): Piece[] {
  const below = pieces.slice(headingAmong(pieces) + 1 || pieces.length);
  const end = below.findIndex((piece) =>
    "name" in piece
      ? !isCallout(piece.name)
      : piece.kind === "line" && [1, 2].includes(headingLevel(piece.text)),
  );
  return below
    .slice(0, end < 0 ? undefined : end)
    .filter(({ kind }) => kind === "line" || kind === "cut");
}

function headingAmong(pieces: readonly Piece[]): number {
  return pieces.findIndex(({ kind, text }) => kind === "line" && isHeadingOf(text, narrativeTitle));
}
