import { oneLine, plainText } from "../markdown/escape";
import { outsideText } from "../markdown/outside-text";
import type { TaskText } from "../tasks/task";
import { formatInstant } from "../tasks/time";
import type { SectionName } from "./format";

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

export function shownTexts(text: TaskText): NoteTexts {
  const comments = text.comments?.map(({ author, at, text: said }) => ({
    label: [author, at && formatInstant(at)].filter(Boolean).join(", ") || "Comment",
    text: said,
  }));
  return {
    description: outsideText(text.description ?? "") || undefined,
    criteria: outsideText(text.criteria ?? "") || undefined,
    handOffs: labelled(text.notes),
    comments: labelled(comments),
  };
}

/** The sections that show the tracker's long texts. */
export function renderTexts(text: TaskText): [SectionName, string][] {
  const { description = "", criteria = "", handOffs, comments } = shownTexts(text);
  const sections: [SectionName, string][] = [
    ["description", description],
    ["criteria", criteria],
    ["notes", underHeadings(handOffs)],
    ["comments", underHeadings(comments)],
  ];
  const journals = text.journals?.map(({ title, author, at, text: said }) => ({
    label: [title, author, at && formatInstant(at)].filter(Boolean).join(" · "),
    text: said,
  }));
  return journals ? [...sections, ["journals", underHeadings(labelled(journals))]] : sections;
}

function labelled(entries: TaskText["notes"] = []): LabelledText[] {
  return entries
    .map(({ label, text }) => ({ label: oneLine(label), markdown: outsideText(text) }))
    .filter(({ markdown }) => markdown);
}

function underHeadings(texts: readonly LabelledText[]): string {
  return texts.map(({ label, markdown }) => `### ${plainText(label)}\n\n${markdown}`).join("\n\n");
}
