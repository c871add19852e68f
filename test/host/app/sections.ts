import MarkdownIt from "markdown-it";
import { parse } from "yaml";

export const markdown = new MarkdownIt({ html: true, linkify: true, breaks: true });

const types: Record<string, string> = {
  bullet_list: "list",
  ordered_list: "list",
  fence: "code",
  code_block: "code",
  html_block: "html",
  hr: "thematicBreak",
};

/** A note's properties and top-level blocks. Lines count from 0, and `lineEnd` is inclusive. */
export function splitNote(text: string) {
  const [block = "", yaml] = /^---\r?\n((?:[^]*?\n)??)---[ \t]*(?=\r?\n|$)/.exec(text) ?? [];
  const body = block.replace(/[^\n]/g, "") + text.slice(block.length);
  const lines = text.split("\n");
  const sections = block
    ? [{ type: "yaml", lineStart: 0, lineEnd: block.split("\n").length - 1 }]
    : [];
  for (const token of markdown.parse(body, {})) {
    if (token.level > 0 || !token.map) continue;
    const type = token.type.replace(/_open$/, "");
    let lineEnd = token.map[1] - 1;
    while (lineEnd > token.map[0] && !lines[lineEnd]?.trim()) lineEnd--;
    sections.push({ type: types[type] ?? type, lineStart: token.map[0], lineEnd });
  }
  return { frontmatter: block ? parseProperties(yaml) : undefined, sections, lines };
}

function parseProperties(yaml: string) {
  try {
    const value = parse(yaml, { logLevel: "error" });
    return value && typeof value === "object" ? value : undefined;
  } catch {
    return undefined;
  }
}
