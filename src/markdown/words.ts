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
  const marked = replaceVaultLinks(markdown, (_target, label) => `\0${label}`);
  const text = /\d[.)]/.test(marked) ? marked.replace(listNumbers, "") : marked;
  return (
    plainWordsOf(text) ?? text.normalize("NFC").replace(notWords, "").toUpperCase().toLowerCase()
  );
}

const commonPunctuation = "·—–→…‘’“”\u2060";
const letters = new Uint8Array(16_384);
const ascii = new TextDecoder();

/** The same, several times faster, for text whose letters are all ASCII. Undefined for other text. */
function plainWordsOf(text: string): string | undefined {
  if (text.length > letters.length) return undefined;
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    const lower = unit | 0x20;
    if (lower >= 0x61 && lower <= 0x7a) letters[length++] = lower;
    else if ((unit >= 0x30 && unit <= 0x39) || unit === 0) letters[length++] = unit;
    else if (unit > 0x7f && !commonPunctuation.includes(text.charAt(at))) return undefined;
  }
  return length === 0 ? "" : ascii.decode(letters.subarray(0, length));
}
