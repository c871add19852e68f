import type { Scope } from "obsidian";
import { repeatsGesture } from "../../gestures";
import { addButton } from "../controls";

/** A button that a single key presses too, while no text field has the focus. */
export function addKeyButton(
  parent: HTMLElement,
  key: string,
  label: string,
  onClick: () => unknown,
): HTMLButtonElement {
  const button = addButton(parent, label, onClick, key);
  button.setAttr("aria-keyshortcuts", key);
  button.prepend(createEl("kbd", { text: key, attr: { "aria-hidden": "true" } }));
  return button;
}

/** With Ctrl or Cmd, a digit works inside a text field too. */
export function registerKeys(scope: Scope, within: HTMLElement, keys: string): void {
  const press = (key: string, event: KeyboardEvent): false => {
    // A key that is held down or pressed twice must not answer questions that nobody has read.
    if (!repeatsGesture(event) && !event.repeat)
      within.querySelector<HTMLElement>(`[aria-keyshortcuts="${key}"]`)?.click();
    return false;
  };
  for (const key of keys) {
    const unlessTyping = (event: KeyboardEvent): false | undefined =>
      within.doc.activeElement?.matches('textarea, input[type="text"]')
        ? undefined
        : press(key, event);
    scope.register([], key, unlessTyping);
    if (!/\d/.test(key)) continue;
    // Some layouts have their digits behind Shift.
    scope.register(["Shift"], key, unlessTyping);
    scope.register(["Mod"], key, (event) => press(key, event));
  }
}
