import {
  escapeLine,
  inertCode,
  joiner,
  plainLanguages,
  splitCodeAndHtml,
} from "../../markdown/escape";
import { FenceTracker, type Fence } from "../../markdown/fences";
import { readProperties } from "../../markdown/properties";

const lineLead = /^(?:[ \t>]|(?:[-*+]|\d{1,9}[.)])(?=[ \t]))*(?:#{1,6}(?=\s))?/;
/** Images and wikilinks match only so that their brackets are not taken for harmless ones. */
const harmless =
  /!\[[^[\]]{0,300}\]\([^\s()]{0,2000}\)|!?\[\[|!\[|\\.|(\[|\]\([^\s()<>`]{0,2000}\)|%%|<br ?\/?>)/g;
/** A link with a scheme that is not the web's, or a definition that could hold one. */
const activeLink = /\]\(\s*(?!https?:\/\/)[^\s)]{0,2000}[:&\\]|\]\(\s*(?:<(?!https?:\/\/)|$)|\]:/;
/** One that holds no tag or fence and ends its line, so that it makes nothing else raw HTML. */
const plainComment = /<!--(?=-?>[ \t]*$|(?!-?>)(?:(?!-->|```|~~~)[^<]){0,5000}-->[ \t]*$)/gm;
/** Stands in for what escaping must leave alone. An import with this character is refused. */
const gap = "\0";
const gapOrHarmless = new RegExp(`${gap}|${harmless.source}`, "g");

/**
 * Markdown in which nothing runs, loads or embeds. Unlike `outsideText`, it keeps the headings,
 * links, comments and indentation, which are the audit's structure.
 */
export function inertBody(markdown: string): string {
  const { bodyFrom } = readProperties(markdown);
  const fences = new FenceTracker();
  let opensCode = false;
  const lines = markdown
    .slice(bodyFrom)
    .replace(plainComment, `${gap}!--`)
    .split("\n")
    .map((line) => {
      const role = fences.next(line);
      if (role === "prose") return inertProse(line);
      if (!fences.open) return line;
      const isFirst = opensCode;
      opensCode = role === "open" || (opensCode && /^[\s>]*$/.test(line));
      const written = line.replaceAll(gap, "<");
      if (role === "open") return inertOpening(written, fences.open);
      return inertCodeLine(written, fences.open, isFirst);
    });
  return splitCodeAndHtml(markdown.slice(0, bodyFrom)) + lines.join("\n");
}

/** A language that a plugin might run stays as a word, behind one that none does. */
function inertOpening(line: string, { prefix, run, info }: Fence): string {
  const language = info.split(/\s/)[0]?.toLowerCase();
  if (!language || (plainLanguages.has(language) && /^[\w\s]*$/.test(info))) return line;
  return `${prefix}${run}text ${escapeLine(info.replace(/^text\s/, ""))}`;
}

function inertCodeLine(line: string, fence: Fence, isFirst: boolean): string {
  const code = isFirst
    ? line.replace(/^([\s>]*)(.*)/s, (_, margin: string, rest: string) => margin + inertCode(rest))
    : line;
  // Parsers disagree on where a nested fence begins and ends, so its code must be safe as prose.
  if (fence.prefix === "") return code;
  return code
    .replace(/<(?=[a-z]+(?:[\s/]|$))|!(?=\[\[|\[[^[\]]{0,300}\][([])|`(?=\s*\$?=)/gi, `$&${joiner}`)
    .replace(/(```|~~~)(?=\s*[a-z])/gi, `$1${joiner}`);
}

function inertProse(line: string): string {
  const lead = lineLead.exec(line)?.[0] ?? "";
  const rest = line.slice(lead.length);
  const inTable = rest.startsWith("|");
  const keepsLinks = !activeLink.test(rest);
  const kept: string[] = [];
  const masked = rest.replace(gapOrHarmless, (found, mark?: string) => {
    const isSafe = mark?.startsWith("<") ? inTable : mark === "%%" || (mark && keepsLinks);
    if (found !== gap && !isSafe) return found.replaceAll(gap, "<");
    kept.push(found.replaceAll(gap, "<"));
    return gap;
  });
  const escaped = escapeLine(masked, { keepVaultLinks: true, inTable });
  let next = 0;
  return lead + escaped.replaceAll(gap, () => kept[next++] ?? "");
}
