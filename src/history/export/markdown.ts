import type { SyntaxNode } from "@lezer/common";
import {
  Autolink,
  parser,
  Strikethrough,
  Table,
  TaskList,
  type MarkdownConfig,
} from "@lezer/markdown";
import { decodeAddress } from "../../markdown/links";
import { literal } from "../../markdown/scan";
import { element, html, webAnchor, type Content } from "./html";

/** What a link into the vault becomes. */
export type VaultLinker = (target: string, label: Content) => Content;

const highlight = { resolve: "Highlight", mark: "HighlightMark" };

const obsidianSyntax: MarkdownConfig = {
  defineNodes: ["Wikilink", "Embed", "Highlight", "HighlightMark", "Footnote"],
  parseInline: [
    {
      name: "Highlight",
      parse(line, next, at) {
        if (next !== "=".charCodeAt(0) || line.char(at + 1) !== next) return -1;
        const [before, after] = [line.slice(at - 1, at), line.slice(at + 2, at + 3)];
        return line.addDelimiter(
          highlight,
          at,
          at + 2,
          /[^\s=]/.test(after),
          /[^\s=]/.test(before),
        );
      },
    },
    {
      name: "Footnote",
      before: "Link",
      parse(line, next, at) {
        if (!"[^".includes(String.fromCharCode(next))) return -1;
        const found = /^\[\^[^\s[\]]+\]|^\^\[[^[\]\n]+\]/.exec(line.slice(at, at + 1000))?.[0];
        return found ? line.addElement(line.elt("Footnote", at, at + found.length)) : -1;
      },
    },
    {
      name: "Wikilink",
      before: "Link",
      parse(line, next, at) {
        if (!"![".includes(String.fromCharCode(next))) return -1;
        const found = /^!?\[\[[^[\]\n]+\]\]/.exec(line.slice(at, at + 1000))?.[0];
        if (!found) return -1;
        const name = found.startsWith("!") ? "Embed" : "Wikilink";
        return line.addElement(line.elt(name, at, at + found.length));
      },
    },
  ],
};
const markdownParser = parser.configure([Table, TaskList, Strikethrough, Autolink, obsidianSyntax]);

// The parser takes quadratic time over one paragraph, such as a pasted log, so it gets a long one
// in pieces. Each ends with a line, or failing that with a word outside any code span.
const pieces = new RegExp(
  `[^]{1,8000}(?:$|\\n)|(?:${literal.source}|[^]){1,8000}[^\\s\\\\\`]{0,2000}`,
  "g",
);
const parseInline = markdownParser.parseInline.bind(markdownParser);
markdownParser.parseInline = (text, offset) =>
  [...text.matchAll(pieces)].flatMap(({ 0: piece, index }) => parseInline(piece, offset + index));

const tags: Record<string, string> = {
  Paragraph: "p",
  Blockquote: "blockquote",
  BulletList: "ul",
  ListItem: "li",
  Emphasis: "em",
  StrongEmphasis: "strong",
  Strikethrough: "del",
  Highlight: "mark",
  Task: "p",
  InlineCode: "code",
};
/** Syntax, what a reader of the note does not see, and other files, which may be private. */
const unseen = /Mark$|^(?:Comment|CommentBlock|LinkTitle|LinkLabel|Embed)$/;
const entities: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: "\u00A0" };
/** Anything nested deeper is shown as typed, so that no text can exhaust the stack. */
const deepest = 60;

