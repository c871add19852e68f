import { applyEdits } from "../markdown/edits";
import { breakTriggers, codeBlock } from "../markdown/escape";
import { lineEndOf, linesOf } from "../markdown/lines";
import { readProperties } from "../markdown/properties";
import { isHeadingOf } from "../markdown/sections";
import { hasWords } from "../markdown/words";
import { isConflictMark, typedOnMark, type SideLine } from "./conflicts";
import { isMarkerLine, narrativeTitle, sectionNames, type SectionName } from "./format";
import { markOfLine, writtenAmong } from "./line-marks";
import { firstLines, piecesOf } from "./loose-parts";
import { withMarkers } from "./markers";
import { isOurValue } from "./merge-properties";
import { withOneNarrative } from "./mixed-narrative";
import { calloutsIn, findNarrativeSection, isWordsOnRecord, narrativeText } from "./narrative";
import { encodeRecord, type NoteRecord } from "./record";
import { withReadableProperties } from "./repair-properties";
import { unknownText } from "./rescue";
import { propertyOrderOf } from "./shape/shaped";

/** What the facts comments of a conflict say that the devices wrote. */
export interface Evidence {
  records: NoteRecord[];
  /** The mark of each generated line. */
  lines: Set<string>;
  wrote: string;
  /** The marks did not pair up, so one side holds the lines of both devices. */
  isMixed: boolean;
}

export interface Untangled {
  /** A note with paired markers and one facts comment. */
  text: string;
  /** A person's words that had no place in it. */
  strays: string[];
  lost: SectionName[];
}

/** A marker, and all up to the next one. The first stretch of a note has no marker. */
interface Stretch {
  edge?: string;
  name?: string;
  marker: string;
  lines: SideLine[];
}

const fixedMarks = [...firstLines.values()].map(markOfLine);

const markerAtStart =
  /^[ \t]*<!--[ \t]*annals:(?:(begin|end)[ \t]+([a-z-]+)(?:[ \t][\w \t]*)?|(facts)\b[^\n>]*)-->/;

/**
 * Git aligns whatever lines are alike, so one side of a conflict can pair one device's begin marker
 * with the other's end marker, or hold generated lines with no markers at all. This takes those out.
 */
export function untangle(side: SideLine[], evidence: Evidence): Untangled {
  const stretches = stretchesOf(side);
  const kept = keptAmong(stretches);
  const whole = new Set([...kept].map(({ name }) => name));
  const { isGenerated, isUnproven } = generatedAmong(stretches, evidence);
  const lost = new Set<SectionName>();
  const strays: string[] = [];
  const blocks: string[] = [];
  let emptied: SectionName | undefined;

  for (const [at, stretch] of stretches.entries()) {
    const { edge, name, marker, lines } = stretch;
    const isClosed = stretches[at + 1]?.edge === "end";
    if (kept.has(stretch) && edge === "begin") {
      blocks.push(marker + textOf(lines));
      continue;
    }
    // Next to a marker that has lost its partner, any line may be from inside a region.
    const isExposed = edge === "begin" || isClosed;
    const isDoubted = (line: SideLine): boolean => line.contested || isExposed;
    // Git may keep a line of ours and drop the facts that prove it. Nobody signed such a line.
    const unproven = lines.filter((line) => isDoubted(line) && isUnproven(line));
    strays.push(textOf(unproven).trimEnd());
    const rest = withoutGenerated(
      lines,
      (line) => unproven.includes(line) || (isDoubted(line) && isGenerated(line)),
    );
    const section = sectionNames.find((known) => known === name && !whole.has(name));
    if (section && !lost.has(section)) lost.add((emptied = section));

    if (kept.has(stretch)) blocks.push(marker + rest);
    else if (edge === "begin" && isClosed) strays.push(unknownText(rest, []));
    else if (rest.trim()) {
      // An empty region keeps loose text from sliding into the section above it.
      if (emptied) blocks.push(`${withMarkers(emptied, { markdown: "", links: new Map() })}\n\n`);
      blocks.push(rest.replace(/^\s*\n/, ""));
      emptied = undefined;
    }
    if (kept.has(stretch)) emptied = undefined;
  }

  const [record] = evidence.records;
  if (record && !stretches.some(({ edge }) => edge === "facts"))
    blocks.push(`${encodeRecord(record)}\n`);
  const { text, dropped } = withReadableProperties(setApart(blocks));
  const typed = dropped.filter((entry) => !isOurEntry(entry, evidence.wrote)).join("");
  if (typed.trim()) strays.push(codeBlock(typed.trimEnd(), "yaml"));
  const hasLoneMarker = stretches.some(
    (stretch) => stretch.name !== undefined && !kept.has(stretch),
  );
  const signed = withoutUnsigned(text, evidence.records, hasLoneMarker);
  const single = withOneNarrative(signed.text, side, evidence.records);
  return {
    text: single.text,
    strays: [...strays, signed.unsigned, single.other].filter(hasWords),
    lost: [...lost],
  };
}

