import type { Span } from "../markdown/edits";
import { hasWords } from "../markdown/words";
import { withoutComments } from "./labels";

/** In the order of their keys, 1 to 5. */
export const verdicts = [
  "bug",
  "approved improvement",
  "deferred",
  "intended behavior",
  "out-of-scope",
] as const;

export type Verdict = (typeof verdicts)[number];

/** The span is that of the words, inside their marks. */
export interface VerdictTag extends Span {
  verdict: Verdict;
  open: string;
  close: string;
}

const spellings: Record<Verdict, string> = {
  bug: "bug confirmed|confirmed bug|bug",
  "approved improvement": "approved[ _-]improvement|approved|improvement|melhoria",
  deferred: "deferred|later|adiado",
  "intended behavior": "intended[ _-]behaviou?r|intended|intentional|intencional|verified",
  "out-of-scope": "out[ _–‑-]of[ _–‑-]scope|won['’]?t[ _-]?fix",
};
const anySpelling = Object.values(spellings).join("|").replaceAll(" ", "\\s");
const exactly = verdicts.map(
  (verdict) => [verdict, new RegExp(`^(?:${spellings[verdict]})$`, "i")] as const,
);

/** The verdict that these words, and no more, spell. */
export function verdictNamed(words: string): Verdict | undefined {
  const spaced = words.trim().replace(/\s+/g, " ");
  return exactly.find(([, pattern]) => pattern.test(spaced))?.[0];
}

const tag = `([*_\`[(\\\\]{0,6})(${anySpelling})(?![\\p{L}\\p{N}])([.:]?[*_\`\\])\\\\]{1,6})?`;
const opening = new RegExp(`^((?:[\\s>\\p{Extended_Pictographic}\\uFE0F]|[-*+] )*)${tag}`, "iu");
const closing = new RegExp(`(^|\\s)${tag}\\s*$`, "iu");
const separator = /^[ \t\u00A0]*(?:[—–:.,;!]|-+(?=\s))*\s*/;
const endsClause = /^[ \t\u00A0]*(?:$|[\r\n—–:,;!(]|\.(?!\w)|-+\s|--|\*\*|<!--|%%)/;

export interface OpeningVerdict {
  tag: VerdictTag;
  /** What follows the verdict and its separator. */
  rest: string;
}

/** A verdict at the start of an answer that begins at `offset`. */
export function openingVerdict(value: string, offset = 0): OpeningVerdict | undefined {
  const [found, lead = "", open = "", words = "", close = ""] = opening.exec(value) ?? [];
  const verdict = found && verdictNamed(words);
  if (!verdict) return undefined;
  const after = value.slice(found.length);
  if (after.startsWith("?") || !((open && close) || standsAlone(words, after))) return undefined;

  const rest = after.replace(separator, "");
  // "Verified" may only mean "inspected".
  const isVague = /^(?:verified|later)$/i.test(words);
  const second =
    isVague &&
    /^v/i.test(words) &&
    !/^\W*verified/i.test(rest) &&
    openingVerdict(rest, offset + value.length - rest.length);
  if (second) return second;
  if (isVague && isInDoubt(verdict, Boolean(open && close), after, rest)) return undefined;
  const from = offset + lead.length + open.length;
  return { tag: { verdict, from, to: from + words.length, open, close }, rest };
}

/**
 * "Verified" and "later" are everyday words. Bare, they count alone, or before words that agree.
 * As a tag they count unless the words say otherwise.
 */
function isInDoubt(verdict: Verdict, isTag: boolean, after: string, rest: string): boolean {
  const suggested = suggestVerdict(rest.slice(0, 300))?.verdict;
  if (isTag)
    return (
      verdict === "intended behavior" &&
      /^(?:this|it|that) is (?:an? |indeed )?(?:\w+ )?(?:bug|defect)\b/i.test(rest) &&
      suggested === "bug"
    );
  if (!hasWords(withoutComments(rest)) || suggested === verdict) return false;
  return verdict === "intended behavior" || after.startsWith(",") || suggested !== undefined;
}

/** "Later releases will…" and "Deferred loading is…" open with no verdict. */
function standsAlone(words: string, after: string): boolean {
  if (endsClause.test(after)) return true;
  if (!/^\s/.test(after)) return false;
  if (words === words.toUpperCase() || /[\s_-]|fix/.test(words)) return true;
  return /^deferred$/i.test(words) && /^\s(?:until|to|for|because|pending)\b/i.test(after);
}

/** Whether a bare verdict would still be read as one before this text. */
export function endsVerdict(after: string): boolean {
  return endsClause.test(after);
}

/** A verdict at the end of a title that begins at `offset`, and the title without it. */
export function closingVerdict(title: string, offset: number): OpeningVerdict | undefined {
  const start = Math.max(0, title.length - 48);
  const match = closing.exec(title.slice(start));
  const [, space = "", open = "", words = "", close = ""] = match ?? [];
  const verdict = match && verdictNamed(words);
  if (!verdict) return undefined;
  const before = title.slice(0, start + match.index);
  if (!before.trim() || (!(open && close) && !/(?:[?—–]|\s-+)$/.test(before))) return undefined;
  const from = offset + before.length + space.length + open.length;
  const rest = before.replace(/\s[—–-]{1,2}$/, "").trimEnd();
  return { tag: { verdict, from, to: from + words.length, open, close }, rest };
}

const hints: [Verdict, RegExp][] = [
  ["bug", /\b(?:not intended|not intentional|unintentional|não é intencional)\b/i],
  ["intended behavior", /\b(?:not a bug|no defect|by design|on purpose|as (?:it )?is)\b/i],
  ["out-of-scope", /\b(?:out of scope|not relevant|not needed|won['’]t|fora do escopo)\b/i],
  ["deferred", /\b(?:later|not now|not yet|defer\w*|postpone\w*|future|depois|futuro)\b/i],
  ["bug", /\b(?:bug|broken|mistake|oversight|defect|fix(?:ed)?|corri[gj]\w+)\b/i],
  ["intended behavior", /\b(?:intended|intentional(?:ly)?|deliberate(?:ly)?|intencional)\b/i],
  ["approved improvement", /^(?:yes|sim|ok|sure|agreed?|good idea)\b|\bshould\b(?! not|n['’]t)/i],
];

/** A guess from the wording, to offer and never to record unasked. */
export function suggestVerdict(words: string): { verdict: Verdict; because: string } | undefined {
  for (const [verdict, pattern] of hints) {
    const match = pattern.exec(words);
    const before = words.slice(0, match?.index).slice(-16);
    if (match && !/(?:\b(?:no|not|não)|n['’]t) (?:\w+ )?$/i.test(before)) {
      return { verdict, because: match[0] };
    }
  }
  return undefined;
}