/** A note's Markdown as HTML in which nothing runs or loads. HTML in it is shown as text. */
export function markdownToHtml(markdown: string, link: VaultLinker): Content {
  const text = asShown(markdown.replaceAll("\r\n", "\n"));
  const source = ({ from, to }: { from: number; to: number }): string => text.slice(from, to);

  const inner = (node: SyntaxNode, depth: number, from = node.from, to = node.to): Content[] => {
    const parts: Content[] = [];
    for (let child = node.firstChild; child && child.from < to; child = child.nextSibling) {
      if (child.from < from) continue;
      parts.push(text.slice(from, child.from), render(child, depth + 1));
      from = child.to;
    }
    return [...parts, text.slice(from, to)];
  };

  const linkOf = (node: SyntaxNode, depth: number): Content => {
    const [opening, closing] = node.getChildren("LinkMark");
    const url = node.getChildren("URL").find(({ from }) => from >= (closing?.to ?? 0));
    if (!url) return source(node);
    const address = source(url).replace(/^<|>$/g, "");
    const label = inner(node, depth, opening?.to, closing?.from);
    if (/^[a-z][a-z+.-]*:/i.test(address)) return webAnchor(address, label);
    return node.name === "Image" ? "" : link(decodeAddress(address), label);
  };

  const rowOf = (row: SyntaxNode, tag: string, depth: number): Content => {
    // An empty cell has no node of its own.
    const bars = row.getChildren("TableDelimiter");
    const starts = [row.from, ...bars.map(({ to }) => to)];
    const cells = starts.flatMap((from, place) => {
      const to = bars[place]?.from ?? row.to;
      const isMargin = (place === 0 || place === bars.length) && !source({ from, to }).trim();
      return isMargin ? [] : [element(tag, inner(row, depth, from, to))];
    });
    return element("tr", cells);
  };

  const render = (node: SyntaxNode, depth: number): Content => {
    const { name } = node;
    if (unseen.test(name)) return "";
    if (depth > deepest) return source(node);
    const tag = tags[name];
    if (tag) return element(tag, inner(node, depth));
    const level = /Heading(\d)$/.exec(name)?.[1];
    if (level)
      return element(`h${Math.min(6, Math.max(3, Number(level) + 1))}`, inner(node, depth));
    switch (name) {
      case "Document":
      case "TableCell":
        return inner(node, depth);
      case "OrderedList":
        return html`<ol start="${parseInt(source(node), 10) || 0}">
          ${inner(node, depth)}
        </ol>`;
      case "FencedCode":
      case "CodeBlock":
        return element("pre", element("code", node.getChildren("CodeText").map(source)));
      case "Table": {
        const head = node.getChildren("TableHeader").map((row) => rowOf(row, "th", depth));
        const body = node.getChildren("TableRow").map((row) => rowOf(row, "td", depth));
        return element("table", [head, body]);
      }
      case "Link":
      case "Image":
        return linkOf(node, depth);
      case "Wikilink": {
        const [target = "", label = target] = source(node).slice(2, -2).split(/\\?\|/);
        return link(target, label);
      }
      case "Autolink":
      case "URL": {
        const address = source(node).replace(/^<|>$/g, "");
        return node.parent?.name === "Link" ? address : webAnchor(address, address);
      }
      case "TaskMarker":
        return source(node) === "[ ]" ? "☐" : "☑";
      case "Footnote": {
        const said = source(node).slice(2, -1);
        return source(node).startsWith("^") ? element("small", ` (${said})`) : element("sup", said);
      }
      case "LinkReference": {
        // A footnote of one word reads as the address of a link.
        const [, label, said] = /^\[\^([^\]]+)\]:(.*)/s.exec(source(node)) ?? [];
        return label && element("p", [element("sup", label), ":", said]);
      }
      case "HTMLBlock":
        return element("p", source(node));
      case "HorizontalRule":
        return html`<hr />`;
      case "HardBreak":
        return "\n";
      case "Escape":
        return source(node).slice(1);
      case "Entity":
        return entities[source(node).slice(1, -1)] ?? source(node);
      default:
        return source(node);
    }
  };
  return render(markdownParser.parse(text).topNode, 0);
}

/**
 * Drops what Obsidian hides: text between `%%` and in HTML comments, to the end where one is not
 * closed. A callout loses its kind, and reads as a quotation.
 */
export function asShown(markdown: string): string {
  const code: { from: number; to: number }[] = [];
  markdownParser.parse(markdown).iterate({
    enter({ name, from, to }) {
      if (/^(?:FencedCode|CodeBlock|InlineCode|Escape)$/.test(name)) code.push({ from, to });
    },
  });
  const openings = /%%|<!--|^> \[!\w+\][+-]? *(.*)/gm;
  let result = "";
  let [copied, next] = [0, 0];
  for (let found = openings.exec(markdown); found; found = openings.exec(markdown)) {
    const { index, 0: opening, 1: title } = found;
    while ((code[next]?.to ?? Infinity) <= index) next++;
    if ((code[next]?.from ?? Infinity) <= index) continue;
    result += markdown.slice(copied, index);
    if (title === undefined) {
      const closing = opening === "%%" ? "%%" : "-->";
      const end = markdown.indexOf(closing, index + 2);
      copied = end < 0 ? markdown.length : end + closing.length;
    } else {
      result += "> ";
      copied = index + opening.length - title.length;
    }
    openings.lastIndex = copied;
  }
  return result + markdown.slice(copied);
}