/** Where markers were lost, what is left under the Narrative heading may be scraps of ours. */
function withoutUnsigned(
  text: string,
  records: NoteRecord[],
  hasLoneMarker: boolean,
): { text: string; unsigned: string } {
  const section = findNarrativeSection(text, 0);
  const body = section ? text.slice(section.heading.from, section.to) : "";
  const pieces = [undefined, ...records].flatMap((record) => piecesOf(body, record));
  if (!section || !(hasLoneMarker || pieces.some(({ kind }) => kind === "cut")))
    return { text, unsigned: "" };
  const signed = new Set(pieces.flatMap((piece) => (piece.kind === "narrative" ? piece.text : [])));
  const callouts = calloutsIn(text);
  const lines = linesOf(text.slice(0, section.to), section.from).filter(
    (line) =>
      !signed.has(line.text) &&
      !callouts.some(({ from, to }) => from <= line.from && line.from < to),
  );
  const cuts = lines
    .filter((line) => line.text.trim())
    .map(({ from, next }) => ({ from, to: next, insert: "" }));
  return {
    text: applyEdits(text, cuts),
    unsigned: breakTriggers(lines.map((line) => line.text).join("\n")).trim(),
  };
}

/** What a person typed in the parts of a conflict that no side has: its marks and its ancestor. */
export function typedBetweenSides(text: string, versions: SideLine[][], wrote: string): string {
  const inSides = new Set(versions.flat().map(({ raw }) => raw.trimEnd()));
  const between = linesOf(text).flatMap(({ text: line }) => {
    if (inSides.has(line.trimEnd()) || isOurEntry(line, wrote)) return [];
    return isConflictMark(line) ? typedOnMark(line) : line.replace(markerAtStart, "");
  });
  return between.join("\n");
}

/** With a blank line between any two. */
function setApart(blocks: string[]): string {
  const lineEnd = lineEndOf(blocks[0] ?? "");
  const gapAfter = (block: string): string => (/\n\r?\n$/.test(block.slice(-3)) ? "" : lineEnd);
  return blocks
    .map((block, at) => (at < blocks.length - 1 ? block + gapAfter(block) : block))
    .join("");
}

function textOf(lines: SideLine[]): string {
  return lines.map(({ raw }) => raw).join("");
}

function stretchesOf(side: SideLine[]): Stretch[] {
  const stretches: Stretch[] = [{ marker: "", lines: [] }];
  for (const line of side) {
    const [marker, edge, name, facts] =
      (isMarkerLine(line.raw) && markerAtStart.exec(line.raw)) || [];
    if (marker) stretches.push({ edge: edge ?? facts, name, marker, lines: [] });
    stretches.at(-1)?.lines.push({ ...line, raw: line.raw.slice(marker?.length) });
  }
  return stretches;
}

/** The start of the note, the markers of the first whole region of each name, and the last facts. */
function keptAmong(stretches: Stretch[]): Set<Stretch> {
  const pairs = new Map<string | undefined, Stretch[]>();
  for (const [at, begin] of stretches.entries()) {
    const end = stretches[at + 1];
    const isWhole = begin.edge === "begin" && end?.edge === "end" && end.name === begin.name;
    if (isWhole && !pairs.has(begin.name)) pairs.set(begin.name, [begin, end]);
  }
  const facts = stretches.filter(({ edge }) => edge === "facts").slice(-1);
  return new Set([...stretches.slice(0, 1), ...[...pairs.values()].flat(), ...facts]);
}

