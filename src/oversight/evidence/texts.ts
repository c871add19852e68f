import { unescaped } from "../../markdown/escape";
import { scanLines } from "../../markdown/scan";
import type { SectionName } from "../../notes/format";
import type { IntactNote } from "../../notes/parse";
import { type LabelledText, type NoteTexts } from "../../notes/render-texts";

/** Only our own regions are read, so the sections that a reader added stay out. */
export function textsOf({ markers }: IntactNote): NoteTexts {
  const body = (name: SectionName): string =>
    (markers.regions.get(name)?.content ?? "")
      .replaceAll("\r\n", "\n")
      .replace(/^\s*#{1,2} .*/, "")
      .trim();
  return {
    description: body("description") || undefined,
    criteria: body("criteria") || undefined,
    handOffs: labelled(body("notes")),
    comments: labelled(body("comments")),
  };
}

function labelled(section: string): LabelledText[] {
  const headings = [...scanLines(section)].filter(({ level }) => level > 0);
  return headings.map(({ title, next }, at) => ({
    label: unescaped(title),
    markdown: section.slice(next, headings[at + 1]?.from).trim(),
  }));
}
