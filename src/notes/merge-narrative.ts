import { insertBlock, removeBlock } from "../markdown/edits";
import { renderDraftLabel } from "./callouts";
import { type CalloutName } from "./format";
import { isEdited, withMarkers, type Generated } from "./markers";
import { isCurrent, replaceRegion } from "./merge-regions";
import {
  calloutsIn,
  findNarrativeSection,
  hasHashes,
  hashesOf,
  holdsConflict,
  isWordsOnRecord,
  isWritten,
  narrativeText,
  withNarrativeHeading,
} from "./narrative";
import type { IntactNote } from "./parse";
import type { NarrativeRecord } from "./record";
import type { RenderedRoot } from "./render";

export interface NarrativeMerge {
  /** The note so far. Its properties are still those of `note`. */
  text: string;
  note: IntactNote;
  /** Absent for a subtask. */
  root?: RenderedRoot;
  /** Words that a person typed into a callout, which are their narrative. */
  typed: string;
  /** Who typed in this note, where that is known. */
  typist?: string;
  path: string;
}

/** Records a narrative that someone typed, and shows the callout that its state calls for. */
export function mergeNarrative(merge: NarrativeMerge): { text: string; record?: NarrativeRecord } {
  const { note, root, typed } = merge;
  const { bodyFrom } = note.properties;
  let { text } = merge;
  // A heading typed into a callout would cut the narrative short. Its words are saved by now.
  if (typed || calloutsIn(text).some(isEdited)) text = withoutCallouts(text);
  if (typed) text = appendToNarrative(text, bodyFrom, typed);
  if (!root) {
    text = withoutCallouts(text);
    return {
      text: note.record.tree ? withoutEmptyHeading(text, bodyFrom) : text,
      record: note.record.narrative,
    };
  }

  text = withNarrativeHeading(text, bodyFrom);
  const narrative = narrativeText(text, bodyFrom);
  const earlier = note.record.narrative;
  if (!isWritten(narrative)) {
    const { notNeeded, drafted } = earlier ?? {};
    const record = (notNeeded ?? drafted) && { notNeeded, drafted };
    return { text: withCallout(merge, text, "digest", root.digest), record };
  }

  const isNew = !earlier || !isWordsOnRecord(narrative, earlier);
  // New words were written about the tree as the note showed it, not as it is now.
  const tree = root.rebased((isNew ? note.record.tree : earlier.tree) ?? root.fingerprint);
  const notice = root.staleNotice(tree);
  const kept = isNew ? { by: merge.typist, drafted: earlier?.drafted } : earlier;
  const hashes =
    isNew || (!holdsConflict(narrative) && hasHashes(narrative, earlier))
      ? hashesOf(narrative)
      : {};
  const record: NarrativeRecord = { ...kept, ...hashes, tree, stale: notice && true };
  if (record.draft) {
    const label = renderDraftLabel(record.draft, notice !== undefined);
    return { text: withCallout(merge, text, "draft", label), record };
  }
  return {
    text: notice ? withCallout(merge, text, "stale", notice) : withoutCallouts(text),
    record,
  };
}

export function appendToNarrative(text: string, bodyFrom: number, words: string): string {
  const headed = withNarrativeHeading(text, bodyFrom);
  return insertBlock(headed, findNarrativeSection(headed, bodyFrom)?.to ?? headed.length, words);
}

export function withoutCallouts(text: string, except?: CalloutName): string {
  return calloutsIn(text)
    .filter(({ name }) => name !== except)
    .sort((a, b) => b.from - a.from)
    .reduce(removeBlock, text);
}

export function withCallout(
  merge: Pick<NarrativeMerge, "note" | "path">,
  before: string,
  name: CalloutName,
  wanted: Generated,
): string {
  const text = withoutCallouts(before, name);
  const [present] = calloutsIn(text);
  if (present)
    return isCurrent(present, wanted, merge.path) ? text : replaceRegion(text, present, wanted);
  const { bodyFrom } = merge.note.properties;
  return insertBlock(
    text,
    findNarrativeSection(text, bodyFrom)?.from ?? bodyFrom,
    withMarkers(name, wanted),
  );
}

function withoutEmptyHeading(text: string, bodyFrom: number): string {
  const section = findNarrativeSection(text, bodyFrom);
  if (!section || text.slice(section.from, section.to).trim()) return text;
  return text.slice(0, section.heading.from) + text.slice(section.to);
}
