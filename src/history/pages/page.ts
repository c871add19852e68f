import { oneLine, plainText, splitLinks } from "../../markdown/escape";
import { isLinkable, wikilink } from "../../markdown/links";
import type { Generated } from "../../notes/markers";
import { clip } from "../../wording/phrases";

export const pageFolders = { project: "_Projects", person: "_People", week: "_Weeks" } as const;
export type PageKind = keyof typeof pageFolders;

export interface Page {
  kind: PageKind;
  name: string;
  /** Its blocks of Markdown. Empty ones are left out. */
  render(links: PageLinks): string[];
}

/** Such as `project/Shop`. */
export function pageIdOf({ kind, name }: Pick<Page, "kind" | "name">): string {
  // Every release must arrive at the same id, or one would empty the page that another wrote.
  return `${kind}/${splitLinks(oneLine(name))}`;
}

/** Names notes within one page, and keeps track of its links. */
export class PageLinks {
  private readonly links = new Map<string, string>();

  /** `pagePaths` is by page id. */
  constructor(private readonly pagePaths: ReadonlyMap<string, string>) {}

  note(path: string | undefined, title: string): string {
    const shown = clip(title, 200);
    if (path === undefined || !isLinkable(path)) return plainText(shown);
    this.links.set(path.replace(/\.md$/, ""), path);
    return wikilink(path, shown);
  }

  page(kind: PageKind, name: string): string {
    return this.note(this.pagePaths.get(pageIdOf({ kind, name })), name);
  }

  finish(blocks: readonly string[]): Generated {
    return { markdown: blocks.filter(Boolean).join("\n\n"), links: this.links };
  }
}
