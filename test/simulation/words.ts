/** Each word that a simulated person writes is unique, so that its loss shows. */
export function wordsIn(text: string): string[] {
  return text.match(/mine\d+z/gi)?.map((word) => word.toLowerCase()) ?? [];
}

/** The words that a reader can see: one that is left only in a comment of ours is lost. */
export function visibleWordsIn(text: string) {
  return wordsIn(text.replace(/^<!-- annals:.*?-->/gm, ""));
}

/** Each version of each task's description has a word of its own too. */
export function tellingsIn(text: string): string[] {
  return text.replace(/^<!-- annals:.*?-->/gm, "").match(/told\d+q/g) ?? [];
}
