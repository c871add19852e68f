import { Keymap, MarkdownRenderer, type App, type Component } from "obsidian";
import type { Audit, Question } from "../../../audits/audit";
import { columnRole, isPlaceholder, withoutComments } from "../../../audits/labels";
import { inlineText } from "../../../markdown/escape";
import { outsideText } from "../../../markdown/outside-text";
import { previewLinksIn } from "../../previews";

export interface Rendering {
  app: App;
  path: string;
  owner: Component;
}

/** A question's words below its title, as Markdown in which nothing acts. */
export function bodyOf({ text }: Audit, question: Question): string {
  const { answer, table, head, to } = question;
  if (table) {
    const cells = question.fields
      .filter(({ label }) => !["id", "theme"].includes(columnRole(label) ?? ""))
      .filter((cell) => !isPlaceholder(cell.text) && cell.text !== question.title);
    return outsideText(cells.map((cell) => `**${cell.label}:** ${cell.text}`).join("\n\n"));
  }
  const blank = answer && isPlaceholder(answer.text) ? answer : { from: to, to };
  const body = text.slice(head.to, blank.from) + text.slice(blank.to, to);
  return outsideText(withoutComments(body), { keepVaultLinks: true });
}

export const titleOf = ({ id, title }: Question): string => inlineText(`${id}. ${title}`);

/** The app draws the links, and leaves it to us to follow them. */
export async function renderInto(
  el: HTMLElement,
  markdown: string,
  { app, path, owner }: Rendering,
): Promise<void> {
  el.addClass("markdown-rendered");
  el.addEventListener("click", (event) => {
    const link = (event.target as Element).closest<HTMLElement>(
      "a.internal-link:not(.is-unresolved)",
    );
    if (!link?.dataset.href) return;
    event.preventDefault();
    void app.workspace.openLinkText(link.dataset.href, path, Keymap.isModEvent(event) || "tab");
  });
  previewLinksIn(el, path);
  await MarkdownRenderer.render(app, markdown, el, path, owner);
}
