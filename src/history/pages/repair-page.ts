import { applyEdits, insertBlock } from "../../markdown/edits";
import { codeBlock } from "../../markdown/escape";
import { linesOf, withoutMacLineEnds } from "../../markdown/lines";
import { readProperties } from "../../markdown/properties";
import { conflictSides, isConflictMark } from "../../notes/conflicts";
import { beginMarker, endMarker, findMarkers } from "../../notes/markers";
import { pageIdIn } from "../../notes/page-id";
import { decodeRecord } from "../../notes/record";
import { withRescued } from "../../notes/rescue";
import type { Vault } from "../../vault/ports";
import { messageOf } from "../../wording/phrases";

export interface RepairedPage {
  id: string;
  path: string;
  damage: string;
  error?: string;
}

const factsComment = /<!--[ \t]*annals:facts\b(?:[^\n>]*-->|.*)/g;
const regionMarker = /<!--[ \t]*annals:(begin|end)(?:[ \t]+[\w-]+){1,3}[ \t]*-->/g;

/** Repairs each damaged page. The task notes are given only to spare reading them. */
export async function repairPages(
  vault: Vault,
  notes: readonly { path: string }[],
): Promise<RepairedPage[]> {
  const notePaths = new Set(notes.map(({ path }) => path));
  const repaired: RepairedPage[] = [];
  for (const { path } of await vault.list()) {
    const text = notePaths.has(path) ? "" : await vault.read(path).catch(() => "");
    const id = pageIdIn(text);
    const damage = id && damageOfPage(text);
    if (!id || !damage) continue;
    const error = await vault.update(path, repairPage).then(() => undefined, messageOf);
    repaired.push({ id, path, damage, error });
  }
  return repaired;
}

/** Why an update leaves a page alone until it is repaired. */
export function damageOfPage(text: string): string | undefined {
  const sides = (conflictSides(text) ?? [text]).map((side) => {
    const { damage, facts } = findMarkers(side);
    return { damage, record: facts && decodeRecord(facts.json) };
  });
  if (sides.some(({ record }) => record === "newer")) return undefined;
  const isUnreadable = sides.some(({ record }) => record === "unreadable");
  return (
    sides.find(({ damage }) => damage)?.damage?.reason ??
    (isUnreadable ? "its facts comment cannot be read" : undefined)
  );
}

/**
 * Puts one pair of markers around all that may be generated, and drops nothing but markers and
 * conflict marks. The pair has no hash, so the next update rescues a person's words inside it.
 */
export function repairPage(saved: string): string {
  const existing = withoutMacLineEnds(saved);
  if (!damageOfPage(existing)) return saved;
  const marks = conflictSides(existing)
    ? linesOf(existing).filter((line) => isConflictMark(line.text))
    : [];
  const unmarked = applyEdits(
    existing,
    marks.map(({ from, next }) => ({ from, to: next, insert: "" })),
  );
  const comments = [...new Set(unmarked.match(factsComment))];
  const isReadable = (comment: string): boolean =>
    typeof decodeRecord(findMarkers(comment).facts?.json ?? "") === "object";
  const kept = comments.find(isReadable);
  const unreadable = comments.filter((comment) => !isReadable(comment)).join("\n");
  let text = withOneRegion(unmarked.replace(factsComment, ""));
  if (kept) text = insertBlock(text, text.length, kept);
  return unreadable ? withRescued(text, "the facts comment", codeBlock(unreadable)) : text;
}

function withOneRegion(text: string): string {
  const markers = [...text.matchAll(regionMarker)];
  const [first, last] = [markers[0], markers.at(-1)];
  if (!first || !last) return text;
  const properties = readProperties(text);
  const bodyFrom = properties.kind === "none" ? 0 : properties.bodyFrom;
  const from = Math.max(bodyFrom, first[1] === "begin" ? first.index : 0);
  const to = Math.max(from, last[1] === "end" ? last.index : text.length);
  const part = (start: number, end?: number): string =>
    text.slice(start, end).replace(regionMarker, "");
  const region = [beginMarker("page", "0", "0"), part(from, to).trim(), endMarker("page")];
  const before = part(0, from);
  return insertBlock(before + part(to), before.length, region.join("\n\n"));
}
