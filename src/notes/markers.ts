import type { Span } from "../markdown/edits";
import { lineNumberAt } from "../markdown/lines";
import { replaceVaultLinks } from "../markdown/links";
import { wordsHashOf } from "../markdown/word-hashes";
import { hashOf } from "../values/hash";
import type { Damage } from "./format";

/** Generated Markdown, and the notes that it links to. */
export interface Generated {
  markdown: string;
  /** By link target, the path of each linked note. */
  links: ReadonlyMap<string, string>;
}

export interface Region extends Span {
  name: string;
  content: string;
  /** A hash of the words that we wrote: it differs once a person has typed here. */
  wordsHash: string;
  /** A hash of all that we wrote but our link targets: it differs once the source has changed. */
  exactHash: string;
}

export interface Markers {
  regions: Map<string, Region>;
  facts?: Span & { json: string };
  damage?: Damage;
}

/**
 * Code fences are not heeded: a fence that someone left open must not hide the rest of the note.
 * Outside text can hold no marker, even in code.
 */
const marker =
  /^[ \t]*<!--[ \t]*annals:(?:(begin|end)[ \t]+([a-z-]+)(?:[ \t]+(\w+)[ \t]+(\w+))?[ \t]*-->|facts\b(?:([^\n>]*)-->)?)/gm;

let lastScan: { text: string; markers: Markers } | undefined;

/** Each step of a merge asks, and most leave the text as it is, so the last answer is kept. */
export function findMarkers(text: string): Readonly<Markers> {
  if (lastScan?.text !== text) lastScan = { text, markers: scan(text) };
  return lastScan.markers;
}

function scan(text: string): Markers {
  const found: Markers = { regions: new Map() };
  const damaged = (reason: string, at: number): void => {
    found.damage ??= { part: "markers", reason, line: lineNumberAt(text, at) };
  };
  let open: Omit<Region, "content"> | undefined;
  for (const match of text.matchAll(marker)) {
    const [whole, edge, name = "", wordsHash = "", exactHash = "", json = ""] = match;
    const span = { from: match.index, to: match.index + whole.length };
    if (open && (edge !== "end" || name !== open.name)) {
      damaged(`the "${open.name}" region has no end marker`, open.from);
      open = undefined;
    }
    if (edge === "begin") {
      if (found.regions.has(name)) damaged(`the "${name}" region begins twice`, span.from);
      open = { ...span, name, wordsHash, exactHash };
    } else if (edge === "end") {
      if (open)
        found.regions.set(name, { ...open, to: span.to, content: text.slice(open.to, span.from) });
      else damaged(`the "${name}" region has no begin marker`, span.from);
      open = undefined;
    } else {
      if (found.facts) damaged("the facts comment stands twice", span.from);
      found.facts = { ...span, json };
    }
  }
  if (open) damaged(`the "${open.name}" region has no end marker`, open.from);
  return found;
}

export function beginMarker(name: string, wordsHash: string, exactHash: string): string {
  return `<!-- annals:begin ${name} ${wordsHash} ${exactHash} -->`;
}

export function endMarker(name: string): string {
  return `<!-- annals:end ${name} -->`;
}

/** The blank lines matter: Markdown right below a comment would be read as HTML. */
export function withMarkers(
  name: string,
  generated: Generated,
  exactHash = exactHashOf(generated),
  wordsHash = wordsHashOf(generated.markdown),
): string {
  const begin = beginMarker(name, wordsHash, exactHash);
  return [begin, generated.markdown, endMarker(name)].filter(Boolean).join("\n\n");
}

export function exactHashOf({ markdown, links }: Generated): string {
  const withoutTargets = (target: string, label: string): string =>
    links.has(target) ? `[${label}]` : `[${target}|${label}]`;
  return hashOf(links.size > 0 ? replaceVaultLinks(markdown, withoutTargets) : markdown).slice(-8);
}

export function isEdited(region: Region): boolean {
  return wordsHashOf(region.content) !== region.wordsHash;
}
