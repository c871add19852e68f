import { linesOf } from "../markdown/lines";
import { headingLevel } from "../markdown/scan";
import { isHeadingOf } from "../markdown/sections";
import { hasWords } from "../markdown/words";
import { earlierTextsTitle, isMarkerLine, narrativeTitle, rescuedTitle } from "./format";
import { findMarkers } from "./markers";

/** Git makes them one longer in a file that both sides renamed. */
const conflictMark = /^(?:<{7,8}|\|{7,8}|>{7,8})(?: |$)|^={7,8}$/;

export function isConflictMark(line: string): boolean {
  return conflictMark.test(line);
}

const hasMarks = /^(?:<{7}|>{7})/m;
/** A renamed file, a commit with its subject, one of git's phrases, or the name of a branch. */
const markAndLabel =
  /^(?:={7,8}|[<|>]{7,8} ?(?:[^\s:]+:.*?\.md|(?:parent of )?\w+ \(.*\)|Updated upstream|Stash(?:ed changes| base)|empty tree|merged common ancestors|\S*))[ \t]*/;

/** What stands on a conflict mark's line and is not git's, with its line end. Mostly empty. */
export function typedOnMark(line: string): string {
  const rest = line.replace(markAndLabel, "");
  return rest.trim() ? rest : "";
}

export interface SideLine {
  /** With its line end. */
  raw: string;
  /** It stood between conflict marks. */
  contested: boolean;
}

/** `kept text` is a section in which we keep words for a person, and so write too. */
type Place = "start" | "properties" | "region" | "kept text" | "own text";

interface Hunk {
  whole: string[];
  sides: [string[], string[]];
  /** Which side is being read; the common ancestor that git can show belongs to neither. */
  reading: 0 | 1 | "ancestor";
  isOurs: boolean;
}

/**
 * The versions of a note whose properties or regions hold git's conflict marks. A conflict that
 * lies wholly in a person's own text is theirs to settle, and stays in both.
 *
 * Marks that were committed and merged again no longer pair up, so nothing tells which side a line
 * is from. Such a note has one version, with every line.
 */
export function conflictVersions(text: string): SideLine[][] | undefined {
  if (!hasMarks.test(text)) return undefined;
  const { sides, isOurs, isOrderly } = splitSides(text);
  if (isOrderly) return isOurs ? sides : undefined;
  return isOurs || findMarkers(text).damage ? [everyLine(text)] : undefined;
}

/** The two versions of a conflict as texts, which may be alike. */
export function conflictSides(text: string): [string, string] | undefined {
  const [first, second = first] = conflictVersions(text) ?? [];
  const joined = (side: SideLine[]): string => bomOf(text) + side.map(({ raw }) => raw).join("");
  return first && second && [joined(first), joined(second)];
}

export function bomOf(text: string): string {
  return text.startsWith("\uFEFF") ? "\uFEFF" : "";
}

