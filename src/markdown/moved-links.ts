import { groupBy } from "../values/groups";
import { parseJson } from "../values/json";
import { compareText } from "../values/order";
import { applyEdits } from "./edits";
import { fileNameOf } from "./file-name";
import { linesOf, withoutMacLineEnds } from "./lines";
import { decodeAddress, foldPath, isLinkable, targetNames } from "./links";
import { readProperties } from "./properties";
import { scanLines } from "./scan";

/** Our own comments end a fence that was left open above them. */
const isBoundary = (line: string): boolean => /^\s*<!-- annals:/.test(line);

const codeOrLink =
  /\\.|(`+)[^`]+\1|\[\[([^[\]|#\n]+)([^[\]|\n]*)(\|[^[\]\n]*)?\]\]|(\[[^[\]\n]*\])\((?![a-z][a-z+.-]*:)(<[^<>\n]+>|(?:[^\s()]|\([^\s()]*\))+)((?: "[^"\n]*")?)\)/gi;

const cardPart = /("(?:file|text)"\s*:\s*)("(?:[^"\\]|\\.)*")/g;

const withoutExtension = (path: string): string => path.replace(/\.md$/i, "");
const keyOf = (path: string): string => foldPath(fileNameOf(withoutExtension(path)));

/** The note that a link's target leads to, by Obsidian's rules: whole path, then nearest, then shortest. */
function resolverOf(paths: Iterable<string>): (target: string, from: string) => string | undefined {
  const byName = groupBy(paths, keyOf);
  return (target, from) => {
    const fitting = byName.get(keyOf(target))?.filter((path) => targetNames(target, path, from));
    const named = (wanted: string): string | undefined =>
      fitting?.find(
        (path) => foldPath(withoutExtension(path)) === foldPath(withoutExtension(wanted)),
      );
    return (
      named(target) ??
      named(joined(from, target)) ??
      fitting?.sort((a, b) => a.length - b.length || compareText(a, b))[0]
    );
  };
}

/** Gives a function that points a file's links at the notes that they led to before these moves. */
export function linkKeeper(
  paths: readonly string[],
  /** By its old path, where each note is among `paths`. */
  moves: ReadonlyMap<string, string>,
): (text: string, path: string) => string {
  const arrived = new Set(moves.values());
  const before = resolverOf([...paths.filter((path) => !arrived.has(path)), ...moves.keys()]);
  const after = resolverOf(paths);
  const origins = new Map([...moves].map(([from, to]) => [to, from]));
  const inMarkdown = (text: string, path: string): string =>
    withTargets(text, (target) => {
      const was = before(target, origins.get(path) ?? path);
      const is = was && (moves.get(was) ?? was);
      if (!is || !isLinkable(is) || after(target, path) === is) return undefined;
      const whole = /\.md$/i.test(target) ? is : withoutExtension(is);
      return isRelative(target) ? relativeTo(path, whole) : whole;
    });
  // A canvas is JSON, which keeps its layout when only these strings change.
  const inCanvas = (json: string, path: string): string =>
    json.replace(cardPart, (found, key: string, quoted: string) => {
      const value = parseJson(quoted);
      if (typeof value !== "string") return found;
      const kept = key.includes("file") ? (moves.get(value) ?? value) : inMarkdown(value, path);
      return kept === value ? found : key + JSON.stringify(kept);
    });
  return (text, path) => (path.endsWith(".canvas") ? inCanvas : inMarkdown)(text, path);
}

/** For a note that is about to move: its relative links, to attachments too, from the vault's top. */
export function withAbsoluteLinks(text: string, path: string): string {
  return withTargets(text, (target) => (isRelative(target) ? joined(path, target) : undefined));
}

const isRelative = (target: string): boolean => /^\.\.?\//.test(target);

function joined(from: string, target: string): string {
  const parts = from.split("/").slice(0, -1);
  for (const part of target.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

function relativeTo(from: string, path: string): string {
  const [folders, parts] = [from.split("/").slice(0, -1), path.split("/")];
  while (folders.length > 0 && folders[0] === parts[0])
    [folders, parts].forEach((list) => list.shift());
  return (folders.map(() => "../").join("") || "./") + parts.join("/");
}

/** Outside code. A link without a label gets its old target as one, so that it reads the same. */
function withTargets(saved: string, change: (target: string) => string | undefined): string {
  if (!saved.includes("[[") && !saved.includes("](")) return saved;
  const text = withoutMacLineEnds(saved);
  const { bodyFrom } = readProperties(text);
  const lines = [
    ...linesOf(text.slice(0, bodyFrom)),
    ...[...scanLines(linesOf(text, bodyFrom), { isBoundary })].filter(
      ({ kind }) => kind !== "code",
    ),
  ];
  const edits = lines.flatMap(({ text: line, from }) => {
    const inSingleQuotes = from < bodyFrom && /(?:^|[:,[-])\s*'[^']*\[/.test(line);
    const retarget = (target: string): string | undefined =>
      inSingleQuotes ? change(target.replaceAll("''", "'"))?.replaceAll("'", "''") : change(target);
    const insert = line.replace(codeOrLink, (found, ...groups: (string | undefined)[]) => {
      const [, target, place = "", label, shown = "", address, title = ""] = groups;
      if (target !== undefined) {
        // In a table, a link's bar is escaped.
        const bare = target.replace(/\\$/, "");
        const to = retarget(bare.trim());
        const bar = /^[\s>]*\|/.test(line) ? "\\|" : "|";
        const rest = target.slice(bare.length) + place + (label ?? bar + target + place);
        return to === undefined ? found : `[[${to}${rest}]]`;
      }
      const [, file = "", heading = ""] = /^<?([^#>]*)([^>]*)/.exec(address ?? "") ?? [];
      const to = file && retarget(decodeAddress(file));
      if (!to) return found;
      const encoded = to.replace(/[ ()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
      return `${shown}(${address?.startsWith("<") ? `<${to}${heading}>` : encoded + heading}${title})`;
    });
    return insert === line ? [] : [{ from, to: from + line.length, insert }];
  });
  return applyEdits(saved, edits);
}
