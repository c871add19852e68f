import { Keymap, Menu, Notice, type App } from "obsidian";
import { messageOf } from "../../wording/phrases";
import { openNote } from "../notes/open-note";
import { linkTextOf, previewOnHover, type NotePlace } from "../previews";

export type DrawLink = (parent: HTMLElement, text: string, place: NotePlace) => HTMLElement;

/** Links that behave as the app's own: preview on hover, a new tab with a modifier, and a menu. */
export function linkDrawer(app: App): DrawLink {
  return (parent, text, place) => {
    const { path, heading, line } = place;
    const linktext = linkTextOf(place);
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
    previewOnHover(targetEl, place);
    targetEl.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      const menu = new Menu();
      app.workspace.handleLinkContextMenu(menu, linktext, "");
      menu.showAtMouseEvent(event);
    });
    return targetEl;
  };
}
