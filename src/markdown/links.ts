import { breakTriggers, oneLine } from "./escape";

/** A wikilink, or a Markdown link with no scheme: Obsidian may rewrite one as the other. */
const vaultLink =
  /\\.|\[\[([^[\]|\n]+)(?:\|([^[\]\n]*))?\]\]|\[([^[\]\n]*)\]\((?![a-z][a-z+.-]*:)(<[^<>\n]+>|(?:[^\s()]|\([^\s()]*\))+)\)/gi;

/** A label takes no escapes, so what could end the link or act in it becomes a look-alike. */
const lookAlikes: Record<string, string> = {
  "[": "(",
  "]": ")",
  "|": "¦",
  "<": "‹",
  ">": "›",
  "`": "'",
  "\\": "⧵",
};

/** Obsidian cannot link to a file with one of these in its path. */
export function isLinkable(path: string): boolean {
  return !/[#|^[\]]|%%/.test(path);
}

/** A link by full path, which resolves whatever the vault's settings and other files are. */
export function wikilink(path: string, label: string): string {
  const marks = label.includes("<") ? /[[\]|<>`\\]/g : /[[\]|`\\]/g;
  const shown = breakTriggers(oneLine(label).replace(marks, (mark) => lookAlikes[mark] ?? ""));
  const target = path.replace(/\.md$/, "");
  return `[[${target}|${shown.replace(/([%$:])(?=\1)|&(?=#?\w{1,32};)/g, "$&\u2060")}]]`;
}

/** Replaces each link into the vault. `label` is what a reader sees. */
export function replaceVaultLinks(
  text: string,
  replace: (target: string, label: string) => string,
): string {
  if (!text.includes("[")) return text;
  return text.replace(vaultLink, (found, ...groups: (string | undefined)[]) => {
    const [wikiTarget, wikiLabel, label, address] = groups;
    if (wikiTarget !== undefined) return replace(wikiTarget, wikiLabel ?? wikiTarget);
    return address === undefined
      ? found
      : replace(decodeAddress(address.replace(/^<|>$/g, "")), label ?? "");
  });
}

export function vaultLinkTargets(text: string): string[] {
  const targets: string[] = [];
  replaceVaultLinks(text, (target) => String(targets.push(target)));
  return targets;
}

/** Paths that differ only in case or Unicode form are one file on macOS, on Windows and in links. */
export function foldPath(path: string): string {
  return path.normalize("NFC").toUpperCase().toLowerCase();
}

/** Whether a target, in any of Obsidian's link styles, names the note at `path`. */
export function targetNames(target: string, path: string, fromPath: string): boolean {
  const fold = (name: string): string => foldPath(name).replace(/\.md$/, "");
  const wanted = fold(path);
  const given = fold(target.replace(/#.*/s, "").trim());
  if (wanted === given || wanted.endsWith(`/${given}`)) return true;

  const parts = given.startsWith("/") ? [] : fold(fromPath).split("/").slice(0, -1);
  for (const part of given.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/") === wanted;
}

/** Without percent escapes. An address whose escapes are broken stays as it is. */
export function decodeAddress(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}
