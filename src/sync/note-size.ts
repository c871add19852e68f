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
  const fits =
    text.length * 3 <= maxNoteBytes || new TextEncoder().encode(text).length <= maxNoteBytes;
  if (fits) return text;
  throw new Error(
    `It would pass the limit of ${maxNoteBytes / 1e6} MB, so it was not written. Shorten what goes into it: for a task, its description or comments in the tracker.`,
  );
}
