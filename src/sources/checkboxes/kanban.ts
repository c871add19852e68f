import { statusKey } from "../statuses";
import type { Box } from "./outline";
import type { BoxStatus } from "./settings";

/** The two words that the Kanban plugin writes into a board, in each of its languages. */
const completeMark =
  /^\*\*(?:Complete|Completato|Concluído|Fertiggestellt|Выполнено|完了|完成|완료됨)\*\*$/;
const archiveTitle = /^(?:Archive|Archiv|Archivio|Arquivado|Архивировать|アーカイブ|归档|보관됨)$/;

const stamp = String.raw`\d{4}-\d\d-\d\d \d\d:\d\d`;
const archiveStamp = new RegExp(`^${stamp}(?: [^\\w\\s[])? |(?: [^\\w\\s])? ${stamp}$`);

/** A card's text, and its status where its lane says more than its box. */
export function readCard(
  { text, heading }: Box,
  own: BoxStatus,
): { text: string; status: BoxStatus } {
  const lane = heading?.title.replace(/\(\d+\)$/, "").trim() ?? "";
  const isArchived = heading?.before === "***" && archiveTitle.test(lane);
  // Neither a card's date nor the time of its archiving says when it was done.
  const bare = (isArchived ? text.replace(archiveStamp, "") : text)
    .replace(/@@?(?:\{[^{}]{0,99}\}|\[\[[^[\]]{0,99}\]\])/g, "")
    .replace(/<br\s?\/?>/g, " ");
  if (own.state !== "open" || !lane) return { text: bare, status: own };
  if (completeMark.test(heading?.lead ?? ""))
    return { text: bare, status: { status: "Done", state: "completed" } };
  const isUnknown = /^(?:done|completed?|finished)$/.test(statusKey(lane)) || undefined;
  return { text: bare, status: { status: lane, state: "open", isUnknown } };
}
