import { questionWords } from "../labels";
import { headingText, type AuditLine } from "./scan";

/** The part of a file that a line stands in, by the headings above it. */
export interface Part {
  /** Which of the lines is its heading. -1 above the first. */
  at: number;
  /** Why nothing in it is a question, unless it has a question's id. */
  aside?: string;
  /** A person has said that it holds no questions. */
  isRuledOut: boolean;
  /** Which heading says that it holds questions. */
  promised?: "section" | "title";
  /** Its heading calls what it holds settled. */
  isSettled: boolean;
}

/** The lines of a file, and the part that each stands in. */
export interface Layout {
  lines: readonly AuditLine[];
  parts: readonly Part[];
}

const aside =
  /^[\W\d]*(?:como responder|(?:table of )?contents|index|legend|summary|next steps|instructions|template|references|change ?log|import notes)\W*$|^[\W\d]*(?:suggested (?:answer|priority)|how to (?:answer|use|read)|summary (?:of|table))\b/i;
const asking = new RegExp(
  `${questionWords.join("|")}|questões|dúvidas|domande|vragen|pytania|q ?& ?a|\\bfaq\\b|clarif|unresolved|undecided|still open|to (?:decide|confirm)|open (?:issue|point|item|decision)|decisions? (?:\\w+ ){0,2}(?:needed|required|pending)|(?:pending|remaining|outstanding) decision|待.{0,2}确认`,
  "i",
);
const other =
  /assum|\bnotes?\b|context|background|overview|sources|confirmed|purpose|goals?\b|\bactions?\b|^(?!.*(?:high|medium|low)).*priorit|risks?\b/i;

/** Words such as "Resolved" or a tick, unless they are denied. */
export function saysSettled(words: string): boolean {
  const settled =
    /\b(?:resolved|answered|decided|settled|closed|resolvid[ao]s?|respondidas?|resueltas?)\b|✅|✔|已解决|解決済/i;
  return settled.test(words) && !/\b(?:not|be|until|once|when|if|open|não)\b/i.test(words);
}

/** A heading such as "Background", which may be numbered along with the questions. */
export function isOtherHeading(line: AuditLine): boolean {
  return line.level > 0 && line.text.length < 50 && other.test(line.text);
}

export function isAsideHeading(line: AuditLine): boolean {
  return aside.test(headingText(line));
}

/** One for each line. */
export function partsOf(lines: readonly AuditLine[]): Part[] {
  const above: (Part & { level: number })[] = [];
  let part: Part = { at: -1, isRuledOut: false, isSettled: false };
  return lines.map((line, at) => {
    const { level } = line;
    if (!level) return part;
    while ((above.at(-1)?.level ?? 0) >= level) above.pop();
    const [outer, title] = [above.at(-1), headingText(line).slice(0, 200)];
    const own = level === 1 && part.at < 0 ? "title" : "section";
    const inherited = level > 1 && other.test(title) ? undefined : outer?.promised;
    part = {
      at,
      aside: aside.test(title) ? `It stands under "${title}".` : undefined,
      isRuledOut: line.said === "other" || outer?.isRuledOut === true,
      promised: asking.test(title) ? own : inherited,
      isSettled: (level > 1 && saysSettled(title)) || outer?.isSettled === true,
    };
    above.push({ ...part, level });
    return part;
  });
}
