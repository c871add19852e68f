import { withEscapedBars } from "../../markdown/cells";
import { codeBlock, codeSpan } from "../../markdown/escape";

const literalTag = /\{(code|noformat)(?::([^{}\n]{0,200}))?\}/g;
const listMarks = /^([*#]{1,12}|-)\s+/;
/** Code, a link, an image, an address or an escape: what must not be taken for emphasis. */
const atoms =
  /\\[^\\\w\s]|\{[*_+-]\}|\{\{((?:[^{\n]|\{(?!\{)){1,500}?)\}\}(?!\})|\[([^[\]\n]{1,2000})\]|!([^!|\s][^!|\n]{0,300}?\.(?:png|jpe?g|gif|svg|webp|mp4|mov))(?:\|[^!\n]{0,300})?!|https?:\/\/[^\s|{}[\]]*[^\s|{}[\]*_]/gi;
const marksInMarkdown: Record<string, string> = { "*": "**", _: "*", "-": "~~", "+": "" };
const effects = Object.entries(marksInMarkdown).map(
  ([mark, markdown]) =>
    [
      new RegExp(
        String.raw`(^|[^\p{L}\p{N}${mark}])[${mark}]([^\s${mark}](?:[^${mark}]{0,500}[^\s${mark}])?)[${mark}](?![\p{L}\p{N}${mark}])`,
        "gu",
      ),
      `$1${markdown}$2${markdown}`,
    ] as const,
);
const symbols: Record<string, string> = { "(/)": "✅", "(x)": "❌", "(!)": "⚠️" };
/** Private-use characters stand in for a line's atoms, and for the bars between its cells. */
const [held, bar] = ["\uE000", "\uE001"];

/**
 * Markdown from Jira's wiki markup, which both its exports and version 2 of its API give.
 * Mentions stay as they are, for `withMentions`. What is not understood stays as text.
 */
export function markdownFromWiki(wiki: string): string {
  const text = wiki.replace(/\r\n?/g, "\n").replace(/[\uE000\uE001]/g, "");
  const blocks: string[] = [];
  const quoting = { isOn: false };
  let from = 0;
  for (const { 0: tag, 1: name = "", 2: options = "", index } of text.matchAll(literalTag)) {
    if (index < from) continue;
    const start = index + tag.length;
    const close = text.indexOf(`{${name}}`, start);
    const code = text.slice(start, close < 0 ? undefined : close).replace(/^\n/, "");
    const language = /(?:^|language=)(\w+)(?:$|\|)/.exec(options)?.[1];
    blocks.push(prose(text.slice(from, index), quoting), codeBlock(code.trimEnd(), language));
    from = close < 0 ? text.length : close + name.length + 2;
  }
  return [...blocks, prose(text.slice(from), quoting)].filter(Boolean).join("\n\n");
}

/** Cloud names people by their account's id, and Data Center by their user name. */
export function withMentions(markdown: string, names: ReadonlyMap<string, string>): string {
  return markdown.replace(
    /\[~(accountid:)?([^[\]\s]{1,200})\]/g,
    (_mention, isId: string | undefined, id: string) =>
      `@${names.get(id) ?? (isId ? "someone" : id)}`,
  );
}

/** `quoting` outlives the call, as a quote may hold code. */
function prose(wiki: string, quoting: { isOn: boolean }): string {
  const lines = wiki
    .replace(/\{(?:color|anchor)(?::[^{}\n]{0,100})?\}/g, "")
    .replace(/\{panel(?::([^{}\n]{0,300}))?\}/g, (_tag, options: string | undefined) => {
      const title = /title=([^|]+)/.exec(options ?? "")?.[1];
      return title ? `\n\n*${title.trim()}*\n` : "\n\n";
    })
    .replaceAll("{quote}", "\n{quote}\n")
    .split("\n")
    .map((line) => line.trim());
  const written: string[] = [];
  const counts: number[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    let markdown = "";
    if (line === "{quote}") quoting.isOn = !quoting.isOn;
    else if (line.startsWith("|")) {
      const { rows, next } = rowsFrom(lines, at);
      markdown = `\n${table(rows)}\n`;
      at = next - 1;
    } else markdown = blockLine(line, counts);
    written.push(quoting.isOn && markdown ? markdown.replace(/^/gm, "> ") : markdown);
  }
  return written
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

/** `counts` has, for each level of the list that is being written, its numbered items so far. */
function blockLine(line: string, counts: number[]): string {
  if (line === "") counts.length = 0;
  if (/^-{4,}$/.test(line)) return "\n***\n";
  const [lead = "", level] = /^(?:h([1-6])|bq)\.\s*/.exec(line) ?? [];
  if (lead)
    return `\n${level ? "#".repeat(Number(level)) : ">"} ${inline(line.slice(lead.length))}\n`;
  const [item = "", marks = ""] = listMarks.exec(line) ?? [];
  if (!item) return inline(line);
  // Markdown would take a list that starts deeper for code.
  const depth = Math.min(marks.length - 1, counts.length);
  const number = marks.endsWith("#") ? (counts[depth] ?? 0) + 1 : 0;
  counts.splice(depth, Infinity, number);
  return `${"\t".repeat(depth)}${number ? `${number}.` : "-"} ${inline(line.slice(item.length))}`;
}

/** A cell may hold line breaks, so a row goes on until a line ends in a bar. */
function rowsFrom(lines: string[], first: number): { rows: string[]; next: number } {
  const rows: string[] = [];
  let next = first;
  while (lines[next]?.startsWith("|")) {
    const ahead = lines.slice(next, next + 40);
    const end = ahead.findIndex(
      (line, at) => line.endsWith("|") || (at > 0 && line.startsWith("|")),
    );
    const length = end > 0 && !ahead[end]?.startsWith("|") ? end + 1 : 1;
    rows.push(ahead.slice(0, length).filter(Boolean).join(" "));
    next += length;
  }
  return { rows, next };
}

function table(rows: string[]): string {
  const [head = [], ...body] = rows.map((row) =>
    inline(row, true)
      .replace(/^\uE001|\uE001$/g, "")
      .split(bar)
      .map((cell) => withEscapedBars(cell.trim())),
  );
  // Markdown hides the cells that its first row lacks.
  const width = body.reduce((most, { length }) => Math.max(most, length), head.length);
  const across = Array.from({ length: width }, (_cell, at) => head[at] ?? "");
  return [across, across.map(() => "---"), ...body]
    .map((row) => `| ${row.join(" | ")} |`)
    .join("\n");
}

function inline(wiki: string, isRow = false): string {
  const kept: string[] = [];
  let text = wiki.replace(atoms, (found, code?: string, link?: string, image?: string) => {
    if (code) kept.push(codeSpan(code.replace(/\\(\W)|\{\}/g, "$1")));
    else if (link) kept.push(linked(link));
    // Within a word, a mark stands in braces.
    else if (found.startsWith("{")) kept.push(marksInMarkdown[found.charAt(1)] ?? "");
    else kept.push(image ? attached(image) : found);
    return held;
  });
  if (isRow) text = text.replace(/\|\|?/g, bar);
  // Bold comes first, as italics write the mark that it reads.
  for (const [pattern, markdown] of effects) text = text.replace(pattern, markdown);
  let at = 0;
  return text
    .replace(
      /(^|\s)(\([/x!]\))/g,
      (_found, gap: string, sign: string) => gap + (symbols[sign] ?? sign),
    )
    .replaceAll("\\\\", isRow ? " " : "\n")
    .replaceAll(held, () => kept[at++] ?? "");
}

function linked(inner: string): string {
  if (inner.startsWith("^")) return attached(inner.slice(1));
  const [label = "", target = label] = inner.split("|").map((part) => part.trim());
  if (target.startsWith("mailto:"))
    return target.endsWith(label) ? target.slice(7) : `${label} (${target.slice(7)})`;
  if (!/^https?:\/\/\S+$/.test(target)) return `[${inner}]`;
  if (!label || label === target) return target;
  return `[${inline(label)}](${target.replaceAll("(", "%28").replaceAll(")", "%29")})`;
}

function attached(file: string): string {
  return /^https?:/.test(file) ? file : `(attached: ${codeSpan(file)})`;
}
