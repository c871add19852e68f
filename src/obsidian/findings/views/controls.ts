import { Keymap, setIcon, type PaneType } from "obsidian";

export type OpenNote = (path: string, pane: PaneType | boolean) => void;

export function drawNoteLink(
  parent: HTMLElement,
  { path, title }: { path: string; title: string },
  open: OpenNote,
): void {
  const link = parent.createEl("a", { text: title, href: "#", cls: "annals-note-link" });
  link.addEventListener("click", (event) => {
    event.preventDefault();
    event.stopPropagation();
    open(path, Keymap.isModEvent(event));
  });
}

/** Words behind an icon. The tone only colours what the words say. */
export function drawRemark(
  parent: HTMLElement,
  tone: "good" | "plain" | "warning" | "error",
): HTMLElement {
  const icons = { good: "check", plain: "minus", warning: "alert-triangle", error: "x" };
  const row = parent.createDiv({ cls: "annals-remark", attr: { "data-tone": tone } });
  setIcon(row.createSpan("annals-remark-icon"), icons[tone]);
  return row.createDiv();
}
