import { insertBlock } from "../markdown/edits";
import { codeBlock } from "../markdown/escape";
import { FenceTracker } from "../markdown/fences";
import { linesOf } from "../markdown/lines";
import { findSection } from "../markdown/sections";
import { isConflictMark } from "./conflicts";
import { isMarkerLine, rescuedTitle } from "./format";
import { markOfLine, marksOfText, splitMarks } from "./line-marks";
import { findMarkers } from "./markers";

/**
 * The lines of `text` whose words none of the known versions has, as typed. A version is given as text, or as the marks of its lines. A line that stood in
 * a code block stays in one, so that it cannot begin to act.
 */
export function unknownText(
  text: string,
  knownVersions: readonly string[],
  knownMarks: readonly string[] = [],
): string {
  return linesBeyond(text, mostOccurrences([...knownVersions.map(marksOfText), ...knownMarks]));
}

/** The same for text that git has merged, which can repeat a known line any number of times. */
export function unknownInMerge(
  ...[text, versions, marks = []]: Parameters<typeof unknownText>
): string {
  const known = [...versions.map(marksOfText), ...marks].flatMap(splitMarks);
  return linesBeyond(text, new Map(known.map((mark) => [mark, Infinity])));
}

function linesBeyond(text: string, known: Map<string, number>): string {
  const fences = new FenceTracker();
  const runs: { code: boolean; lines: string[] }[] = [];
  let run: (typeof runs)[number] | undefined;
  for (const { text: line } of linesOf(text)) {
    const code = fences.next(line) !== "prose";
    const words = markOfLine(line);
    const left = known.get(words) ?? 0;
    if (left > 0) known.set(words, left - 1);
    if (left > 0 || run?.code !== code) run = undefined;
    if (words && left === 0 && !run) runs.push((run = { code, lines: [] }));
    run?.lines.push(line);
  }
  return runs.map(({ code, lines }) => (code ? asCode(lines) : asProse(lines))).join("\n\n");
}

/** A conflict mark that a formatter has indented would act again at the margin. */
function asProse(lines: string[]): string {
  const text = lines.join("\n").trimEnd();
  return isConflictMark(lines[0]?.trim() ?? "") ? text : text.trimStart();
}

/** A whole block that a person typed stays as it is; a part of one gets a fence of ours. */
function asCode(lines: string[]): string {
  const fences = new FenceTracker();
  const roles = lines.map((line) => fences.next(line));
  const isWhole = roles[0] === "open" && !fences.open && !roles.includes("prose");
  return isWhole
    ? lines.join("\n")
    : codeBlock(lines.join("\n").replace(/\n\s*(```+|~~~+)\s*$/, ""));
}

function mostOccurrences(versions: readonly string[]): Map<string, number> {
  const most = new Map<string, number>();
  for (const version of versions) {
    const counts = new Map<string, number>();
    for (const words of splitMarks(version)) {
      counts.set(words, (counts.get(words) ?? 0) + 1);
    }
    for (const [words, amount] of counts) most.set(words, Math.max(amount, most.get(words) ?? 0));
  }
  return most;
}

/** Adds a block to a section that belongs to the reader, starting it above the facts if need be. */
export function appendToSection(text: string, title: string, block: string): string {
  const section = findSection(text, title, { isBoundary: isMarkerLine });
  const { regions, facts } = findMarkers(text);
  const isGenerated = [...regions.values()].some(
    (region) => section && region.from < section.from && section.from <= region.to,
  );
  return section && !isGenerated
    ? insertBlock(text, section.to, block)
    : insertBlock(text, facts?.from ?? text.length, `## ${title}\n\n${block}`);
}

/** Keeps words that stood where a sync writes. `origin` says where that was. */
export function withRescued(text: string, origin: string, words: string): string {
  const block = `_From ${origin}:_\n\n${words}`;
  const section = findSection(text, rescuedTitle, { isBoundary: isMarkerLine });
  // Another plugin may put the same value back after every sync.
  const kept = section && text.slice(section.from, section.to).replaceAll("\r", "");
  return kept?.includes(`${block}\n`) ? text : appendToSection(text, rescuedTitle, block);
}
