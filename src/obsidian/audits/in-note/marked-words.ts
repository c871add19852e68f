import type { Span } from "../../../markdown/edits";

const markClass = "annals-audit-mark";

/**
 * Wraps the rendered words that a span of the source begins with. `origin` is where the element's
 * own source starts, which tells one occurrence of the words from the next.
 */
export function markWords(
  el: HTMLElement,
  text: string,
  origin: number,
  span: Span,
): HTMLElement | undefined {
  const from = Math.max(origin, span.from);
  const run = /[\p{L}\p{N}.@](?:\\[_[\]]|\B_\B|[^\n\r*_`~[\]<\\|])*/u.exec(
    text.slice(from, span.to),
  );
  if (!run) return undefined;
  const written = run[0].trimEnd();
  const words = written.replaceAll("\\", "");
  let earlier = text.slice(origin, from + run.index).split(written).length - 1;
  let last: { node: Text; at: number } | undefined;
  const walker = el.doc.createTreeWalker(el, NodeFilter.SHOW_TEXT);
  while (earlier >= 0 && walker.nextNode()) {
    const node = walker.currentNode as Text;
    let at = node.data.indexOf(words);
    for (; at >= 0 && earlier >= 0; at = node.data.indexOf(words, at + words.length)) {
      last = { node, at };
      earlier--;
    }
  }
  if (!last || last.node.parentElement?.closest("a")) return undefined;
  const range = el.doc.createRange();
  range.setStart(last.node, last.at);
  range.setEnd(last.node, last.at + words.length);
  const mark = createSpan(markClass);
  range.surroundContents(mark);
  return mark;
}

export function unmarkWords(el: HTMLElement): void {
  for (const mark of el.findAll(`.${markClass}`)) mark.replaceWith(...Array.from(mark.childNodes));
  el.normalize();
}
