/** Nobody reads an item in less, and a press that was made twice comes sooner. */
const readingMs = 700;
/** A second tap lands near the first, not on it. */
const samePlacePixels = 24;
const modifiers = ["Control", "Meta", "Alt", "Shift"];

// One for all views: a dialog's second Enter lands in whatever lies below it.
let latest: KeyboardEvent | MouseEvent | undefined;
let settledAt: number | undefined;

/** Call it when a gesture has put something unread where the same gesture would act again. */
export function gestureSpent(): void {
  settledAt = Date.now();
}

/** Whether this is the spent gesture once more: a double click, a second press or a held key. */
export function repeatsGesture(event: KeyboardEvent | MouseEvent): boolean {
  if (latest && settledAt !== undefined && isAlike(latest, event)) {
    const goesOn = "key" in event ? event.repeat : event.detail > 1;
    if (goesOn || Math.abs(Date.now() - settledAt) < readingMs) return true;
  }
  latest = event;
  settledAt = undefined;
  return false;
}

/** Stops repeated clicks and presses within a new view. A scope's keys ask `repeatsGesture` themselves. */
export function ignoreRepeats(el: HTMLElement): void {
  settledAt = undefined;
  const check = (event: KeyboardEvent | MouseEvent): void => {
    // A click with no count comes from a key, which has been checked.
    const isGesture = "key" in event ? !modifiers.includes(event.key) : event.detail > 0;
    if (!isGesture || !repeatsGesture(event)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  // A second press of the mouse would move the focus from the text box to a button.
  for (const type of ["mousedown", "click", "keydown"] as const)
    el.addEventListener(type, check, true);
  // Who types has seen what they type about.
  el.addEventListener("input", () => (latest = undefined));
}

function isAlike(a: KeyboardEvent | MouseEvent, b: KeyboardEvent | MouseEvent): boolean {
  if ("key" in a || "key" in b) return "key" in a && "key" in b && a.key === b.key;
  return Math.hypot(a.screenX - b.screenX, a.screenY - b.screenY) < samePlacePixels;
}
