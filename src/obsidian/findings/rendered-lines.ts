import type { Span } from "../../markdown/edits";
import { linesOf } from "../../markdown/lines";

const blocks = "p, ul, ol, blockquote, pre, table";

/** The nodes of each line of a paragraph or list item, with the break that ends it. */
export function runsIn(container: Element): Node[][] {
  const runs: Node[][] = [[]];
  for (let node: Node | null = container.firstChild; node; node = node.nextSibling) {
    // With strict line breaks, lines are apart only in the text.
    const end = node.instanceOf(Text) ? node.data.indexOf("\n") + 1 : 0;
    if (node.instanceOf(Text) && end > 0 && end < node.length) node.splitText(end);
    const isBlock = node.instanceOf(HTMLElement) && node.matches(blocks);
    if (!isBlock) runs.at(-1)?.push(node);
    if (isBlock || end > 0 || node.nodeName === "BR") runs.push([]);
  }
  return runs.filter((run) => textOf(run));
}

export function textOf(run: Node[]): string {
  const words = (node: Node): string =>
    node.nodeName === "CODE" ? `\`${node.textContent ?? ""}\`` : (node.textContent ?? "");
  return run.map(words).join("").trim();
}

/** A rendered list's items or a paragraph's lines, with their places in the note. None, where they do not match up. */
export function partsOf(
  section: HTMLElement,
  text: string,
  { from, to }: Span,
): { at: number; nodes: Node[] }[] {
  const lines = linesOf(text.slice(from, to)).filter((line) => line.text.trim());
  const block = section.querySelector(":scope > :is(ul, ol, p)");
  if (!block) return [];
  const isList = block.nodeName !== "P";
  const starts = lines.filter((line) => !isList || /^ ?(?:[-*+]|\d+[.)])\s/.test(line.text));
  const parts = isList ? block.findAll(":scope > li").map((item) => [item]) : runsIn(block);
  if (starts.length !== parts.length) return [];
  return starts.map((line, index) => ({ at: from + line.from, nodes: parts[index] ?? [] }));
}
