import { applyEdits, type Edit } from "../markdown/edits";
import { FenceTracker } from "../markdown/fences";
import { linesOf, type Line } from "../markdown/lines";
import { headingLevel, isHeadingOf } from "../markdown/sections";
import { sectionNames, sectionTitles } from "./format";
import { beginMarker, endMarker } from "./markers";

/** Anywhere in a line, as typing in front of a marker is one way to damage it. */
const anyMarker =
  /<!--[ \t]*annals:(?:begin|end)[ \t]+([a-z-]+)(?:[ \t]+(\w+)[ \t]+(\w+))?[ \t]*-->((?:\r?\n){0,2})/g;

const firstLineOf: Record<string, (line: string) => boolean> = {
  ...Object.fromEntries(
    sectionNames.map((name) => [name, (line: string) => isHeadingOf(line, sectionTitles[name])]),
  ),
  digest: (line) => /^> \[!abstract\] digest/i.test(line),
  draft: (line) => /^> \[!question\] draft/i.test(line),
  stale: (line) => /^> \[!warning\] stale/i.test(line),
};

interface Trace {
  name: string;
  /** Where the marker stood, in the text without markers. */
  at: number;
  hashes?: [words: string, exact: string];
}

/** Takes out every marker, then puts a pair around each generated part that had one. */
export function withPairedMarkers(damaged: string): string {
  const { text, traces } = withoutMarkers(damaged);
  const lines = linesOf(text);
  const edits: Edit[] = [];
  for (const name of new Set(traces.map((trace) => trace.name))) {
    if (!Object.hasOwn(firstLineOf, name)) continue;
    // A few are enough to find the place, and all of a flood would take quadratic time.
    const own = traces.filter((trace) => trace.name === name).slice(0, 20);
    // The reader may have a section of the same title. Ours is the closest to one of its markers.
    const distance = (line: Line): number =>
      Math.min(...own.map(({ at }) => Math.abs(at - line.from)));
    const [first] = lines
      .filter((line) => firstLineOf[name]?.(line.text))
      .sort((a, b) => distance(a) - distance(b));
    if (!first) continue;
    const limit = traces.find(({ at }) => at > first.from)?.at ?? text.length;
    const last = lastLine(
      first,
      lines.filter(({ from }) => from > first.from && from < limit),
    );
    const to = last.from + last.text.length;
    if (edits.some((edit) => edit.from < to && first.from < edit.to)) continue;
    // With no hash, the next sync takes the region for edited and compares it line by line.
    const [words, exact] = own.find(({ hashes }) => hashes)?.hashes ?? ["0", "0"];
    const insert = [
      beginMarker(name, words, exact),
      text.slice(first.from, to),
      endMarker(name),
    ].join("\n\n");
    edits.push({ from: first.from, to, insert });
  }
  return applyEdits(text, edits);
}

function withoutMarkers(damaged: string): { text: string; traces: Trace[] } {
  const traces: Trace[] = [];
  let text = "";
  let copied = 0;
  for (const match of damaged.matchAll(anyMarker)) {
    const [whole, name = "", words, exact, lineEnds = ""] = match;
    text += damaged.slice(copied, match.index);
    copied = match.index + whole.length;
    if (!text.endsWith("\n")) text += lineEnds;
    traces.push({ name, at: text.length, hashes: words && exact ? [words, exact] : undefined });
  }
  return { text: text + damaged.slice(copied), traces };
}

/** A callout ends with its quotation, and a section before the next top heading. */
function lastLine(first: Line, following: Line[]): Line {
  const fences = new FenceTracker();
  let last = first;
  for (const line of following) {
    const isHeading =
      fences.next(line.text) === "prose" && [1, 2].includes(headingLevel(line.text));
    if (first.text.startsWith(">") ? !line.text.startsWith(">") : isHeading) break;
    if (line.text.trim()) last = line;
  }
  return last;
}
