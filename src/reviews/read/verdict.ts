import type { Span } from "../../markdown/edits";
import type { StatedVerdict } from "../review";
import { bareWords, hasContent, type Part } from "./outline";
import { asked, verdictAt, verdictWithin } from "./verdict-words";

const before = String.raw`(?:(?:final|overall|review(?:er)?|code|summary|gate|plan|merge|approval|audit|qa|pr|release|my|updated|recommended) ){0,3}`;
/** These name other things too, so they count only in a review's opening and closing parts. */
const loose =
  "status|decision|result|outcome|recommendation|assessment|conclusion|approval|readiness|overall|bottom line|disposition|sign-?off";
const remark = String.raw`(?: ?\([^()]{1,40}\))?`;
const label = new RegExp(
  String.raw`^[^\p{L}]*${before}(?:(verdict|gate)|${loose})${remark}[*_]*\s*[:：—–|-]`,
  "iu",
);
const section = new RegExp(
  String.raw`^(?:\d+[.)] )?(?:.{1,24} (?:and|&|/) |\S+ (?=verdict))?${before}(?:(verdict)s?|${loose})${remark}(?: (?:and|&|/) .*|:)?$`,
  "i",
);
const shouted =
  /^[^\p{L}\d|-]*(?:PASS|FAIL|APPROVED?|REJECTED|LGTM|REQUEST.CHANGES|CHANGES.REQUESTED)\b/u;
const frames = new RegExp(
  String.raw`summary|verdict|overall|conclusion|decision|recommendation|sign-?off|approval|readiness|^\W*(?:\d+\W+)?${before}(?:assessment|gate|results?|status|outcome)\b|review(?: \(.*)?$|review \w+$`,
  "i",
);
/** What these pass is no verdict on the whole. */
const subCheck = /\b(?:tests?|lint\w*|build|security|performance|quality)\b/i;

/**
 * A Verdict section outranks a labelled line, which outranks a sentence, and a later round outranks
 * an earlier one. Those of sub-checks and findings do not count.
 */
export function statedVerdict(
  text: string,
  parts: Part[],
  findings: Span[],
): StatedVerdict | undefined {
  const found: { rank: number; round: number; verdict: StatedVerdict }[] = [];
  let [next, round] = [0, 0];
  let above: RegExpExecArray | null = null;
  parts.forEach((part, place) => {
    const title = bareWords(part.title);
    const [again, number] = /\bround (\d)|^re-?review/i.exec(title) ?? [];
    if (again && part.level < 3) round = Number(number ?? round + 1);
    const isFrame =
      (place < 2 && part.level < 2) ||
      (!subCheck.test(title) && (place < 2 || place === parts.length - 1 || frames.test(title)));
    const depth = part.level > 2 ? 2 : 0;
    const consider = (
      rank: number,
      from: number,
      to: number,
      titled: RegExpExecArray | null,
    ): void => {
      const opening = text.slice(from, Math.min(to, from + 80));
      const labelled = label.exec(opening);
      const isPlain = Boolean(labelled?.[1] ?? titled?.[1]);
      const start = from + (labelled?.[0].length ?? 0);
      const isNamed = labelled ?? titled ?? (shouted.test(opening) || asked.test(opening));
      const said = isNamed && (isPlain || isFrame) ? verdictAt(text, start, to) : undefined;
      const concludes =
        isPlain ||
        (isFrame &&
          (labelled ?? (depth === 0 && /verdict|conclusion|summary|assessment/i.test(title))));
      const verdict =
        said ??
        (concludes && !/^\s*[-|]/.test(opening)
          ? verdictWithin(text, { from: start, to }, isPlain || labelled !== null)
          : undefined);
      if (verdict) found.push({ rank: rank + (isPlain ? 0 : said ? 4 : 8), round, verdict });
    };
    consider(above ? 0 : depth, part.head.from, part.head.to, above);
    const lines = part.lines.filter(
      (line) => hasContent(line) && !/^```|^\W{0,4}\[ \]/.test(line.text),
    );
    const titled = section.exec(title);
    above = lines.length === 0 ? titled : null;
    let labelAbove: RegExpExecArray | null = null;
    for (const line of lines) {
      while ((findings[next]?.to ?? Infinity) <= line.from) next++;
      const opens: RegExpExecArray | null =
        line === lines[0] || (titled && /^\W*\*\*[^*:]{2,40}\*\*\W*$/.test(line.text))
          ? (titled ?? labelAbove)
          : labelAbove;
      labelAbove =
        line.text.length < 40 && /:\W{0,4}$/.test(line.text)
          ? section.exec(bareWords(line.text))
          : null;
      if ((findings[next]?.from ?? Infinity) >= line.from && (opens ?? line.kind === "prose"))
        consider(depth + (opens ? 0 : 1), line.from, line.next, opens);
    }
  });
  const [best] = found.sort(
    (a, b) => Number(a.rank > 7) - Number(b.rank > 7) || b.round - a.round || a.rank - b.rank,
  );
  return best && { ...best.verdict, isPlain: found.some(({ rank }) => rank < 4) };
}
