import { AuditError } from "../audit";

export const maxHtmlElements = 50_000;
export const maxHtmlDepth = 200;

const tags =
  /<!--[^]*?(?:-->|$)|<(script|style)\b[^]*?(?:<\/\1|$)|<(\/?)([a-z][a-z\d-]*)(?:[\s/][^<>]*)?/gi;
/** These hold nothing, or end where the next of their kind begins. */
const needsNoEnd =
  /^(?:area|base|br|col|colgroup|dd|dt|embed|hr|img|input|li|link|meta|option|p|param|source|t[dhr]|tbody|thead|track|wbr)$/;

/** Looks at the tags alone, as building the page is what would take too long or overflow the stack. */
export function refuseIfTooIntricate(html: string): void {
  const open = new Map<string, number>();
  let [elements, depth] = [0, 0];
  for (const [found, , isEnd, written = ""] of html.matchAll(tags)) {
    if (!isEnd && ++elements > maxHtmlElements) {
      throw new AuditError(
        "It has more than the limit of 50,000 HTML elements. Split it, or export it as Markdown.",
      );
    }
    const name = written.toLowerCase();
    const before = open.get(name) ?? 0;
    if (!name || needsNoEnd.test(name) || found.endsWith("/") || (isEnd && before === 0)) continue;
    const step = isEnd ? -1 : 1;
    open.set(name, before + step);
    depth += step;
    if (depth > maxHtmlDepth) throw tooDeep();
  }
}

export function tooDeep(): AuditError {
  return new AuditError(
    `Its HTML is nested deeper than the limit of ${maxHtmlDepth} levels. Export it as Markdown.`,
  );
}