function generatedAmong(
  stretches: Stretch[],
  evidence: Evidence,
): Record<"isGenerated" | "isUnproven", (line: SideLine) => boolean> {
  // A narrative on record may quote the tracker word for word.
  const text = stretches.map(({ marker, lines }) => marker + textOf(lines)).join("");
  const narrative = narrativeText(text, 0);
  const isOnRecord = evidence.records.some((record) =>
    isWordsOnRecord(narrative, record.narrative),
  );
  const quoted = new Set(isOnRecord ? narrative.split("\n").map(markOfLine) : []);

  // When a conflict takes in the end of the properties, the head of the note may come twice.
  const lines = stretches.flatMap((stretch) => stretch.lines);
  const isDashes = ({ raw }: SideLine): boolean => raw.trimEnd() === "---";
  const bodyAt = lines.findIndex((line, at) => at > 0 && isDashes(line)) + 1;
  const body = lines.slice(bodyAt);
  const repeated = new Set(body.filter(({ raw }) => isHeadingOf(raw, narrativeTitle)).slice(1));
  let isInProperties = true;
  for (const line of body) {
    isInProperties = isOurEntry(line.raw, evidence.wrote) || (isInProperties && isDashes(line));
    if (isInProperties) repeated.add(line);
  }
  const mayEndAgain = evidence.isMixed && lines[bodyAt - 1]?.contested;
  const ends = mayEndAgain ? body.filter((line) => line.contested && isDashes(line)) : [];
  const opensBody = (line: SideLine): boolean => {
    const own = stretches.find((stretch) => stretch.lines.includes(line))?.lines ?? [];
    const next = own.slice(own.indexOf(line) + 1).find(({ raw }) => raw.trim());
    return !next || isHeadingOf(next.raw, narrativeTitle);
  };
  for (const line of ends.slice(0, 20)) if (line === ends[0] || opensBody(line)) repeated.add(line);
  const { written } = writtenAmong(
    body.map(({ raw }) => raw.trimEnd()),
    new Set([...evidence.lines, ...fixedMarks]),
  );
  const ours = new Set(
    body.filter((line, at) => written.has(at) && !quoted.has(markOfLine(line.raw))),
  );
  const isGenerated = (line: SideLine): boolean => repeated.has(line) || ours.has(line);
  // A property of ours, or a task in one of our lists.
  const names = [undefined, ...evidence.records].flatMap((one) => propertyOrderOf(one?.shape));
  const readsAsOurs = new RegExp(`^(?:(?:${names.join("|")}): |\\s*[-*] .*\\]\\] · )`);
  const unproven = new Set(
    body.filter(
      (line) =>
        readsAsOurs.test(line.raw) && !isGenerated(line) && !quoted.has(markOfLine(line.raw)),
    ),
  );
  return { isGenerated, isUnproven: (line) => unproven.has(line) };
}

function isOurEntry(yaml: string, wrote: string): boolean {
  if (!/^\p{L}[\p{L}\p{N}_-]*: /u.test(yaml)) return false;
  const properties = readProperties(`---\n${yaml.trimEnd()}\n---\n`);
  const [[name, entry] = []] = properties.kind === "read" ? properties.entries : [];
  return name !== undefined && !/(?:^|\s)#/.test(yaml) && isOurValue(name, entry?.value, wrote);
}

/** A line with no words, such as a fence, goes when the words around it do. */
function withoutGenerated(lines: SideLine[], isGenerated: (line: SideLine) => boolean): string {
  const generated = new Set(lines.filter(isGenerated));
  if (generated.size === 0) return textOf(lines);
  const paragraphs: SideLine[][] = [[]];
  for (const line of lines) {
    paragraphs.at(-1)?.push(line);
    if (!line.raw.trim()) paragraphs.push([]);
  }
  const isTyped = (line: SideLine): boolean => !generated.has(line) && markOfLine(line.raw) !== "";
  const fences = lines.filter(({ raw, contested }) => contested && /^```+\s*$/.test(raw));
  if (!lines.some(isTyped)) for (const fence of fences) generated.add(fence);
  return textOf(
    paragraphs.flatMap((paragraph, at) =>
      at > 0 && paragraph.some((line) => generated.has(line)) && !paragraph.some(isTyped)
        ? []
        : paragraph.filter((line) => !generated.has(line)),
    ),
  );
}
