import { Component } from "obsidian";
import type { TaskNote } from "../../sync/catalog/catalog";

/** One tab of the desk. It is made when it is first shown. */
export abstract class Panel extends Component {
  private drawn: string | undefined;

  /** Called when the tab is shown, and when the vault changes while it is. */
  abstract refresh(notes: readonly TaskNote[]): void | Promise<void>;

  /** Puts the caret where work begins. */
  focus?(): void;
  /** Mod+Enter. */
  submit?(event: KeyboardEvent): void;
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
