import { applyEdits, type Edit } from "../markdown/edits";
import { linesOf } from "../markdown/lines";
import { isMarkerLine } from "./format";

const conflictMark = /^(?:<{7}|\|{7}|>{7})(?: |$)|^={7}$/;

export function isConflictMark(line: string): boolean {
  return conflictMark.test(line);
}

interface Hunk {
  whole: string;
  sides: [string, string];
  /** Which side is being read; the common ancestor that git can show belongs to neither. */
  reading: 0 | 1 | "ancestor";
  isOurs: boolean;
}

/**
 * The two versions of a note whose properties or regions hold git's conflict marks. A conflict
 * that lies wholly in a person's own text is theirs to settle, and stays in both.
 */
export function conflictSides(text: string): [string, string] | undefined {
  if (!/^<{7}/m.test(text)) return undefined;
  const bom = text.startsWith("\uFEFF") ? "\uFEFF" : "";
  const sides: [string, string] = [bom, bom];
  const keep = (first: string, second = first): void => {
    sides[0] += first;
    sides[1] += second;
  };
  let place: "properties" | "region" | "own text" = "own text";
  let hunk: Hunk | undefined;
  let found = false;

  for (const [number, line] of linesOf(text).entries()) {
    const raw = text.slice(line.from, line.next);
    const mark = isConflictMark(line.text) ? line.text[0] : undefined;
    if (!hunk && mark === "<") {
      hunk = {
        whole: "",
        sides: ["", ""],
        reading: 0,
        isOurs: place !== "own text" || number === 0,
      };
    }
    if (line.text.trimEnd() === "---" && place !== "region") {
      place = number === 0 ? "properties" : "own text";
    } else if (isMarkerLine(line.text)) {
      place = line.text.includes("annals:begin") ? "region" : "own text";
      if (hunk) hunk.isOurs = true;
    }
    if (!hunk) {
      keep(raw);
      continue;
    }
    hunk.whole += raw;
    if (mark === "|" && hunk.reading === 0) hunk.reading = "ancestor";
    else if (mark === "=" && hunk.reading !== 1) hunk.reading = 1;
    else if (mark === ">" && hunk.reading === 1) {
      if (hunk.isOurs) keep(...hunk.sides);
      else keep(hunk.whole);
      found ||= hunk.isOurs;
      hunk = undefined;
    } else if (hunk.whole !== raw && hunk.reading !== "ancestor") hunk.sides[hunk.reading] += raw;
  }
  keep(hunk?.whole ?? "");
  return found ? sides : undefined;
}

/** Settles each conflict by taking the first side, and the lines that only the second has. */
export function withBothSides(text: string): string {
  const hunk = /^<{7}.*\r?\n([^]*?)(?:^\|{7}[^]*?)?^={7}\r?\n([^]*?)^>{7}.*(?:\r?\n)?/gm;
  return text.replace(hunk, (_hunk, first: string, second: string) => {
    const known = new Set(first.split(/^/m));
    return (
      first +
      second
        .split(/^/m)
        .filter((line) => !known.has(line))
        .join("")
    );
  });
}

/**
 * Git can pair one device's begin marker with the other's end marker. This cuts out what lies
 * between markers that do not match, and gives those parts back without the markers.
 */
export function withoutTangles(side: string): { text: string; tangles: string[] } {
  const markers = linesOf(side).flatMap((line) => {
    const [, edge, name] = /^<!-- annals:(begin|end) ([a-z-]+)[\w ]* -->$/.exec(line.text) ?? [];
    return name ? [{ ...line, begins: edge === "begin", name }] : [];
  });
  const paired = new Set<string>();
  const cuts: Edit[] = [];
  const tangles: string[] = [];
  markers.forEach((marker, at) => {
    const [previous, next] = [markers[at - 1], markers[at + 1]];
    if (!marker.begins && previous?.begins) return;
    if (
      marker.begins &&
      next?.begins === false &&
      next.name === marker.name &&
      !paired.has(marker.name)
    ) {
      paired.add(marker.name);
      return;
    }
    const inner = marker.begins
      ? { from: marker.next, to: next?.from ?? marker.next }
      : { from: previous?.next ?? marker.from, to: marker.from };
    const to = !marker.begins ? marker.next : next?.begins === false ? next.next : inner.to;
    const from = Math.max(Math.min(marker.from, inner.from), cuts.at(-1)?.to ?? 0);
    const blankLine = /^\r?\n/.exec(side.slice(to, to + 2))?.[0].length ?? 0;
    tangles.push(side.slice(inner.from, inner.to));
    cuts.push({ from, to: to + blankLine, insert: "" });
  });
  return { text: applyEdits(side, cuts), tangles };
}
