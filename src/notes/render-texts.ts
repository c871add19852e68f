import { plainText } from "../markdown/escape";
import { outsideText } from "../markdown/outside-text";
import type { TaskText } from "../tasks/task";
import { formatInstant } from "../tasks/time";
import type { SectionName } from "./format";

/** The sections that show the tracker's long texts. */
export function renderTexts(text: TaskText): [SectionName, string][] {
  const comments = text.comments?.map(({ author, at, text: said }) => ({
    label: [author, at && formatInstant(at)].filter(Boolean).join(", ") || "Comment",
    text: said,
  }));
  const sections: [SectionName, string][] = [
    ["description", outsideText(text.description ?? "")],
    ["criteria", outsideText(text.criteria ?? "")],
    ["notes", labelled(text.notes ?? [])],
    ["comments", labelled(comments ?? [])],
  ];
  const journals = text.journals?.map(({ title, author, at, text: said }) => ({
    label: [title, author, at && formatInstant(at)].filter(Boolean).join(" · "),
    text: said,
  }));
  return journals ? [...sections, ["journals", labelled(journals)]] : sections;
}

function labelled(entries: readonly { label: string; text: string }[]): string {
  return entries
    .map(({ label, text }) => ({ label, body: outsideText(text) }))
    .flatMap(({ label, body }) => (body ? [`### ${plainText(label)}\n\n${body}`] : []))
    .join("\n\n");
}
