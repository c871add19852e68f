import { unescaped } from "../../markdown/escape";
import { FenceTracker } from "../../markdown/fences";
import { headingLevel } from "../../markdown/sections";
import type { SectionName } from "../../notes/format";
import type { IntactNote } from "../../notes/parse";
import { renderTexts } from "../../notes/render-texts";
import type { TaskText } from "../../tasks/task";

export interface LabelledText {
  /** Plain text, such as "QA". */
  label: string;
  markdown: string;
}

/** The tracker's long texts as a note shows them: Markdown that is already safe to render. */
export interface NoteTexts {
  description?: string;
  criteria?: string;
  handOffs: LabelledText[];
  comments: LabelledText[];
}

/** Only our own regions are read, so the sections that a reader added stay out. */
export function textsOf({ markers }: IntactNote): NoteTexts {
  return textsIn((name) =>
    (markers.regions.get(name)?.content ?? "")
      .replaceAll("\r\n", "\n")
      .replace(/^\s*#{1,2} .*/, "")
      .trim(),
  );
}

/** What a note would show, for a task that has none. */
export function textsAtSource(text: TaskText = {}): NoteTexts {
  const sections = new Map(renderTexts(text));
  return textsIn((name) => sections.get(name) ?? "");
}

function textsIn(body: (name: SectionName) => string): NoteTexts {
  return {
    description: body("description") || undefined,
    criteria: body("criteria") || undefined,
    handOffs: labelled(body("notes")),
    comments: labelled(body("comments")),
  };
}

function labelled(section: string): LabelledText[] {
  const fences = new FenceTracker();
  const entries: { label: string; lines: string[] }[] = [];
  for (const line of section.split("\n")) {
    if (fences.next(line) === "prose" && headingLevel(line) > 0)
      entries.push({ label: unescaped(line.replace(/^\s*#+/, "").trim()), lines: [] });
    else entries.at(-1)?.lines.push(line);
  }
  return entries.map(({ label, lines }) => ({ label, markdown: lines.join("\n").trim() }));
}
