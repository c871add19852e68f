import type { HoverParent } from "obsidian";
import { Announcer } from "../values/announcer";
import type { Context } from "./context";

export interface NotePlace {
  path: string;
  heading?: string;
  /** Counted from 1. */
  line?: number;
}

/** Links are drawn deep within views, which have data and callbacks but not the app. */
const hovered = new Announcer<[object]>();

/** Offers our links to the app's Page preview, whose settings say whether it takes a key. */
export function registerPreviews({ app, registry }: Pick<Context, "app" | "registry">): void {
  const source = "task-annals";
  const hoverParent: HoverParent = { hoverPopover: null };
  registry.registerHoverLinkSource(source, { display: "Task Annals", defaultMod: true });
  registry.register(
    hovered.listen((link) => app.workspace.trigger("hover-link", { ...link, source, hoverParent })),
  );
}

export function showPreview(event: MouseEvent, targetEl: Element, place: NotePlace): void {
  const state = place.line ? { scroll: place.line - 1 } : undefined;
  hovered.announce({ event, targetEl, linktext: linkTextOf(place), sourcePath: "", state });
}

export function previewOnHover(el: HTMLElement, place: NotePlace): void {
  el.addEventListener("mouseover", (event) => showPreview(event, el, place));
}

/** For what `MarkdownRenderer.render` draws, whose links do nothing by themselves. */
export function previewLinksIn(el: HTMLElement, sourcePath: string): void {
  el.addEventListener("mouseover", (event) => {
    const targetEl = (event.target as Element).closest<HTMLElement>("a.internal-link");
    const linktext = targetEl?.dataset.href;
    if (linktext) hovered.announce({ event, targetEl, linktext, sourcePath });
  });
}

export function linkTextOf({ path, heading }: NotePlace): string {
  return heading ? `${path}#${heading}` : path;
}
