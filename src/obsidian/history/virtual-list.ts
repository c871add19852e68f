export interface RowKind<T> {
  /** In units of `--annals-row-unit`, so that rows grow with the interface's font. */
  heightOf: (row: T) => number;
  draw: (el: HTMLElement, row: T) => void;
  /** The row that is now at the top. */
  scrolled: (row: T) => void;
}

/** Rows drawn beyond each edge, so that Tab and the arrow keys always have one to go to. */
const margin = 6;

/** A list of any length, of which only the rows in sight are elements. */
export class VirtualList<T> {
  private readonly canvas: HTMLElement;
  private readonly drawn = new Map<number, HTMLElement>();
  private readonly resizes = new ResizeObserver(() => this.draw());
  private rows: readonly T[] = [];
  /** Where each row begins, and last where the list ends. */
  private tops = new Uint32Array(1);
  /** In units. A hidden element forgets its place, so it is kept here. */
  private place = 0;
  private isPlaced = false;

  constructor(
    readonly el: HTMLElement,
    private readonly kind: RowKind<T>,
  ) {
    this.canvas = el.createDiv({ cls: "annals-virtual-list", attr: { role: "list" } });
    el.addEventListener("scroll", () => this.follow(), { passive: true });
    this.resizes.observe(el);
  }

  /** Shows these rows, with the one at index `top` first in sight. */
  set(rows: readonly T[], top: number): void {
    const within = this.place - (this.tops[this.indexAt(this.place)] ?? 0);
    this.rows = rows;
    this.tops = new Uint32Array(rows.length + 1);
    rows.forEach((row, at) => (this.tops[at + 1] = (this.tops[at] ?? 0) + this.kind.heightOf(row)));
    this.canvas.setCssProps({ "--annals-size": String(this.tops.at(-1)) });
    this.place = top < 0 ? 0 : (this.tops[top] ?? 0) + within;
    this.isPlaced = false;
    this.drawn.clear();
    this.canvas.empty();
    this.draw();
  }

  close(): void {
    this.resizes.disconnect();
  }

  /** In pixels. 0 while the list is hidden or empty. */
  private unit(): number {
    return this.canvas.offsetHeight / (this.tops.at(-1) ?? 0) || 0;
  }

  private follow(): void {
    const unit = this.unit();
    if (unit === 0 || !this.isPlaced) return;
    this.place = this.el.scrollTop / unit;
    const top = this.rows[this.indexAt(this.place)];
    if (top) this.kind.scrolled(top);
    this.draw();
  }

  /** Call it on a resize in a pop-out window, which the observer may miss. */
  draw(): void {
    const unit = this.unit();
    if (unit > 0 && !this.isPlaced) this.el.scrollTop = this.place * unit;
    this.isPlaced = unit > 0;
    if (!this.isPlaced) return;
    const { scrollTop, clientHeight } = this.el;
    const first = Math.max(0, this.indexAt(scrollTop / unit) - margin);
    const last = this.indexAt((scrollTop + clientHeight) / unit) + margin;
    for (const [at, el] of this.drawn) {
      if (at >= first && at <= last) continue;
      el.remove();
      this.drawn.delete(at);
    }
    // Elements stay in reading order, and those already there are not moved, so focus survives.
    let previous: HTMLElement | undefined;
    for (const [offset, row] of this.rows.slice(first, last + 1).entries()) {
      let el = this.drawn.get(first + offset);
      if (!el) {
        el = this.rowElement(row, first + offset);
        if (previous) previous.after(el);
        else this.canvas.prepend(el);
      }
      previous = el;
    }
  }

  private rowElement(row: T, at: number): HTMLElement {
    const attr = { role: "listitem", "aria-posinset": at + 1, "aria-setsize": this.rows.length };
    const el = this.canvas.createDiv({ attr });
    const [top, size] = [String(this.tops[at]), String(this.kind.heightOf(row))];
    el.setCssProps({ "--annals-top": top, "--annals-size": size });
    this.kind.draw(el, row);
    this.drawn.set(at, el);
    return el;
  }

  private indexAt(place: number): number {
    let [low, high] = [0, Math.max(0, this.rows.length - 1)];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      // Scrolling stops at whole pixels, which may be just short of a row's top.
      if ((this.tops[middle] ?? 0) <= place + 0.1) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
