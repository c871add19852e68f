import type { Span } from "../../markdown/edits";
import { decodeAddress } from "../../markdown/links";
import type { Citation, Place } from "../review";

const token =
  /(`{3,12})([^\n`]{0,600})\n[^]*?(?:\1|$)|`{3,}|`` ([^\n]{1,600}?) ``|`([^`\n]+)`|\[[^[\]\n]{0,300}\]\(([^\s()]{1,600})\)|https?:\/\/\S+|((?:file:\/\/\/?)?(?:[A-Za-z]:(?=[\\/]))?[\p{L}\p{N}.@~/\\][\p{L}\p{N}_.@~+%/\\-]{0,5000})/gu;
const range = /L?(\d{1,9})(?::\d+)?(?:[-–]L?(\d{1,9}))?(?!\w)/.source;
const attachedLines = new RegExp(`(?::~?|#(?=L))${range}$`);
/** As in `gate.js:open` and `gate.py::Gate.open()`. */
const attachedSymbol = /(\.\w{1,8})(?:::?|#)[A-Za-z_$][\w$.:]*(?:\(\))?$/;
const followingLines = new RegExp(
  String.raw`^(?::~?|#(?=L)|(?:,| [—–-])? \(?(?:at |around |near |~)?(?:[Ll]ines?:? ~?|(?=L\d)))${range}`,
);
/** As in "line 7 of `a.ts`". */
const precedingLines = new RegExp(String.raw`\b[Ll]ines? ~?${range} (?:of|in) $`);
const bareRange = /^ ~?(\d{1,9})(?:[-–](\d{1,9})(?!\w)|(?=[),;]))/;
const connector = /^[*_)]*[\s:,—–→>(-]*(?:(?:reads|says|has|contains|shows|states)[\s:]+)?/;
const quoted =
  /^(?:(`{3,12}|~{3,12})[^\n`]*\n([^]*?)\1|`` ([^\n]+?) ``|`([^`]+)`|["“„]([^"“”]+)["”“])/;
const maxQuote = 4000;

/**
 * The places that some Markdown cites. With `bareFiles`, a file's name without a line counts too:
 * in running text, `row.id` would look like one.
 */
export function citationsIn(text: string, span: Span, bareFiles: boolean): Citation[] {
  const source = text.slice(span.from, span.to);
  const citations: Citation[] = [];
  let taken = 0;
  for (const match of source.matchAll(token)) {
    if (match.index < taken) continue;
    const [found, fence, info = "", wideCode, code = wideCode, target, word] = match;
    const from = span.from + match.index;
    const block = fence && /^(\d{1,9}):(\d{1,9}):(\S+)/.exec(info);
    if (block) {
      const place = placeOf(block[3] ?? "", block);
      citations.push({ ...place, quote: quoteAt(found)?.quote, from, to: from + found.length });
    }
    const name = code ?? (target && decodeAddress(target)) ?? word?.replace(/\.$/, "");
    if (!name || name.length > 600 || !/[./\\]|file|LICENSE|CODEOWNERS/.test(name)) continue;
    let end = match.index + (word ? name.length : found.length);
    const attached = attachedLines.exec(name);

    const after = source.slice(end, end + 40);
    const following = attached ? null : (followingLines.exec(after) ?? bareRange.exec(after));
    const place = placeOf(
      name.slice(0, attached?.index).replace(attachedSymbol, "$1"),
      attached ??
        following ??
        precedingLines.exec(source.slice(Math.max(taken, match.index - 40), match.index)),
    );
    const loose = following !== null && bareRange.test(after);
    if (!isPath(place, bareFiles, attached !== null) || (loose && !code)) continue;
    // In a sentence, "Node.js" is a product.
    if (word && place.line === undefined && /^[A-Z]\w*\.js$/.test(name)) continue;
    end += following?.[0].length ?? 0;
    const quotation =
      place.line === undefined ? undefined : quoteAt(source.slice(end, end + maxQuote));
    taken = end + (quotation?.length ?? 0);
    citations.push({
      ...place,
      quote: quotation?.quote,
      isLoose: quotation?.isLoose,
      from,
      to: span.from + end,
    });
  }
  return citations;
}

/** The code span, block or quotation with which a text opens, unless that is another citation. */
export function quoteAt(
  text: string,
): { quote: string; length: number; isLoose?: true } | undefined {
  const lead = connector.exec(text)?.[0] ?? "";
  const match = quoted.exec(text.slice(lead.length, maxQuote));
  const quote = match
    ?.slice(2)
    .find(Boolean)
    ?.replace(/[\u2060\r]/g, "")
    .trim();
  if (!match || !quote || /^\$ /.test(quote)) return undefined;
  const length = lead.length + match[0].length;
  const hasLines =
    attachedLines.test(quote) ||
    (quote.includes(".") && followingLines.test(text.slice(length, length + 40)));
  if (hasLines && !/\s/.test(quote)) return undefined;
  // Only a colon or a verb announces a quote, and one that a sentence runs on from is its subject.
  const isAnnounced = /^[*_)]*\s*$|:|\p{L}/u.test(lead) && !lead.includes("(");
  const namesFile = /^[\w.-]+(?:\/[\w.-]+)+\.\w{1,8}$/.test(quote.slice(0, 300));
  const runsOn = /^ +[\p{L}`]|^['’]s/u.test(text.slice(length, length + 4));
  return { quote, length, isLoose: !isAnnounced || runsOn || namesFile || undefined };
}

function placeOf(path: string, lines: RegExpExecArray | null): Place {
  const [, line, endLine] = lines ?? [];
  return {
    path: (path.startsWith("file:") ? decodeAddress(path) : path).replace(/\\(?=_)|\u2060/g, ""),
    line: line ? Number(line) : undefined,
    endLine: endLine ? Number(endLine) : undefined,
  };
}

function isPath({ path, line }: Place, bareFiles: boolean, exact: boolean): boolean {
  if (/^(?!file:)[a-z][a-z+]+:|[*<>{}|"=;]|\(\)| \/ |^[\w.-]+\.(?:com|org|net|io)$/i.test(path))
    return false;
  const named =
    /\.[A-Za-z][\w-]{0,15}$|(?:^|\/)(?:[A-Z][a-z]+file|justfile|LICENSE|CODEOWNERS)$/.test(path);
  const nested = /[/\\]/.test(path);
  if (line === undefined) return named && bareFiles && (nested || !/\s/.test(path));
  return named ? exact || nested || !/\s/.test(path) : nested && /\p{L}/u.test(path);
}