function splitSides(text: string): { sides: SideLine[][]; isOurs: boolean; isOrderly: boolean } {
  const sides: [SideLine[], SideLine[]] = [[], []];
  const places: [Place, Place] = ["start", "start"];
  const result = { sides, isOurs: false, isOrderly: true };
  const keep = (side: 0 | 1, lines: string[], contested = false): void => {
    for (const raw of lines) sides[side].push({ raw, contested });
  };
  const isInOurs = (): boolean => places.some((place) => place !== "own text");
  let hunk: Hunk | undefined;
  const lines = linesOf(text);
  const markers = lines.filter((line) => isMarkerLine(line.text));
  let markersPassed = 0;

  for (const line of lines) {
    if (line === markers[markersPassed]) markersPassed++;
    const raw = text.slice(line.from, line.next);
    const mark = isConflictMark(line.text) ? line.text[0] : undefined;
    hunk?.whole.push(raw);
    if (!hunk && mark === "<") {
      hunk = { whole: [raw], sides: [[], []], reading: 0, isOurs: isInOurs() };
    } else if (!hunk) {
      // A row of equals signs may underline a heading.
      if (mark && (mark !== "=" || isInOurs())) {
        result.isOrderly = false;
        result.isOurs ||= isInOurs();
      }
      // A line that both sides have can be inside a region on one, and outside on the other.
      const isShifted = (places[0] === "region") !== (places[1] === "region");
      for (const side of [0, 1] as const) {
        places[side] = placeAfter(places[side], line.text);
        keep(side, [raw], isShifted);
      }
    } else if (mark === "|" && hunk.reading === 0) hunk.reading = "ancestor";
    else if (mark === "=" && hunk.reading !== 1) hunk.reading = 1;
    else if (mark === ">" && hunk.reading === 1) {
      // Blank lines between regions are nobody's text.
      hunk.isOurs ||= !hunk.sides.flat().join("").trim();
      // Above an end marker it is in a region, even one that has lost its begin marker.
      const isSplit = hunk.isOurs || !!markers[markersPassed]?.text.includes("annals:end");
      for (const side of [0, 1] as const)
        keep(side, isSplit ? hunk.sides[side] : hunk.whole, isSplit);
      result.isOurs ||= hunk.isOurs;
      hunk = undefined;
    } else if (mark) result.isOrderly = false;
    else {
      hunk.isOurs ||=
        isMarkerLine(line.text) ||
        isHeadingOf(line.text, narrativeTitle) ||
        opensKeptText(line.text);
      if (hunk.reading === "ancestor") continue;
      hunk.sides[hunk.reading].push(raw);
      places[hunk.reading] = placeAfter(places[hunk.reading], line.text);
    }
  }
  if (!hunk) return result;
  // A lone opening mark in a person's text is only text.
  return { sides, isOurs: result.isOurs || (hunk.isOurs && hunk.reading !== 0), isOrderly: false };
}

function placeAfter(place: Place, line: string): Place {
  if (isMarkerLine(line)) return line.includes("annals:begin") ? "region" : "own text";
  if (place === "start") return line.trimEnd() === "---" ? "properties" : "own text";
  if (place === "properties") return line.trimEnd() === "---" ? "own text" : place;
  if (place === "region" || ![1, 2].includes(headingLevel(line))) return place;
  return opensKeptText(line) ? "kept text" : "own text";
}

function opensKeptText(line: string): boolean {
  return isHeadingOf(line, rescuedTitle) || isHeadingOf(line, earlierTextsTitle);
}

/** All but the marks, and a line that the other side of its conflict has just given. */
function everyLine(text: string): SideLine[] {
  const lines: SideLine[] = [];
  let stretch = { from: 0, hasMarks: false };
  let [otherSide, thisSide] = [new Set<string>(), new Set<string>()];
  for (const line of linesOf(text)) {
    const raw = text.slice(line.from, line.next);
    if (isMarkerLine(line.text)) {
      stretch = { from: lines.push({ raw, contested: false }), hasMarks: false };
      [otherSide, thisSide] = [new Set(), new Set()];
    } else if (isConflictMark(line.text)) {
      for (const earlier of lines.slice(stretch.from)) earlier.contested = true;
      stretch = { from: lines.length, hasMarks: true };
      for (const given of thisSide) otherSide.add(given);
      if (/^[<>]/.test(line.text)) otherSide = new Set();
      thisSide = new Set();
    } else if (!otherSide.has(line.text) || !hasWords(line.text)) {
      thisSide.add(line.text);
      lines.push({ raw, contested: stretch.hasMarks });
    }
  }
  return lines;
}

/** Every line of each conflict once, without the marks. An old line that both sides dropped can go. */
export function withBothSides(text: string, canGo: (line: string) => boolean): string {
  if (!hasMarks.test(text)) return text;
  let result = bomOf(text);
  let [earlierSides, thisSide] = [new Set<string>(), new Set<string>()];
  let [depth, isAncestor] = [0, false];
  for (const line of linesOf(text)) {
    const raw = text.slice(line.from, line.next);
    if (!isConflictMark(line.text)) {
      if (earlierSides.has(line.text) || (isAncestor && canGo(line.text))) continue;
      if (depth > 0) thisSide.add(line.text);
      result += raw;
      continue;
    }
    result += typedOnMark(raw);
    isAncestor = line.text.startsWith("|");
    if (line.text.startsWith("<")) depth++;
    if (line.text.startsWith(">") && depth > 0) depth--;
    for (const given of thisSide) earlierSides.add(given);
    thisSide = new Set();
    if (depth === 0) earlierSides = new Set();
  }
  return result;
}
