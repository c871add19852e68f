import { Keymap, Menu, Notice, type App, type HoverParent } from "obsidian";
import { messageOf } from "../../wording/phrases";
import { openNote } from "../notes/open-note";

export const hoverSource = "task-annals";

export interface NotePlace {
  path: string;
  heading?: string;
  /** Counted from 1. */
  line?: number;
}

export type DrawLink = (parent: HTMLElement, text: string, place: NotePlace) => HTMLElement;

/** Links that behave as the app's own: preview on hover, a new tab with a modifier, and a menu. */
export function linkDrawer(app: App, hoverParent: HoverParent): DrawLink {
  return (parent, text, { path, heading, line }) => {
    const linktext = heading ? `${path}#${heading}` : path;
    const state = line ? { line: line - 1, scroll: line - 1 } : undefined;
    const targetEl = parent.createEl("a", {
      cls: "internal-link",
      text,
      href: linktext,
      attr: { "data-href": linktext },
    });
    const open = (event: MouseEvent): void => {
      if (event.button > 1) return;
      event.preventDefault();
      event.stopPropagation();
      const eState = heading ? { subpath: `#${heading}` } : state;
      openNote(app, path, Keymap.isModEvent(event), { eState }).catch(
        (error: unknown) => new Notice(messageOf(error)),
      );
    };
    targetEl.addEventListener("click", open);
    targetEl.addEventListener("auxclick", open);
    targetEl.addEventListener("mouseover", (event) => {
      const link = { linktext, sourcePath: "", state };
      const source = hoverSource;
      app.workspace.trigger("hover-link", { ...link, event, source, hoverParent, targetEl });
    });
    targetEl.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      const menu = new Menu();
      app.workspace.handleLinkContextMenu(menu, linktext, "");
      menu.showAtMouseEvent(event);
    });
    return targetEl;
  };
}
