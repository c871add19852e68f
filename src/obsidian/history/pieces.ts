import { drawButton, drawMuted } from "../elements";

/** Says why there is nothing to show, and offers a way on. */
export function drawEmpty(
  parent: HTMLElement,
  title: string,
  advice: string,
  actions: Record<string, () => void> = {},
): void {
  const el = parent.createDiv({ cls: "annals-empty", attr: { role: "status" } });
  el.createDiv({ cls: "annals-empty-title", text: title });
  drawMuted(el, advice);
  const buttons = el.createDiv("annals-buttons");
  for (const [text, action] of Object.entries(actions)) drawButton(buttons, text, action);
}

export function drawSection(parent: HTMLElement, title: string): HTMLElement {
  const el = parent.createEl("section", { cls: "annals-section" });
  el.createEl("h3", { text: title });
  return el;
}

/** A long list shows its start, and more on request. */
export function drawList<T>(
  parent: HTMLElement,
  items: readonly T[],
  draw: (el: HTMLElement, item: T) => void,
): void {
  if (items.length === 0) return;
  const list = parent.createEl("ul", { cls: "annals-items" });
  const showMore = (amount: number): void => {
    const shown = list.childElementCount;
    for (const item of items.slice(shown, shown + amount)) draw(list.createEl("li"), item);
    const left = items.length - list.childElementCount;
    if (left > 0) more.setText(`Show more (${left} left)`);
    else more.remove();
  };
  const more = drawButton(parent, "", () => showMore(200));
  showMore(12);
}
