import { clip } from "../wording/phrases";
import { joiner, oneLine } from "./escape";
import { replaceVaultLinks } from "./links";
import { comments, scanLines } from "./scan";

const sentenceEnd = /(\S*)[.!?…]["'”’)]*(?=\s+[^\s\p{Ll}])|[。！？]/gu;
const abbreviation = /^\(?(?:e\.g|i\.e|vs|cf|approx|no|mr|ms|mrs|dr|st|\p{L})$/iu;

export function firstSentence(markdown: string): string {
  const [paragraph = ""] = paragraphsOf(markdown.slice(0, 4000));
  for (const { 0: found, 1: word = "", index } of paragraph.slice(0, 400).matchAll(sentenceEnd)) {
    if (!abbreviation.test(word)) return clip(paragraph.slice(0, index + found.length), 240);
  }
  return clip(paragraph, 240);
}

/** Markdown as plain paragraphs, one for each list item, without headings, code blocks or comments. */
export function paragraphsOf(markdown: string): string[] {
  const prose = [...scanLines(markdown)]
    .map(({ text, kind, level }) => (kind === "code" || level ? "" : text))
    .join("\n")
    .replace(comments, "")
    .replace(/^ {0,3}> ?\[!.*|!\[\[[^[\]\n]*\]\]/gm, "");
  return replaceVaultLinks(prose, (_target, label) => label)
    .replace(/!?\[([^[\]\n]*)\]\([^()\s]*\)/g, "$1")
    .replace(/^[ \t>]*(?:[-*+]|\d+[.)]) +/gm, "\n")
    .replace(/^[ \t>]+/gm, "")
    .replace(
      /\\([!-/:-@[-`{-~])|`{1,8}([^`\n]+)`{1,8}|\*\*|~~|\*(\S[^*\n]*)\*|\b__?([^_\n]+)__?\b/g,
      "$1$2$3$4",
    )
    .split(/\n\s*\n/)
    .map((paragraph) => oneLine(paragraph.replaceAll(joiner, "")))
    .filter(Boolean);
}
