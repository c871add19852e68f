import { applyEdits } from "../markdown/edits";
import { joiner, oneLine, plainText } from "../markdown/escape";
import { withLineFeeds } from "../markdown/lines";
import { outsideText } from "../markdown/outside-text";
import { headingLevel, missingFence, scanLines } from "../markdown/scan";
import { hasWords } from "../markdown/words";
import { renderDraftLabel } from "./callouts";
import { earlierNarrativesTitle } from "./format";
import { withFacts } from "./merge";
import { appendToNarrative, withCallout, withoutCallouts } from "./merge-narrative";
import {
  findNarrativeSection,
  hashesOf,
  holdsConflict,
  isWordsOnRecord,
  narrativeText,
  narrativeOf,
  narrativeProperties,
  type Narrative,
} from "./narrative";
import type { IntactNote } from "./parse";
import { editable } from "./read";
import type { Draft, NarrativeRecord } from "./record";
import { appendToSection, withRescued } from "./rescue";

export type NarrativeChange =
  /** `typed` text is a person's own Markdown. `outside` text came from a file, a script or an agent. */
  | { kind: "write"; text: string; origin: "typed" | "outside"; by?: string }
  /** A model's text. It takes the place of the digest or of another draft, never of a person's text. */
  | ({ kind: "draft"; text: string } & Draft)
  | { kind: "accept"; by?: string }
  | { kind: "still-accurate" }
  | { kind: "not-needed" };

export const narrativeLimit = 100_000;

/** Changes a root's narrative, from its note alone. Throws with the reason when it cannot. */
export function changeNarrative(
  existing: string,
  change: NarrativeChange,
  path: string,
  note = editable(existing),
): string {
  if (note.record.task && !note.record.tree) throw new Error("Only a root task has a narrative.");
  const present = narrativeOf(note);
  const refusal = refusalOf(change, present);
  if (refusal) throw new Error(refusal);
  const finish = (body: string, changed: NarrativeRecord): string => {
    const narrative = { drafted: present.drafted, ...changed };
    return withFacts(
      body,
      note,
      narrativeProperties(narrative),
      { ...note.record, narrative },
      path,
    ).text;
  };
  if (change.kind === "not-needed") return finish(note.text, { notNeeded: true });

  const text = "text" in change ? fitForNote(change) : present.text;
  const written = { ...hashesOf(text), tree: note.record.tree };
  if (change.kind === "draft") {
    const draft = { model: oneLine(change.model), remarks: change.remarks };
    const body = withCallout(
      { note, path },
      withText(note, present, text),
      "draft",
      renderDraftLabel(draft, false),
    );
    return finish(body, { ...written, draft, drafted: true });
  }

  const by = change.kind === "still-accurate" ? present.by : oneLine(change.by ?? "") || undefined;
  const isRecorded =
    text === present.text && isWordsOnRecord(text, note.record.narrative) && !present.draft;
  const isRetry =
    isRecorded && change.kind !== "still-accurate" && (by ?? present.by) === present.by;
  return isRetry ? existing : finish(withText(note, present, text), { ...written, by });
}

function refusalOf({ kind }: NarrativeChange, { state, text }: Narrative): string | undefined {
  if (kind === "not-needed" && state !== "pending")
    return "This root already has a narrative, which stays as it is.";
  if (kind === "draft" && (state === "written" || state === "stale")) {
    return "This root has a person's narrative, which a draft never replaces.";
  }
  if (kind !== "write" && holdsConflict(text))
    return "This narrative holds a merge conflict. Choose its words and delete the marks first.";
  if (kind === "still-accurate" && state === "draft")
    return "This narrative is a draft. Accept it instead.";
  const confirms = kind === "still-accurate" || kind === "accept";
  return confirms && !hasWords(text)
    ? "This root has no narrative to confirm. Write one first."
    : undefined;
}

/** The note with this narrative and no callout. What it replaces goes to the earlier narratives. */
function withText(note: IntactNote, present: Narrative, text: string): string {
  const { bodyFrom } = note.properties;
  const { unsure = "" } = present;
  let body = withoutCallouts(note.text);
  if (text !== narrativeText(body, bodyFrom)) body = withNarrative(body, bodyFrom, text);
  // Words that the new text still holds need no copy.
  if (!text.includes(unsure)) body = withRescued(body, "the narrative's callout", unsure);
  if (text.includes(present.text)) return body;
  const writer = present.draft?.model ?? present.by;
  const label = writer ? `_Written by ${plainText(writer)}, then replaced:_` : "_Replaced:_";
  return appendToSection(
    body,
    earlierNarrativesTitle,
    `${label}\n\n${closingFences(present.text)}`,
  );
}

function withNarrative(text: string, bodyFrom: number, narrative: string): string {
  const section = findNarrativeSection(text, bodyFrom);
  const emptied = section ? applyEdits(text, [{ ...section, insert: "\n" }]) : text;
  return appendToNarrative(emptied, bodyFrom, narrative);
}

function fitForNote({ text, origin }: { text: string; origin?: "typed" | "outside" }): string {
  if (text.length > narrativeLimit) {
    throw new Error(
      "The narrative is over 100,000 characters. Shorten it, or link to a note of its own.",
    );
  }
  const fit =
    origin === "typed"
      ? keepingStructure(text)
      : outsideText(text, { keepVaultLinks: origin === "outside" });
  if (!hasWords(fit)) throw new Error("The narrative is empty. Write at least one word.");
  return fit;
}

/** A person's Markdown as typed, except for what would end its section or pass for a marker. */
function keepingStructure(text: string): string {
  // One in a comment too, as it would end the section once the comment is taken away.
  const lines = [...scanLines(withLineFeeds(text.trim()))].map(({ text: line, kind }) =>
    kind !== "code" && [1, 2].includes(headingLevel(line))
      ? line.replace(/#+/, "###")
      : line.replace(/<(?=!--\s*annals:)/g, `<${joiner}`),
  );
  return closingFences(lines.join("\n"));
}

function closingFences(text: string): string {
  return [text, missingFence(text)].filter(Boolean).join("\n");
}
