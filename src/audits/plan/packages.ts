import { unescaped } from "../../markdown/escape";
import { replaceVaultLinks } from "../../markdown/links";
import { scanLines } from "../../markdown/scan";
import { retiredNote } from "./merge";

/** A heading that begins with a package's name, and all below that heading. */
export interface WorkPackage {
  id: string;
  /** As Markdown. */
  title: string;
  /** Below the heading. */
  body: string;
  /** Counted from 1. */
  line: number;
  lastLine: number;
  /** Someone has struck out its heading, or it is no longer planned. */
  isOff: boolean;
}

export function packagesIn(plan: string): WorkPackage[] {
  const packages: WorkPackage[] = [];
  let open: { found: WorkPackage; level: number } | undefined;
  for (const [at, { level, title, text }] of [...scanLines(plan)].entries()) {
    const [, id, rest = ""] = /^[\s*~=]*(WP[- ]?\d+)\b[\s*:.—–~=-]*(.*)/i.exec(title) ?? [];
    if (id) {
      const isOff = /^[\s*=]*~~|~~$/.test(title);
      const place = { line: at + 1, lastLine: at + 1 };
      const name = { id: id.replace(" ", ""), title: rest.replace(/(?:~~|==)$/, "") };
      open = { level, found: { ...name, ...place, body: "", isOff } };
      packages.push(open.found);
    } else if (level > 0 && level <= (open?.level ?? 0)) open = undefined;
    else if (open && !text.startsWith("<!-- annals:plan ")) {
      open.found.body += `${text}\n`;
      open.found.lastLine = at + 1;
      open.found.isOff ||= text === retiredNote;
    }
  }
  return packages;
}

/** The link by which a package that we wrote names its question. */
export function questionLinkOf({ body }: WorkPackage): { id: string; file: string } | undefined {
  let found: { id: string; file: string } | undefined;
  replaceVaultLinks(body, (target, label) => {
    const id = /^[A-Za-z_.-]*\d[\w.-]*$/.exec(unescaped(label))?.[0];
    if (id) found ??= { id, file: target.replace(/#.*/s, "") };
    return "";
  });
  return found;
}
