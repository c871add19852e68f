import type { Span } from "../../markdown/edits";
import type { StatedVerdict, Verdict } from "../review";
import { bareWords, hasContent, leadLength, type Part } from "./outline";

const failing =
  /fail(?:ed)?|no[ -]?go|reject(?:ed)?|changes[ _-]requested|request[ _-]changes|not approved/;
const passing = /pass[ _-]with[ _-]\w+|approved?[ _-]with[ _-]\w+|pass(?:ed)?|approved?|go(?! ?\/)/;
const word = new RegExp(
  `^([^\\p{L}\\d]*)(?:(${failing.source})|(${passing.source}))(?![\\p{L}\\d]| ?[/|] ?(?:pass|fail)| or (?:pass|fail))`,
  "iu",
);
const label = /^[^\p{L}|]*(?:(?:final|overall|review) )?verdict[*_]*\s*[:：—–-]/iu;
const section = /^(?:\d+[.)] )?(?:(?:final|overall|review) )?verdict:?$/i;

/** The verdict with which the text at an offset opens. */
export function verdictAt(text: string, from: number, to: number): StatedVerdict | undefined {
  const match = word.exec(text.slice(from, Math.min(to, from + leadLength)));
  if (!match) return undefined;
  const [whole, lead = "", fail] = match;
  const value: Verdict = fail ? "FAIL" : "PASS";
  return {
    value,
    word: whole.slice(lead.length),
    from: from + lead.length,
    to: from + whole.length,
  };
}

/** A Verdict section outranks a labelled line. Those of sub-checks and findings do not count. */
export function statedVerdict(
  text: string,
  parts: Part[],
  findings: Span[],
): StatedVerdict | undefined {
  const found: { rank: number; verdict: StatedVerdict }[] = [];
  let next = 0;
  const consider = (rank: number, from: number, to: number, needsLabel: boolean): void => {
    const lead = label.exec(text.slice(from, Math.min(to, from + 60)))?.[0].length;
    const verdict =
      lead === undefined && needsLabel ? undefined : verdictAt(text, from + (lead ?? 0), to);
    if (verdict) found.push({ rank, verdict });
  };
  for (const part of parts) {
    consider(part.level > 2 ? 2 : 0, part.head.from, part.head.to, true);
    const lines = part.lines.filter((line) => line.kind === "prose" && hasContent(line));
    for (const line of lines) {
      while ((findings[next]?.to ?? Infinity) <= line.from) next++;
      if ((findings[next]?.from ?? Infinity) < line.from) continue;
      const opensSection = line === lines[0] && section.test(bareWords(part.title));
      const rank = part.level > 2 ? 3 : 1;
      consider(opensSection ? rank - 1 : rank, line.from, line.next, !opensSection);
    }
  }
  return found.sort((a, b) => a.rank - b.rank)[0]?.verdict;
}
