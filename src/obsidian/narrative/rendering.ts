import { Keymap, MarkdownRenderer, parseLinktext, type App, type Component } from "obsidian";
import { diffOf } from "../../app/commits";
import type { Context } from "../context";
import { openNote } from "../notes/open-note";
import { previewLinksIn, previewOnHover } from "../previews";

/** How a view shows notes and leads to them. */
export interface Rendering {
  /** A link to a note, or plain text when there is none. `line` counts from 1. */
  link: (parent: HTMLElement, text: string, path?: string, line?: number) => HTMLElement;
  /** Only for Markdown that is already safe to stand in a note. */
  markdown: (parent: HTMLElement, markdown: string, owner: Component) => void;
  /** Rejects when this device lacks the commit. */
  diff: (hash: string) => Promise<string>;
  /** The vault's time zone. */
  zone: () => string;
}

/** Notes open in a new tab, so the place that led to them stays as it is. */
export function renderingIn({ app, annals, attempt }: Context, onLeave?: () => void): Rendering {
  const open = (event: MouseEvent, path: string, line?: number): void => {
    event.preventDefault();
    event.stopPropagation();
    onLeave?.();
    const pane = Keymap.isModEvent(event) || "tab";
    const file = app.vault.getFileByPath(path);
    attempt(() =>
      file && line
        ? app.workspace.getLeaf(pane).openFile(file, { eState: { line: line - 1 } })
        : openNote(app, path, pane),
    );
  };
  return {
    zone: () => annals.zone,
    diff: (hash) => diffOf(annals, hash),
    link(parent, text, path, line) {
      if (!path) return parent.createSpan({ text });
      const link = parent.createEl("a", { text, href: "#", cls: "annals-note-link" });
      link.addEventListener("click", (event) => open(event, path, line));
      previewOnHover(link, { path, line });
      return link;
    },
    markdown(parent, markdown, owner) {
      const el = parent.createDiv("markdown-rendered annals-prose");
      el.addEventListener("click", (event) => {
        const link = el.findAll("a.internal-link").find((a) => a.contains(event.targetNode));
        if (link) open(event, pathOf(app, link.dataset.href ?? ""));
      });
      previewLinksIn(el, "");
      attempt(() => MarkdownRenderer.render(app, markdown, el, "", owner));
    },
  };
}

function pathOf({ metadataCache }: App, link: string): string {
  const { path } = parseLinktext(link);
  return metadataCache.getFirstLinkpathDest(path, "")?.path ?? path;
}
