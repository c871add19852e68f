import { Component } from "obsidian";
import type { TaskNote } from "../../vault/catalog";
import type { Rendering } from "../narrative/rendering";

/** One tab of the desk. It is made when it is first shown. */
export abstract class Panel extends Component {
  private drawn: string | undefined;

  /** Called when the tab is shown, and when the vault changes while it is. */
  abstract refresh(notes: readonly TaskNote[]): void | Promise<void>;

  /** Puts the caret where work begins. */
  focus?(): void;
  /** Mod+Enter. */
  submit?(event: KeyboardEvent): void;
  /** Mod+Z. Gives whether it took the key, which otherwise belongs to a text box. */
  undo?(): boolean;
  /** Alt with the up or down arrow. */
  step?(by: number): void;

  /** Drawing the same again would lose the focus and the place in a list. */
  protected isNew(data: unknown): boolean {
    const before = this.drawn;
    this.drawn = JSON.stringify(data);
    return this.drawn !== before;
  }
}

export function drawEmpty(parent: HTMLElement, text: string): void {
  parent.createDiv({ cls: "annals-desk-empty", text });
}

export function drawCheckbox(
  parent: HTMLElement,
  text: string,
  onChange: (on: boolean) => void = () => undefined,
): HTMLInputElement {
  const label = parent.createEl("label", "annals-muted annals-desk-choice");
  const box = label.createEl("input", { type: "checkbox" });
  label.appendText(text);
  box.addEventListener("change", () => onChange(box.checked));
  return box;
}

export const noNotesYet = "This vault has no task notes yet. They appear after the first sync.";

/** A tab's first line: a remark, with room for buttons behind it. */
export function drawBar(parent: HTMLElement, text = ""): { bar: HTMLElement; remark: HTMLElement } {
  const bar = parent.createDiv("annals-desk-bar");
  return { bar, remark: bar.createDiv({ cls: "annals-muted annals-desk-grow", text }) };
}

/** A row of a list: a link to a note with room below it, and for buttons beside it. */
export function drawEntry(
  row: HTMLElement,
  { link }: Rendering,
  title: string,
  path: string | undefined,
): { bar: HTMLElement; about: HTMLElement } {
  const bar = row.createDiv("annals-desk-bar");
  const about = bar.createDiv("annals-desk-grow");
  link(about.createDiv("annals-desk-title"), title, path);
  return { bar, about };
}
