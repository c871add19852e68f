import type { Queued } from "../../history/queue";
import { shortIdOf } from "../../tasks/identity";
import { outcomeNames } from "../../tasks/outcome";
import { dayIn } from "../../tasks/time";
import type { Finished } from "../../vault/finished";
import { projectOf, type RootNote } from "../../vault/noted";
import { count } from "../../wording/phrases";
import { drawMuted } from "../elements";
import { drawPaged } from "../narrative/rows";

export interface QueueRows {
  queue: Queued[];
  /** Of the open root, or -1. */
  place: number;
  /** Each was closed together, with no sign of work. */
  groups: Finished[][];
  zone: string;
  isUnsaved: (root: RootNote) => boolean;
  choose: (root: RootNote) => void;
  settle: (root: RootNote) => void;
}

/** The roots that wait, each with why, and below them the groups that wait for a ruling. */
export function drawQueue(
  el: HTMLElement,
  { queue, place, groups, zone, ...actions }: QueueRows,
): void {
  const { scrollTop } = el;
  el.empty();
  const dayOf = ({ facts }: RootNote): string | undefined =>
    facts.completedAt && dayIn(zone, facts.completedAt);
  const drawRow = (
    row: HTMLElement,
    title: string,
    tags: (string | false)[],
    onClick: () => void,
  ): HTMLElement => {
    const button = row.createEl("button");
    const head = button.createDiv();
    head.createSpan({ cls: "annals-queue-title", text: title });
    for (const text of tags) if (text) head.createSpan({ cls: "annals-desk-tag", text });
    button.addEventListener("click", onClick);
    return button;
  };
  const draw = (root: Queued, row: HTMLElement): void => {
    const { title } = root.facts;
    const tags = [
      root.root.state !== "pending" && root.root.state,
      actions.isUnsaved(root) && "unsaved",
    ];
    const button = drawRow(row, title, tags, () => actions.choose(root));
    button.setAttr("aria-current", root === queue[place]);
    const hasTwin = queue.some((other) => other !== root && other.facts.title === title);
    drawMuted(button, projectOf(root), dayOf(root), hasTwin && shortIdOf(root.id));
    drawMuted(button, ...root.reasons.slice(0, 3));
  };
  drawPaged(el, queue, draw, place + 2);
  if (groups.length > 0) {
    const apart = el.createDiv("annals-queue-apart");
    apart.createDiv({ cls: "annals-muted", text: outcomeNames.unworked });
    drawPaged(apart, groups, ([first, ...others], row) => {
      if (!first) return;
      const button = drawRow(row, first.note.facts.title, [], () => actions.settle(first.note));
      drawMuted(
        button,
        others.length > 0 && `and ${count(others.length, "other root")}`,
        dayOf(first.note),
      );
    });
  }
  el.scrollTop = scrollTop;
}
