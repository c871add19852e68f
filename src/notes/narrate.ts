import { applyEdits } from "../markdown/edits";
import { joiner, oneLine, plainText } from "../markdown/escape";
import { FenceTracker } from "../markdown/fences";
import { outsideText } from "../markdown/outside-text";
import { headingLevel } from "../markdown/sections";
import { wordsOf } from "../markdown/words";
import { earlierNarrativesTitle } from "./format";
import { isEdited, wordsHashOf } from "./markers";
import { withFacts } from "./merge";
import { appendToNarrative, withoutCallouts } from "./merge-narrative";
import { calloutsIn, findNarrativeSection, narrativeOf, narrativeProperties } from "./narrative";
import type { IntactNote } from "./parse";
import { readNote } from "./read";
import type { NarrativeRecord } from "./record";
import { appendToSection } from "./rescue";

export type NarrativeChange =
  /** `typed` text is a person's own Markdown. `outside` text came from a file, a script or a model. */
  | { kind: "write"; text: string; origin: "typed" | "outside"; by?: string }
  | { kind: "still-accurate" }
  | { kind: "not-needed" };

export const narrativeLimit = 100_000;

/** Changes a root's narrative, from its note alone. Throws with the reason when it cannot. */
export function changeNarrative(existing: string, change: NarrativeChange, path: string): string {
  const note = editable(existing);
  const present = narrativeOf(note);
  const record = note.record.narrative;
  const finish = (body: string, narrative: NarrativeRecord): string =>
    withFacts(body, note, narrativeProperties(narrative), { ...note.record, narrative }, path).text;

  if (change.kind === "not-needed") {
    if (present.state !== "pending")
      throw new Error("This root already has a narrative, which stays as it is.");
    return finish(existing, { notNeeded: true });
  }
  if (change.kind === "still-accurate" && !wordsOf(present.text)) {
    throw new Error("This root has no narrative to confirm. Write one first.");
  }

  const text = change.kind === "write" ? fitForNote(change) : present.text;
  const by = change.kind === "write" ? oneLine(change.by ?? "") || undefined : present.by;
  const isSame = text === present.text;
  const isRetry = isSame && record?.words === wordsHashOf(text) && (by ?? record.by) === record.by;
  if (isRetry && change.kind === "write") return existing;

  const earlier = calloutsIn(existing)
    .filter(isEdited)
    .map(({ content }) => content.trim());
  // Words that the new text still holds need no copy.
  if (!text.includes(present.text)) earlier.push(closingFences(present.text));
  let body = withoutCallouts(existing);
  if (!isSame) body = withNarrative(body, note.properties.bodyFrom, text);
  for (const words of earlier) {
    const label = present.by
      ? `_Written by ${plainText(present.by)}, then replaced:_`
      : "_Replaced:_";
    body = appendToSection(body, earlierNarrativesTitle, `${label}\n\n${words}`);
  }
  return finish(body, { words: wordsHashOf(text), by, tree: note.record.tree });
}

function editable(text: string): IntactNote {
  const note = readNote(text);
  if (note.kind === "foreign") throw new Error("This is not a task note.");
  if (note.kind === "newer-format") {
    throw new Error("A newer Task Annals wrote this note. Update Task Annals to change it.");
  }
  if (note.kind === "damaged") throw new Error(`Repair this note first: ${note.damage.reason}.`);
  if (note.otherSide)
    throw new Error("This note holds a merge conflict. Sync first, which settles it.");
  if (note.record.task && !note.record.tree) throw new Error("Only a root task has a narrative.");
  return note;
}

function withNarrative(text: string, bodyFrom: number, narrative: string): string {
  const section = findNarrativeSection(text, bodyFrom);
  const emptied = section ? applyEdits(text, [{ ...section, insert: "\n" }]) : text;
  return appendToNarrative(emptied, bodyFrom, narrative);
}

function fitForNote({ text, origin }: Extract<NarrativeChange, { kind: "write" }>): string {
  if (text.length > narrativeLimit) {
    throw new Error(
      "The narrative is over 100,000 characters. Shorten it, or link to a note of its own.",
    );
  }
  const fit =
    origin === "typed" ? keepingStructure(text) : outsideText(text, { keepVaultLinks: true });
  if (!wordsOf(fit)) throw new Error("The narrative is empty. Write at least one word.");
  return fit;
}

/** A person's Markdown as typed, except for what would end its section or pass for a marker. */
function keepingStructure(text: string): string {
  const fences = new FenceTracker();
  const lines = text
    .trim()
    .split(/\r\n?|\n/)
    .map((line) => {
      const isTopHeading = fences.next(line) === "prose" && [1, 2].includes(headingLevel(line));
      return isTopHeading
        ? line.replace(/#+/, "###")
        : line.replace(/<(?=!--\s*annals:)/g, `<${joiner}`);
    });
  return closingFences(lines.join("\n"));
}

function closingFences(text: string): string {
  const fences = new FenceTracker();
  for (const line of text.split("\n")) fences.next(line);
  return fences.open ? `${text}\n${fences.open.run}` : text;
}
