import { oneLine } from "./escape";

const graphemes = new Intl.Segmenter("en", { granularity: "grapheme" });
const encoder = new TextEncoder();

/** Forbidden on Windows, or in an Obsidian link, or able to act inside one. */
const unsafe =
  /[\\/:*?"<>|#^[\]%`$\p{Cc}\p{Cs}\u200B\u200E\u200F\u202A-\u202E\u2060-\u2069\uFEFF]/gu;
const reservedOnWindows = /^(?:con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³])(?= *\.|$)/i;

/**
 * Text as one part of a path that is valid and visible on every system, cut between graphemes
 * to at most `maxBytes` of UTF-8. Empty when nothing usable is left.
 */
export function portableName(text: string, maxBytes: number): string {
  // Normalizing comes first, as it makes a backtick of U+1FEF.
  const clean = oneLine(text)
    .normalize("NFC")
    .replace(/["`]/g, "")
    .normalize("NFC")
    .replace(unsafe, " ")
    .replace(/\s+/g, " ")
    .replace(/^[. ]+/, "");
  const name = withinBytes(clean, maxBytes).replace(/[. ]+$/, "");
  return name.replace(reservedOnWindows, "$&_");
}

function withinBytes(text: string, maxBytes: number): string {
  if (encoder.encode(text).length <= maxBytes) return text;
  let bytes = 0;
  for (const { segment, index } of graphemes.segment(text.slice(0, maxBytes + 16))) {
    bytes += encoder.encode(segment).length;
    if (bytes <= maxBytes) continue;
    const space = text.lastIndexOf(" ", index);
    return text.slice(0, space > index * 0.75 ? space : index);
  }
  return text;
}

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
