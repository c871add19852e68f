/** The most that is read or written as one note: about 8,000 pages. */
export const maxNoteBytes = 16_000_000;

export function refuseOversize(bytes: number, maxBytes = maxNoteBytes): void {
  if (bytes <= maxBytes) return;
  throw new Error(
    `It is larger than the limit of ${Math.floor(maxBytes / 1e6)} MB. Move part of it to another file.`,
  );
}

/** Gives the text back. A note that we could not read again would be written anew at every sync. */
export function withinNoteSize(text: string): string {
  if (text.length * 3 > maxNoteBytes) refuseOversize(new TextEncoder().encode(text).length);
  return text;
}
