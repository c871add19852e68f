import { applyEdits } from "../markdown/edits";
import { linesOf } from "../markdown/lines";
import { hasWords } from "../markdown/words";
import type { SideLine } from "./conflicts";
import { calloutsIn, findNarrativeSection, hasHashes, holdsConflict } from "./narrative";
import type { NarrativeRecord, NoteRecord } from "./record";

/** A line with words, and the fences and blank lines that belong to it. */
interface Passage {
  from: number;
  to: number;
  text: string;
}

/** Each try hashes the whole narrative. */
const mostPassages = 200;

/**
 * Git can repeat a narrative, or put those of two devices together, and the result would pass for
 * new writing. Where the records account for every line, one narrative stays. `other` is the second.
 */
export function withOneNarrative(
  text: string,
  side: SideLine[],
  records: NoteRecord[],
): { text: string; other: string } {
  const recordOf = (some: Passage[]): NarrativeRecord | undefined =>
    records.find(({ narrative }) => narrative?.words && hasHashes(textOf(some), narrative))
      ?.narrative;
  const all = passagesIn(text);
  const lines = new Set(
    textOf(all)
      .split("\n")
      .filter(hasWords)
      .map((line) => line.trim()),
  );
  const isMerged = side.some(({ raw, contested }) => contested && lines.has(raw.trim()));
  const asItIs = { text, other: "" };
  if (!isMerged || all.length > mostPassages || holdsConflict(textOf(all)) || recordOf(all))
    return asItIs;

  for (const passages of [all, once(all)]) {
    for (let count = passages.length; count > 0; count--) {
      const first = passages.slice(0, count);
      const record = recordOf(first);
      if (!record) continue;
      const beyond = once(passages).filter((passage) => !first.includes(passage));
      const second = beyond.length ? [passages.slice(count), beyond].find(recordOf) : [];
      if (!second) continue;
      // A person's narrative goes before a model's, and those of two people both stay.
      const isPersons = second.length > 0 && !recordOf(second)?.draft;
      if (isPersons && !record.draft) return asItIs;
      const [kept, other] = isPersons ? [second, first] : [first, second];
      const cuts = all.filter((passage) => !kept.includes(passage));
      return {
        text: applyEdits(
          text,
          cuts.map(({ from, to }) => ({ from, to, insert: "" })),
        ),
        other: textOf(other),
      };
    }
  }
  return asItIs;
}

function textOf(passages: Passage[]): string {
  return passages
    .map(({ text }) => text)
    .join("")
    .trim();
}

function once(passages: Passage[]): Passage[] {
  const texts = passages.map(({ text }) => text.trim());
  return passages.filter(({ text }, at) => texts.indexOf(text.trim()) === at);
}

function passagesIn(text: string): Passage[] {
  const section = findNarrativeSection(text, 0);
  const callouts = calloutsIn(text);
  const passages: Passage[] = [];
  let isAfterGap = false;
  for (const line of section ? linesOf(text.slice(0, section.to), section.from) : []) {
    if (callouts.some(({ from, to }) => from <= line.from && line.from < to)) continue;
    const [raw, last] = [text.slice(line.from, line.next), passages.at(-1)];
    const opens = isAfterGap ? raw.trim() : hasWords(raw);
    isAfterGap = !raw.trim();
    if (last?.to === line.from && !(opens && hasWords(last.text)))
      Object.assign(last, { to: line.next, text: last.text + raw });
    else if (!isAfterGap) passages.push({ from: line.from, to: line.next, text: raw });
  }
  return passages;
}
