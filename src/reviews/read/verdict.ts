import type { Span } from "../../markdown/edits";
import type { StatedVerdict } from "../review";
import { bareWords, hasContent, leadLength, type Part } from "./outline";
import { asked, verdictAt, verdictWithin } from "./verdict-words";

const before = String.raw`(?:(?:final|overall|review(?:er)?|code|summary|gate|plan|merge|approval|audit|qa|pr|release|my|updated|recommended|current|deployment|go/no-go|master|acceptance) ){0,3}`;
/** These name other things too, so they count only in a review's opening and closing parts. */
const loose =
  "status|decision|result|outcome|recommendation|assessment|conclusion|approval|readiness|overall|bottom line|disposition|sign-?off";
const remark = String.raw`(?: ?\([^()]{1,40}\))?`;
const label = new RegExp(
  String.raw`^[^\p{L}]*${before}(?:(verdict|gate)|${loose}|((?:\p{L}[\w-]{0,30} ){1,3}(?:verdict|gate)|(?:(?:task|code) )?quality|go-live status|grade))${remark}[*_]*\s*[:：—–|-]`,
  "iu",
);
const section = new RegExp(
  String.raw`^(?:\d+[.)] )?(?:.{1,24} (?:and|&|/) |\S+ (?=verdict))?${before}(?:(verdict)s?|${loose})${remark}(?: (?:and|&|/) .*|:)?$`,
  "i",
);
const shouted =
  /^[^\p{L}\d|-]*(?:PASS|FAIL|APPROVED?|REJECTED|LGTM|REQUEST.CHANGES|CHANGES.REQUESTED)\b/u;
const frames = new RegExp(
  String.raw`summary|overview|disposition|verdict|overall|conclusion|decision|recommendation|sign-?off|approval|readiness|^\W*(?:\d+\W+)?${before}(?:assessment|gate|results?|status|outcome)\b|review(?: \(.*)?$|review \w+$`,
  "i",
);
const concluding =
  /verdict|conclusion|summary|assessment|overview|disposition|recommendation$|result/i;
/** What these pass is no verdict on the whole. */
const subCheck = /\b(?:tests?|lint\w*|build|security|performance|quality)\b/i;

/**
 * A Verdict section outranks a labelled line, which outranks a sentence, and a later round outranks
 * an earlier one. That of an aspect, such as "Spec verdict", counts where the whole has none, and a finding's never.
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
    const isConclusion = depth === 0 && concluding.test(title);
    const consider = (rank: number, line: Span, titled: RegExpExecArray | null): void => {
      const words = text.slice(line.from, Math.min(line.to, line.from + leadLength));
      // A verdict may share its line with other fields.
      const skipped = Math.max(0, words.search(/[ |·] \*\*Verdict\W/));
      const opening = words.slice(skipped, skipped + 80);
      const labelled = label.exec(opening);
      const [lead = "", plain = titled?.[1], aspect] = labelled ?? [];
      if (/^\W*(?:initial|previous|prior|original) /i.test(titled ? title : opening)) return;
      const rest = { from: line.from + skipped + lead.length, to: line.to };
      const isNamed = labelled ?? titled ?? (shouted.test(opening) || asked.test(opening));
      const counts = plain !== undefined || isFrame || /verdict|gate/i.test(aspect ?? "");
      const said = isNamed && counts ? verdictAt(text, rest.from, rest.to) : undefined;
      const concludes = plain !== undefined || (isFrame && (isConclusion || (labelled && !aspect)));
      const verdict =
        said ??
        (concludes && !/^\s*[-|]/.test(opening)
          ? verdictWithin(text, rest, plain !== undefined || labelled !== null)
          : undefined);
      if (!verdict) return;
      // Of the verdicts on several aspects, one that fails decides.
      const aspectRank = verdict.value === "FAIL" ? 8 : 9;
      found.push({
        rank: plain ? rank : aspect ? aspectRank : rank + (said ? 4 : 10),
        round,
        verdict,
      });
    };
    consider(above ? 0 : depth, part.head, above);
    const lines = part.lines.filter(
      (line) => hasContent(line) && !/^```|^\W{0,4}\[ \]/.test(line.text),
    );
    const titled = section.exec(title);
    above = lines.length === 0 ? titled : null;
    let labelAbove: RegExpExecArray | null = null;
    for (const line of lines) {
      while ((findings[next]?.to ?? Infinity) <= line.from) next++;
      const opens: RegExpExecArray | null =
        line === lines[0] ||
        (titled?.[1] && line === lines[1]) ||
        (titled && /^\W*\*\*[^*:]{2,40}\*\*\W*$/.test(line.text))
          ? (titled ?? labelAbove)
          : labelAbove;
      labelAbove =
        line.text.length < 40 && /:\W{0,4}$/.test(line.text)
          ? section.exec(bareWords(line.text))
          : null;
      if ((findings[next]?.from ?? Infinity) >= line.from && (opens ?? line.kind === "prose"))
        consider(depth + (opens ? 0 : 1), { from: line.from, to: line.next }, opens);
    }
  });
  const [best] = found.sort(
    (a, b) => Number(a.rank > 7) - Number(b.rank > 7) || b.round - a.round || a.rank - b.rank,
  );
  return best && { ...best.verdict, isPlain: found.some(({ rank }) => rank < 4) };
}
