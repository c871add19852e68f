import { plainText } from "../markdown/escape";
import { wordsOf } from "../markdown/words";
import { earlierTextsTitle, sectionTitles, type SectionName } from "./format";
import type { IntactNote } from "./parse";
import type { RenderedTask } from "./render";
import { appendToSection, unknownText } from "./rescue";

export const textSections: SectionName[] = ["description", "criteria", "notes", "comments"];

/**
 * Keeps the lines of a finished task's texts that a new description takes away. Without an exact
 * creation time, that may be another task which took its id.
 */
export function withEarlierTexts(text: string, note: IntactNote, task: RenderedTask): string {
  const { task: recorded } = note.record;
  const was = (name: SectionName): string => note.markers.regions.get(name)?.content ?? "";
  const is = (name: SectionName): string => task.sections.get(name)?.markdown ?? "";
  const isSame = recorded !== undefined && recorded.brief === task.facts.brief;
  if (recorded?.state === "open" || isSame || !task.sections.has("description")) return text;
  if (wordsOf(is("description")).includes(wordsOf(was("description")))) return text;

  // The note as it now is holds the new texts, what was rescued, and what was kept before.
  const headings = textSections.map((name) => `## ${sectionTitles[name]}`).join("\n");
  const leaving = textSections
    .map((name) => unknownText(was(name), [text, headings]))
    .filter(Boolean);
  if (leaving.length === 0) return text;
  const label = `_From the tracker${recorded ? `, for ${plainText(recorded.title)}` : ""}:_`;
  return appendToSection(text, earlierTextsTitle, [label, ...leaving].join("\n\n"));
}
