import type { Span } from "../../markdown/edits";
import { linesOf } from "../../markdown/lines";
import type { Review, SetAside, Unread } from "../review";
import { bareWords, leadLength, lineAt } from "./outline";

/** What was set aside or left unread, by line. The first reason for a line stands, unless a later one could block. */
export class LineAccount {
  private readonly aside = new Map<number, SetAside>();
  private readonly unread = new Map<number, Unread>();
  /** Of all that those items take up. */
  readonly spans: Span[] = [];
  private readonly starts: number[];

  constructor(private readonly text: string) {
    this.starts = linesOf(text).map(({ from }) => from);
  }

  setAside(item: Span & { head?: Span }, reason: string, words?: string): void {
    this.aside.set(item.from, this.entry(item, reason, words));
  }

  leaveUnread(item: Span & { head?: Span }, reason: string, couldBlock: boolean): void {
    const earlier = this.unread.get(item.from);
    if (!earlier || (couldBlock && !earlier.couldBlock))
      this.unread.set(item.from, { ...this.entry(item, reason), couldBlock });
  }

  inOrder(): Pick<Review, "setAside" | "unread"> {
    const sorted = <T extends Span>(items: Map<number, T>): T[] =>
      [...items.values()].sort((a, b) => a.from - b.from);
    return { setAside: sorted(this.aside), unread: sorted(this.unread) };
  }

  private entry(
    { head, ...whole }: Span & { head?: Span },
    reason: string,
    words?: string,
  ): SetAside {
    const line = lineAt(this.starts, whole.from);
    const { from, to } = head ?? whole;
    this.spans.push({ from, to: whole.to });
    const said = this.text.slice(from, Math.min(to, from + leadLength)).replace(/\n[^]*/, "");
    return {
      from,
      to: Math.min(to, (this.starts[line] ?? Infinity) - 1),
      line,
      text: bareWords(words ?? said.replace(/^[\s#>|*+-]+/, "")),
      reason,
    };
  }
}
