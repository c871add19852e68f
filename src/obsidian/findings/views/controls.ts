import { Keymap, setIcon, type PaneType } from "obsidian";
import { count } from "../../../wording/phrases";
import { previewOnHover } from "../../previews";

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
  previewOnHover(link, { path });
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

/** The first few items, and the rest in a fold that is drawn when it opens. */
export function drawFolded<T>(
  parent: HTMLElement,
  items: T[],
  atOnce: number,
  noun: string,
  draw: (el: HTMLElement, item: T) => void,
): void {
  for (const item of items.slice(0, atOnce)) draw(parent, item);
  const rest = items.slice(atOnce);
  if (rest.length === 0) return;
  const fold = parent.createEl("details");
  fold.createEl("summary", { text: count(rest.length, `more ${noun}`) });
  fold.addEventListener("toggle", () => rest.forEach((item) => draw(fold, item)), { once: true });
}
