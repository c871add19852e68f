import { withEscapedBars } from "./cells";
import { backticksAround } from "./fences";

/**
 * Dataview and Templater look through backslashes, entities and code, so their triggers are
 * split with this invisible word joiner instead.
 */
export const joiner = "\u2060";

/** Fence languages that are only ever highlighted. Any other could be one that a plugin runs. */
export const plainLanguages = new Set(
  `bash c cpp cs csharp css dart diff dockerfile go graphql html ini java javascript js json jsonc
  jsonl jsx kotlin lua makefile markdown md php powershell proto python py rb ruby rust rs sh shell
  sql swift text toml ts tsx typescript xml yaml yml zsh`.split(/\s+/),
);

/** Pasted logs are full of these. */
export const colourCodes = new RegExp(`${String.fromCharCode(27)}\\[[\\d;]*m`, "g");

const mayHoldControls = /[^\n\t -~\u00A0-\u2027]/;

/** One kind of line end, and no character that could steer a terminal or reorder the text. */
export function withoutControls(text: string): string {
  if (!mayHoldControls.test(text)) return text;
  return text
    .replace(colourCodes, "")
    .replace(/\r\n?|[\v\f\u2028\u2029\u0085]/g, "\n")
    .replace(/[^\P{Cc}\n\t]|[\uFEFF\u202A-\u202E\u2066-\u2069]/gu, "")
    .replace(/\p{Cs}/gu, "\uFFFD");
}

export function oneLine(text: string): string {
  return withoutControls(text)
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();
}

/** JSON with the same value and no character that could steer a terminal. */
export function inertJson(json: string): string {
  return json.replace(/[\u007F-\u009F\u2028-\u202E\u2066-\u2069\uFEFF]/g, unicodeEscape);
}

/**
 * Outside text as a property's value. Obsidian takes what looks like a link for one, and Dataview
 * renders the rest as Markdown. Escapes would show in the Properties panel, so it is split instead.
 */
export function propertyText(text: string): string {
  return splitLinks(splitCodeAndHtml(oneLine(text)));
}

