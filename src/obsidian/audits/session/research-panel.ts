import type { Research } from "../../../audits/research";
import { inlineText } from "../../../markdown/escape";
import { outsideText } from "../../../markdown/outside-text";
import { addButton } from "../controls";
import { renderInto, type Rendering } from "./question-view";
import { addKeyButton } from "./session-keys";

export function drawResearch(
  parent: HTMLElement,
  { title, text }: Research,
  rendering: Rendering,
  actions: { keep: () => unknown; back: () => unknown },
): HTMLElement {
  const panel = parent.createDiv({ cls: "annals-audit-research", attr: { tabindex: -1 } });
  const safe = `**${inlineText(title)}**\n\n${outsideText(text)}`;
  void renderInto(panel.createDiv(), safe, rendering).then(() => linkNotes(panel, rendering));
  const row = parent.createDiv("annals-audit-row");
  addKeyButton(row, "K", "Keep under the question", actions.keep);
  addKeyButton(row, "B", "Back to the question", actions.back);
  return panel;
}

/** Related notes are named in code, which is all that may be kept. Here they can be opened. */
function linkNotes(panel: HTMLElement, { app }: Rendering): void {
  for (const code of panel.findAll("li > code:first-child")) {
    const path = code.getText();
    if (!app.vault.getFileByPath(path)) continue;
    const attr = { href: "#", "data-href": path };
    code.replaceWith(createEl("a", { cls: "internal-link", text: path, attr }));
  }
}

/** Gives the field. */
export function drawAskForm(
  parent: HTMLElement,
  disclosure: string,
  actions: { ask: (asked: string) => unknown; back: () => unknown },
): HTMLElement {
  parent.createDiv({ cls: "annals-muted", text: disclosure });
  const label = "Your question to the model";
  const field = parent.createEl("textarea", {
    placeholder: label,
    attr: { rows: 2, "aria-label": label },
  });
  const send = (): void => {
    if (!field.value.trim()) return;
    // The reply takes the focus, so nobody should still be typing when it comes.
    row.focus();
    actions.ask(field.value.trim());
  };
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    send();
  });
  const row = parent.createDiv({ cls: "annals-audit-row", attr: { tabindex: -1 } });
  addButton(row, "Send", send).addClass("mod-cta");
  addKeyButton(row, "B", "Back to the question", actions.back);
  return field;
}
