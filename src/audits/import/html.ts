import Turndown from "turndown";
import { plainText, webLink } from "../../markdown/escape";

/** Markdown from a Notion or Google Docs page. Nothing in it is loaded or run. */
export function markdownFromHtml(html: string): string {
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
      replacement: (title, node) =>
        node.ownerDocument.querySelector("h1")?.textContent.trim() === node.textContent.trim()
          ? ""
          : `\n\n${title}\n\n`,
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
        ` ${text
          .trim()
          .replace(/\\*\|/g, "\\|")
          .replace(/\s*\n\s*/g, "<br>")} |`,
    },
    row: {
      filter: "tr",
      replacement: (cells, row) => {
        const isFirst = row.closest("table")?.querySelector("tr") === row;
        return `|${cells}\n${isFirst ? `|${" --- |".repeat(row.children.length)}\n` : ""}`;
      },
    },
    rows: { filter: ["thead", "tbody", "tfoot"], replacement: (rows) => rows },
  };
  for (const [name, rule] of Object.entries(rules)) turndown.addRule(name, rule);
  return `${turndown.turndown(html)}\n`;
}

function linked(text: string, address: string | null): string {
  if (!address || address.startsWith("data:")) return text;
  if (address.startsWith("#")) return `[${text}](#)`;
  const link = webLink("", address);
  return link ? `[${text}${link.slice(1)}` : `${text} (${plainText(address)})`;
}