export function splitLinks(text: string): string {
  return text.replace(/\[(?=\[)|\](?=\()/g, `$&${joiner}`);
}

/** Splits tags, entities and code that would run. A mail address stays, as people filter by it. */
export function splitCodeAndHtml(text: string): string {
  const acts = /<(?![\w.+-]{1,64}@[\w.-]{1,255}>)(?=[a-z/!?%\\])|&(?=#?\w{1,32};)|`(?=\s*\$?=)/gi;
  return text.replace(acts, `$&${joiner}`);
}

/** Splits what acts even inside code: Templater's tags and our own comments. */
export function breakTriggers(text: string): string {
  if (!text.includes("<")) return text;
  return text.replace(/<(?=\\*%|!--\s*(?:annals|jkz):)/g, `<${joiner}`);
}

export function inertCode(code: string): string {
  return breakTriggers(code).replace(/^(\s*)(?=\$?=)/, `$1${joiner}`);
}

/** Outside text as inline code. */
export function codeSpan(text: string): string {
  const code = inertCode(oneLine(text)) || " ";
  const ticks = backticksAround(code, 1);
  const pad = ticks.length > 1 ? " " : "";
  return ticks + pad + code + pad + ticks;
}

/** Outside text as a fenced block that no plugin runs. */
export function codeBlock(text: string, language = "text"): string {
  // Git and our own merge would read these lines as a conflict.
  const code = inertCode(withoutControls(text)).replace(/^(?=<{7}|={7}|>{7}|\|{7})/gm, joiner);
  const ticks = backticksAround(code, 3);
  const name = language.toLowerCase();
  return `${ticks}${plainLanguages.has(name) ? name : "text"}\n${code}\n${ticks}`;
}

export interface EscapeOptions {
  /** Keep `[[wikilinks]]`, for text whose writer knows the vault. */
  keepVaultLinks?: boolean;
  /** The line may be a table row, where a bar ends a cell even inside code. */
  inTable?: boolean;
}

const url = /https?:\/\/[^\s<>`[\]\\|"]+/.source;
/** Some parsers make a link of these too, and let it swallow the escapes that follow. */
const looseAddress = /:\/\/|[wW]{3}\./g;
const token = new RegExp(
  [
    /\\[!-/:-@[-`{-~]/.source,
    "`+",
    /\[\[[^[\]<`]{1,300}\]\]/.source,
    /\[([^[\]`\\]{1,300})\]\((https?:\/\/[^\s<>()`[\]\\|"]{1,2000})\)/.source,
    `<${url}>`,
    url,
    /[<[$]|#(?=\S)|%(?=%)|=(?==)|:(?=:(?:\s|$))|~(?=~~)|&(?=#?\w{1,32};)|\^(?=[\w-]+\s*$)|\\(?=http|$)/
      .source,
    looseAddress.source,
  ].join("|"),
  "g",
);
/** Every token has one of these, and most lines have none. */
const mayHoldToken = /[\\`[<$#%=:~&^]|[wW]{3}\./;

/**
 * One line of outside Markdown. Emphasis, code and web links stay; nothing else can act:
 * no HTML, tag, embed, image, comment, formula, inline field or link into the vault.
 */
export function escapeLine(text: string, options: EscapeOptions = {}): string {
  if (!mayHoldToken.test(text)) return text;
  const line = breakTriggers(text);
  const unclosed = new Set<string>();
  let result = "";
  let copied = 0;
  for (const match of line.matchAll(token)) {
    if (match.index < copied) continue;
    const [found, label, target] = match;
    result += line.slice(copied, match.index);
    copied = match.index + found.length;
    if (found.startsWith("`")) {
      const end = unclosed.has(found) ? -1 : closingRun(line, found, copied);
      if (end < 0) {
        unclosed.add(found);
        result += "\\`".repeat(found.length);
      } else {
        const code = inertCode(line.slice(copied, end));
        // Some parsers open no code right behind a backtick, even an escaped one.
        if (line[match.index - 1] === "`") result += joiner;
        result += found + (options.inTable ? withEscapedBars(code) : code) + found;
        copied = end + found.length;
      }
    } else if (label && target) {
      result = `${withoutBang(result)}[${escapeMarks(label)}](${inertUrl(target)})`;
    } else if (found.startsWith("[[")) {
      result = options.keepVaultLinks ? withoutBang(result) + found : result + escapeMarks(found);
    } else if (/^<?http/.test(found)) {
      result += autolink(found);
    } else if (/^[:wW]../.test(found)) {
      result += withoutAutolinks(found);
    } else {
      result += escapeMark(found, line, match.index);
    }
  }
  return result + line.slice(copied);
}

/** Outside text that is no Markdown at all, such as a name: every mark in it is shown as typed. */
export function plainText(text: string): string {
  if (/^[a-z](?: ?[a-z\d]){0,200}$/i.test(text)) return text;
  return escapeLineStart(escapeMarks(breakTriggers(oneLine(text))));
}

/** Outside Markdown as a phrase within a line of ours. */
export function inlineText(text: string): string {
  return escapeLineStart(escapeLine(oneLine(text)));
}

/** A link to a web page, or the bare label when the address is anything else. */
export function webLink(label: string, address: string): string {
  return new RegExp(`^${url}$`).test(address)
    ? `[${plainText(label)}](${inertUrl(address).replaceAll("(", "%28").replaceAll(")", "%29")})`
    : plainText(label);
}

function escapeMarks(text: string): string {
  if (!/[\\`*[\]<#$|~^&_%=:]|www\./i.test(text)) return text;
  // An underscore within a word is no emphasis, and names are full of them.
  return text
    .replace(/[\\`*[\]<#$|~^]|&(?=#?\w+;)|\b_|_\b/g, "\\$&")
    .replace(/%(?=%)|=(?==)|:(?=:(?:\s|$))/g, "$&\\")
    .replace(looseAddress, withoutAutolinks);
}

function withoutAutolinks(start: string): string {
  return `${start.slice(0, -1)}\\${start.slice(-1)}`;
}

function escapeLineStart(text: string): string {
  return text
    .replace(/^(?:[#>=+-]|\*(?=[\s*]*$|\s)|_(?=[\s_]*$))/, "\\$&")
    .replace(/^(\d+)([.)])(?=\s|$)/, "$1\\$2");
}

function escapeMark(found: string, line: string, at: number): string {
  if (found.length > 1) return found;
  // The backslash goes between the pair, so that a reader of the raw text misses it too.
  if ("%=:".includes(found)) return `${found}\\`;
  if (found === "#") {
    const withinWord = /[\p{L}\p{N}]/u.test(line[at - 1] ?? "");
    if (withinWord || /^#\d+(?:[\s.,;:)!?]|$)/.test(line.slice(at, at + 24))) return found;
  }
  return `\\${found}`;
}

function closingRun(line: string, run: string, from: number): number {
  const runs = /`+/g;
  runs.lastIndex = from;
  for (let match = runs.exec(line); match; match = runs.exec(line)) {
    if (match[0] === run) return match.index;
  }
  return -1;
}

/** A mark right before a link would make it an image, an embed or a footnote. */
function withoutBang(before: string): string {
  return before.endsWith("!") || before.endsWith("^") ? before + joiner : before;
}

function inertUrl(address: string): string {
  return address.replace(/%(?=%)/g, "%25").replaceAll("$", "%24");
}

/** Brackets say where an address ends, so that no two parsers can disagree about it. */
function autolink(found: string): string {
  if (found.startsWith("<")) return inertUrl(found);
  let end = found.length;
  const trailing = found.includes("(") ? ".,;:!?*_~'" : ".,;:!?*_~')";
  while (trailing.includes(found[end - 1] ?? "/")) end--;
  return `<${inertUrl(found.slice(0, end))}>${escapeLine(found.slice(end))}`;
}

/** Without the marks that keep it harmless in a note, for a reader that renders nothing. */
export function unescaped(markdown: string): string {
  return markdown.replace(/\\([!-/:-@[-`{-~])/g, "$1").replaceAll(joiner, "");
}

/** One UTF-16 unit as JSON and YAML escape it. */
export function unicodeEscape(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
