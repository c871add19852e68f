import { FenceTracker } from "../../markdown/fences";
import type { Pull } from "./wire";

const keyword =
  /(?:^|[^\p{L}\d/-])(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?[ \t]+(?:([\w-]+\/[\w.-]+)?#|https?:\/\/([^\s/]+\/[\w-]+\/[\w.-]+)\/issues\/)(\d+)(?![\p{L}\d])/giu;
const quote = /^\s*(?:(?:[-*+]|\d+[.)])\s+)?>/;
const indented = /^(?: {4}|\t)(?!\s*(?:[-*+]|\d+[.)])\s)/;
/** Whatever is left open hides the rest. Bots quote whole changelogs in `blockquote`. */
const hidden =
  /<!--[^]*?(?:-->|$)|<(code|pre)\b[^]*?(?:<\/\1>|$)|<blockquote\b(?:[^]*<\/blockquote>|[^]*)|(`+)(?!`)[^]*?(?:[^`]\2(?!`)|\n\n|$)/gi;

/** The issues of its own repository that a pull request's description says it closes, in order. */
export function numbersClosedBy({ body = "", html_url: url }: Pull): number[] {
  const home = url.replace(/^https?:\/\/|\/pull\/\d+$/g, "").toLowerCase();
  return [...ownWords(body).matchAll(keyword)]
    .filter(([, name, page]) =>
      page ? page.toLowerCase() === home : !name || home.endsWith(`/${name.toLowerCase()}`),
    )
    .map(([, , , number]) => Number(number));
}

/** Without code, quotes and comments. A mark stands in their place, so that no words join up. */
function ownWords(markdown: string): string {
  const fences = new FenceTracker();
  let isQuoted = false;
  const lines = markdown.split(/\r?\n/).map((line) => {
    const isCode = fences.next(line) !== "prose" || indented.test(line);
    // A quote runs on to the end of its paragraph.
    isQuoted = line.trim() !== "" && (isQuoted || (!isCode && quote.test(line)));
    return isCode || isQuoted ? "" : line;
  });
  return lines.join("\n").replace(hidden, "…");
}
