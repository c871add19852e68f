import type { ExcerptLine } from "../../reviews/evidence/excerpt";

/** Numbered lines of code, as text. Gives the first that is marked as cited. */
export function drawLines(parent: HTMLElement, lines: readonly ExcerptLine[]): Element | null {
  const block = parent.createDiv({ cls: "annals-code", attr: { tabindex: 0 } });
  for (const { number, text, cited } of lines) {
    const row = block.createDiv({ cls: ["annals-code-line", ...(cited ? ["is-cited"] : [])] });
    row.createSpan({ cls: "annals-code-number", text: String(number) });
    row.createSpan({ text });
  }
  return block.querySelector(".is-cited");
}
