import { joiner, oneLine } from "../../markdown/escape";
import { clip } from "../../wording/phrases";

export const criticalMark = "★";

/**
 * Mermaid reads Markdown, HTML, formulas, icons and directives inside labels, so every ASCII mark
 * but the plainest is written as a character code. So is the space in "direction TB", which it
 * obeys anywhere in a line.
 */
const active = /[!-&(-+.:-@[-`{-~]|^-|-(?=-)|direction /gi;

/** Outside text as a label that Mermaid shows as it is. */
export function label(text: string, limit: number): string {
  // Mermaid holds character codes as "ﬂ°…¶ß" while it draws, and may decode those twice.
  const line = oneLine(text).replace(/[ﬂ¶]/g, `$&${joiner}`);
  return (clip(line, limit) || "…").replace(
    active,
    (found) => `${found.slice(0, -1)}#${found.charCodeAt(found.length - 1)};`,
  );
}

/** Settings go in a directive, as front matter's dashes could pass for the end of the properties. */
export function mermaidBlock(kind: string, settings: object, lines: readonly string[]): string {
  const directive = `%%{init: ${JSON.stringify(settings)}}%%`;
  return ["```mermaid", directive, kind, ...lines.map((line) => `  ${line}`), "```"].join("\n");
}
