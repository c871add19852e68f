import Turndown from "turndown";
import { withEscapedBars } from "../../markdown/cells";
import { codeBlock, plainText, webLink } from "../../markdown/escape";
import { refuseIfTooIntricate, tooDeep } from "./html-limits";

/** Markdown from a Notion or Google Docs page. Nothing in it is loaded or run. */
export function markdownFromHtml(html: string): string {
  refuseIfTooIntricate(html);
  const headed = new WeakSet<Node>();
  let heading: string | undefined;
  const turndown = new Turndown({
    headingStyle: "atx",
    bulletListMarker: "-",
    hr: "---",
    br: "",
    codeBlockStyle: "fenced",
    emDelimiter: "*",
  });
  // A text node's outer spaces part it from its neighbours.
  turndown.escape = (text) => text.replace(/\S(?:[^]*\S)?/, plainText);
  turndown.remove(["style", "script"]);
  const rules: Record<string, Turndown.Rule> = {
    title: {
      filter: "title",
      replacement: (title, node) => {
        heading ??= node.ownerDocument.querySelector("h1")?.textContent.trim() ?? "";
        return heading === node.textContent.trim() ? "" : `\n\n${title}\n\n`;
      },
    },
    struck: { filter: ["del", "s"], replacement: (text) => `~~${text}~~` },
    toggle: { filter: "summary", replacement: (text) => `\n\n${text}\n\n` },
    link: { filter: "a", replacement: (text, node) => linked(text, node.getAttribute("href")) },
    image: {
      filter: "img",
      replacement: (_text, node) =>
        linked(plainText(node.getAttribute("alt") || "image"), node.getAttribute("src")),
    },
    cell: {
      filter: ["th", "td"],
      replacement: (text) =>
        ` ${withEscapedBars(text.trim()).replace(/\s+/g, (gap) => (gap.includes("\n") ? "<br>" : gap))} |`,
    },
    row: {
      filter: "tr",
      replacement: (cells, row) => {
        const table = row.closest("table") ?? row;
        const isFirst = !headed.has(table);
        headed.add(table);
        return `|${cells}\n${isFirst ? `|${" --- |".repeat(row.children.length)}\n` : ""}`;
      },
    },
    caption: { filter: "caption", replacement: (text) => `\n\n${text}\n\n` },
    // The library fences only a `pre` that holds a `code`.
    preformatted: {
      filter: (node) => node.nodeName === "PRE" && node.firstChild?.nodeName !== "CODE",
      replacement: (_text, node) => `\n\n${codeBlock(linesIn(node).trimEnd())}\n\n`,
    },
    rows: { filter: ["thead", "tbody", "tfoot"], replacement: (rows) => rows },
  };
  for (const [name, rule] of Object.entries(rules)) turndown.addRule(name, rule);
  try {
    // The library takes quadratic time over a run of white space.
    return `${turndown.turndown(html.replace(/(\s{200})\s+/g, "$1"))}\n`;
  } catch (error) {
    // Misplaced end tags can nest a page deeper than its tags show.
    throw error instanceof RangeError ? tooDeep() : error;
  }
}

function linesIn(node: Node): string {
  if (node.nodeName === "BR") return "\n";
  return node.hasChildNodes()
    ? Array.from(node.childNodes, linesIn).join("")
    : (node.textContent ?? "");
}

function linked(text: string, address: string | null): string {
  if (!address || address.startsWith("data:")) return text;
  if (address.startsWith("#")) return `[${text}](#)`;
  const link = webLink("", address);
  return link ? `[${text}${link.slice(1)}` : `${text} (${plainText(address)})`;
}
