import { applyEdits } from "../../markdown/edits";
import { linesOf, withoutMacLineEnds } from "../../markdown/lines";
import { isLinkable } from "../../markdown/links";
import { readProperties, setProperties } from "../../markdown/properties";
import { scanLines } from "../../markdown/scan";

const codeOrLink = /`[^`]*`|\[\[([\da-f]{8})(#[^|[\]]*)?(\||\]\])/g;

/** RoboCo links to an alias, which Obsidian does not resolve. This points each at its file. */
export function relink(text: string, pathOf: (shortId: string) => string | undefined): string {
  const repaired = (line: string): string =>
    line.replace(codeOrLink, (found, shortId?: string, heading?: string, end?: string) => {
      const path = shortId && pathOf(shortId);
      if (!path || !isLinkable(path)) return found;
      return `[[${path.replace(/\.md$/, "")}${heading ?? ""}|${end === "|" ? "" : `${shortId}]]`}`;
    });

  const properties = readProperties(text);
  const edits = [...scanLines(linesOf(withoutMacLineEnds(text), properties.bodyFrom))]
    .filter(({ kind }) => kind !== "code")
    .map(({ text: line, from }) => ({ from, to: from + line.length, insert: repaired(line) }));
  const body = applyEdits(text, edits);
  if (properties.kind !== "read") return body;
  const changes = [...properties.entries].flatMap(([name, { value }]) =>
    typeof value === "string" && repaired(value) !== value
      ? [[name, repaired(value)] as const]
      : [],
  );
  return setProperties(body, changes, properties);
}

/** The short ids that a note still links to. */
export function shortLinksIn(text: string): string[] {
  const found = new Set<string>();
  if (/\[\[[\da-f]{8}[#|\]]/.test(text)) relink(text, (shortId) => void found.add(shortId));
  return [...found];
}

/** Why no link can reach a file, as a clause. */
export function faultInName(path: string): string | undefined {
  if (isLinkable(path)) return undefined;
  return `"${path}" cannot be linked to until you take #, ^, [ and ] out of its name`;
}
