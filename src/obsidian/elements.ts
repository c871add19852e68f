import { setIcon } from "obsidian";

export function drawButton(parent: HTMLElement, text: string, action: () => void): HTMLElement {
  const button = parent.createEl("button", { text });
  button.addEventListener("click", action);
  return button;
}

export function drawIconButton(
  parent: HTMLElement,
  icon: string,
  label: string,
  action?: () => void,
): HTMLElement {
  const button = parent.createEl("button", {
    cls: "clickable-icon",
    attr: { "aria-label": label },
  });
  setIcon(button, icon);
  if (action) button.addEventListener("click", action);
  return button;
}

/** The parts that there are, on one quiet line. */
export function drawMuted(parent: HTMLElement, ...parts: (string | false | undefined)[]): void {
  let line: HTMLElement | undefined;
  for (const text of parts) {
    if (!text) continue;
    line?.appendText(" · ");
    (line ??= parent.createDiv("annals-muted")).createSpan({ cls: "annals-part", text });
  }
}
