import type { Span } from "../../markdown/edits";
import type { StatedVerdict, Verdict } from "../review";
import { bareWords, hasContent, leadLength, type Part } from "./outline";

const failing =
  /fail(?:ed)?|no[ -]?go|reject(?:ed)?|changes[ _-](?:requested|required|needed)|request(?:ed|ing)?[ _-]changes|not[ _](?:approved|(?:production-)?ready)|(?:needs?|requires?)[ _-](?:changes|revisions?|work|rework|fixes)|revise|do not (?:merge|ship)|block(?:ed)?(?! ?\p{L})/u;
const passing =
  /pass[ _-]with[ _-]\w+|approved?[ _-]with[ _-]\w+|conditional(?:ly)? (?:approv(?:ed?|al)|pass|go)|lgtm|clean$|ready(?! for (?!merge|impl|prod|done|exec|rel))|pass(?:ed)?|approved?|go(?! ?\/)/;
const word = new RegExp(
  `^([^\\p{L}\\d]*)(?:(${failing.source})|(${passing.source}))(?![\\p{L}\\d]| ?[/|] ?(?:pass|fail)| or (?:pass|fail))`,
  "iu",
);
const before = String.raw`(?:(?:final|overall|review|summary|gate|plan|merge|approval|audit|qa) ){0,2}`;
/** These name other things too, so they count only in a review's opening and closing parts. */
const loose = "status|decision|result|outcome|recommendation|assessment|conclusion|approval";
const label = new RegExp(
  String.raw`^[^\p{L}|]*${before}(?:(verdict|gate)|${loose})[*_]*\s*[:：—–-]`,
  "iu",
);
const section = new RegExp(String.raw`^(?:\d+[.)] )?${before}(?:(verdict)|${loose}):?$`, "i");
const shouted = /^[> ]*\*\*(?:PASS|FAIL|APPROVED|REJECTED)\*\*/;
const frames =
  /summary|verdict|overall|conclusion|decision|recommendation|assessment|gate|result|review|sign-?off/i;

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

/** As in "Strong on design. Needs work on errors". Praise in passing is no verdict. */
function refusalWithin(text: string, from: number, to: number): StatedVerdict | undefined {
  return [...text.slice(from, Math.min(to, from + 200)).matchAll(/[.,;—–] /g)]
    .map(({ index }) => verdictAt(text, from + index + 2, to))
    .find((verdict) => verdict?.value === "FAIL" && verdict.word.includes(" "));
}

/** A Verdict section outranks a labelled line. Those of sub-checks and findings do not count. */
export function statedVerdict(
  text: string,
  parts: Part[],
  findings: Span[],
): StatedVerdict | undefined {
  const found: { rank: number; verdict: StatedVerdict }[] = [];
  let next = 0;
  parts.forEach((part, place) => {
    const isFrame = place < 2 || place === parts.length - 1 || frames.test(part.title);
    const consider = (
      rank: number,
      from: number,
      to: number,
      titled?: RegExpExecArray | null,
    ): void => {
      const labelled = label.exec(text.slice(from, Math.min(to, from + 60)));
      const naming = labelled ?? titled;
      const start = from + (labelled?.[0].length ?? 0);
      const verdict =
        (naming?.[1] ?? (isFrame && (naming ?? shouted.test(text.slice(from, from + 40)))))
          ? (verdictAt(text, start, to) ?? refusalWithin(text, start, to))
          : undefined;
      if (verdict) found.push({ rank: naming?.[1] || titled?.[1] ? rank : rank + 4, verdict });
    };
    consider(part.level > 2 ? 2 : 0, part.head.from, part.head.to);
    const lines = part.lines.filter((line) => line.kind === "prose" && hasContent(line));
    for (const line of lines) {
      while ((findings[next]?.to ?? Infinity) <= line.from) next++;
      if ((findings[next]?.from ?? Infinity) < line.from) continue;
      const titled = line === lines[0] ? section.exec(bareWords(part.title)) : undefined;
      consider((part.level > 2 ? 3 : 1) - (titled ? 1 : 0), line.from, line.next, titled);
    }
  });
  const [best] = found.sort((a, b) => a.rank - b.rank);
  return best && { ...best.verdict, isPlain: best.rank < 4 };
}
