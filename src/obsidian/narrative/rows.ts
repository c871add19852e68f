/** Draws a long list a page at a time. `first` is how many to begin with. */
export function drawPaged<T>(
  parent: HTMLElement,
  items: readonly T[],
  draw: (item: T, row: HTMLElement) => void,
  first = pageSize,
): void {
  const list = parent.createEl("ul", "annals-rows");
  const more = parent.createEl("button", "annals-more");
  const showUpTo = (end: number): void => {
    for (const item of items.slice(list.childElementCount, end)) draw(item, list.createEl("li"));
    const rest = items.length - list.childElementCount;
    if (rest === 0) more.remove();
    else more.setText(`Show ${Math.min(rest, pageSize)} more of ${rest}`);
  };
  more.addEventListener("click", () => showUpTo(list.childElementCount + pageSize));
  showUpTo(Math.max(first, pageSize));
}

const pageSize = 50;
