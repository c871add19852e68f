import { replaceVaultLinks } from "./links";

const listNumbers = /^(?:[ \t>*+-]+|\d{1,9}[.)](?=\s|$))+/gm;
const notWords =
  /[^\p{L}\p{M}\p{N}\p{Extended_Pictographic}\p{Regional_Indicator}\u{1F3FB}-\u{1F3FF}\0]+/gu;

/**
 * The letters, digits and emoji of some Markdown, without case, link targets or list numbers:
 * what stays the same when a formatter runs or Obsidian rewrites links. Each link into the vault
 * leaves a mark, so that making a link counts as writing. Notes store hashes of this text, so
 * it is part of the note format.
 */
export function wordsOf(markdown: string): string {
  return withoutTargetsOrNumbers(markdown)
    .normalize("NFC")
    .replace(notWords, "")
    .toUpperCase()
    .toLowerCase();
}

export function hasWords(markdown: string): boolean {
  return /[a-z]/i.test(markdown) || wordsOf(markdown) !== "";
}

export function withoutTargetsOrNumbers(markdown: string): string {
  const marked = replaceVaultLinks(markdown, (_target, label) => `\0${label}`);
  return /\d[.)]/.test(marked) ? marked.replace(listNumbers, "") : marked;
}
