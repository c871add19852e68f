// Hashes of what `wordsOf` gives. They are much of a sync's work, so text whose letters are all
// ASCII is hashed as bytes, without its words ever being spelled out.
import { hashOf, RunningHash } from "../values/hash";
import { hasWords, withoutTargetsOrNumbers, wordsOf } from "./words";

export interface WordHashes {
  whole: string;
  /** For each line that has words. */
  lines: string[];
}

/** The hash of `lead`, as it is, followed by the words. */
export function wordsHashOf(markdown: string, lead = ""): string {
  const hash = new RunningHash().add(lead);
  const length = takeLetters(markdown, lettersOnly);
  return (length < 0 ? hash.add(wordsOf(markdown)) : hash.addUnits(bytes, 0, length)).result();
}

export function wordHashesOf(markdown: string): WordHashes {
  const length = takeLetters(`${markdown}\n`, lettersAndFeeds);
  if (length < 0) {
    const lines = markdown.split("\n").map(wordsOf).filter(Boolean).map(hashOf);
    return { whole: hashOf(wordsOf(markdown)), lines };
  }
  const [whole, lines]: [RunningHash, string[]] = [new RunningHash(), []];
  for (let from = 0, to = 0; from < length; from = ++to) {
    while (bytes[to] !== feed) to++;
    if (to === from) continue;
    whole.addUnits(bytes, from, to);
    lines.push(new RunningHash().addUnits(bytes, from, to).result());
  }
  return { whole: whole.result(), lines };
}

const feed = 10;
/** The top bit marks a character that is left out. */
const dropped = 0x80;
const tableOf = (kept: RegExp): Uint8Array =>
  Uint8Array.from({ length: 0x80 }, (_value, unit) => {
    const lower = String.fromCharCode(unit).toLowerCase();
    return kept.test(lower) ? lower.charCodeAt(0) : dropped;
  });
const [lettersOnly, lettersAndFeeds] = [tableOf(/[a-z\d\0]/), tableOf(/[a-z\d\0\n]/)];
const bytes = new Uint8Array(16_384);

/** Puts what the table keeps into `bytes`, and gives how many. Gives -1 for any other text. */
function takeLetters(markdown: string, table: Uint8Array): number {
  const text = withoutTargetsOrNumbers(markdown);
  if (text.length > bytes.length) return -1;
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit < 0x80) {
      // With no branch to guess at the end of each word, this is twice as fast.
      const letter = table[unit] ?? dropped;
      bytes[length] = letter;
      length += 1 - (letter >> 7);
    } else if (!isPunctuation(unit)) return -1;
  }
  return length;
}

const punctuation = new Map<number, boolean>();

function isPunctuation(unit: number): boolean {
  if (!punctuation.has(unit)) {
    const isHalfOfPair = unit >= 0xd800 && unit <= 0xdfff;
    punctuation.set(unit, !isHalfOfPair && !hasWords(String.fromCharCode(unit)));
  }
  return punctuation.get(unit) === true;
}
