import type { FindingRow } from "../../../history/query/rows";
import type { Span } from "../../../markdown/edits";
import type { CheckedFinding } from "../../../reviews/evidence/check-finding";
import type { Judgement } from "../../../reviews/evidence/judge";
import type { Problem } from "../../../reviews/evidence/rules";
import { commitFor } from "../../../reviews/evidence/task-commit";
import type { Unread, Verdict } from "../../../reviews/review";
import type { Finding } from "../../../tasks/finding";
import type { Noted } from "../../../vault/noted";

export interface Card {
  kind: "card";
  finding: Finding;
  /** The note that holds it. A pasted line that no ledger knows has none. */
  home?: { path: string; title: string };
  /** For a finding of a task's ledger. */
  task?: { source: string; id: string; commit?: string };
  /** For a finding of a review. */
  cites?: FindingRow["cites"];
  /** From the check of a whole review. Any other card checks its own evidence. */
  checked?: CheckedFinding & { problems: string[] };
  /** Its review's check is under way. */
  pending?: true;
  /** Its fields stand in the note beside it. */
  brief?: true;
  pasted?: true;
}

export interface ReviewHeader {
  kind: "header";
  stated?: { value: Verdict; word: string };
  round?: number;
  counts: string;
  check?: Judgement & { basis: string; problems: Problem[] };
}

export interface UnreadLine extends Omit<Unread, "from" | "to"> {
  kind: "unread";
  path: string;
}

export interface Fault {
  kind: "fault";
  reason: string;
}

export type Shown = Card | ReviewHeader | UnreadLine | Fault;

/** Something to draw for whole lines of a note. Only a card stands `instead` of them or `around` them. */
export interface Piece extends Span {
  place: "instead" | "around" | "above" | "below";
  shown: Shown;
}

export function ledgerCard({ source, id, path, facts }: Noted, finding: Finding): Card {
  const task = { source, id, commit: commitFor(finding, facts.commits) };
  return { kind: "card", finding, home: { path, title: facts.title }, task };
}

export function reviewCard(path: string, finding: Finding, cites: Card["cites"]): Card {
  const title = path.replace(/^.*\/|\.md$/g, "");
  return { kind: "card", finding, home: { path, title }, cites };
}

const keys = new WeakMap<Shown, string>();

/** Equal for what looks the same, wherever it has moved in its note. */
export function keyOf(shown: Shown): string {
  const withoutOffsets = (name: string, value: unknown): unknown =>
    typeof value === "number" && (name === "from" || name === "to") ? undefined : value;
  const key = keys.get(shown) ?? JSON.stringify(shown, withoutOffsets);
  keys.set(shown, key);
  return key;
}

export function wholeLines(text: string, { from, to }: Span): Span {
  const end = text.indexOf("\n", to);
  return { from: from && text.lastIndexOf("\n", from - 1) + 1, to: end < 0 ? text.length : end };
}
