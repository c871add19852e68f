import type { Span } from "../../../markdown/edits";
import { codeSpan } from "../../../markdown/escape";
import { linesOf } from "../../../markdown/lines";
import { findMarkers, isEdited } from "../../../notes/markers";
import { findingsIn, shortIdOfFinding } from "../../../notes/render-findings";
import { Forest } from "../../../tasks/forest";
import type { VaultModel } from "../../../vault/model";
import type { Noted } from "../../../vault/noted";
import { ledgerCard, type Card, type Piece } from "./piece";

/**
 * A card for each item under "Findings". An item gives only its id: the rest comes from the facts.
 * Where someone has typed among the items there are no cards, which would hide their words.
 */
export function taskPieces(text: string, own: Noted, model: VaultModel | undefined): Piece[] {
  const region = findMarkers(text).regions.get("findings");
  if (!region || isEdited(region)) return [];
  const cards = cardsById(own, model);
  const items = itemsIn(text, region);
  const taken = new Map<string, number>();
  const ids = items.map(({ head }) => /`+ ?F-[^·]*$/.exec(head)?.[0].trim() ?? "");
  const times = new Map<string, number>();
  for (const id of ids) times.set(id, (times.get(id) ?? 0) + 1);
  return items.flatMap(({ from, to }, at): Piece[] => {
    const id = ids[at] ?? "";
    const turn = taken.get(id) ?? 0;
    taken.set(id, turn + 1);
    // Findings that share a short id are told apart by their order, so none may be missing.
    const shown = cards.get(id)?.length === times.get(id) ? cards.get(id)?.[turn] : undefined;
    return shown ? [{ from, to, place: "instead", shown }] : [];
  });
}

/** In the order in which they are written. */
function cardsById(own: Noted, model: VaultModel | undefined): Map<string, Card[]> {
  const others = model?.treeOf(own) ?? [];
  const notes = new Map([...others, own].map((note) => [note.id, note]));
  const tree = new Forest(notes.values()).treeOf(own.id).map(({ facts }) => facts);
  const placed = findingsIn(tree).sort((a, b) => (a.finding.round ?? 0) - (b.finding.round ?? 0));
  const cards = new Map<string, Card[]>();
  for (const { finding, task } of placed) {
    const id = codeSpan(shortIdOfFinding(finding));
    const card = ledgerCard(notes.get(task.id) ?? own, finding);
    if (!cards.get(id)?.push(card)) cards.set(id, [card]);
  }
  return cards;
}

function itemsIn(text: string, region: Span): (Span & { head: string })[] {
  const items: (Span & { head: string })[] = [];
  let open: Span | undefined;
  for (const line of linesOf(text.slice(0, region.to), region.from)) {
    const to = line.from + line.text.length;
    if (!line.text.trim()) continue;
    if (/^[-*+]\s/.test(line.text)) {
      const item = { from: line.from, to, head: line.text };
      items.push((open = item));
    } else if (open && /^\s/.test(line.text)) open.to = to;
    else open = undefined;
  }
  return items;
}
