import { DateTime } from "luxon";
import type { Entry } from "../../history/timeline/entry";
import { daysOf, gistOf, rowsOf, type Row, type WeekHeading } from "../../history/timeline/rows";
import { titleOf } from "../../notes/mentions";
import { isOpen } from "../../tasks/finding";
import { outcomeNames } from "../../tasks/outcome";
import { formatSpan } from "../../tasks/time";
import { isShipped } from "../../vault/finished";
import { count } from "../../wording/phrases";
import { drawIconButton } from "../elements";
import type { DrawLink } from "./links";
import { VirtualList } from "./virtual-list";

export interface TimelineActions {
  link: DrawLink;
  choose: (entry: Entry) => void;
  scrolled: (key: string) => void;
}

/** The completed roots under their weeks. */
export class Timeline {
  readonly el: HTMLElement;
  private readonly list: VirtualList<Row>;
  private chosen = "";
  private zone = "UTC";

  constructor(
    parent: HTMLElement,
    private readonly actions: TimelineActions,
  ) {
    this.el = parent.createDiv("annals-timeline");
    this.list = new VirtualList<Row>(this.el, {
      heightOf: (row) => ("note" in row ? 5 : 2),
      draw: (el, row) => ("note" in row ? this.drawEntry(el, row) : drawHeading(el, row)),
      scrolled: ({ key }) => actions.scrolled(key),
    });
    this.el.addEventListener("keydown", (event) => this.moveFocus(event));
  }

  show(entries: readonly Entry[], topKey: string, zone: string): void {
    this.zone = zone;
    const rows = rowsOf(entries);
    const focused = this.entryElements().find((el) => el.contains(el.doc.activeElement));
    this.list.set(rows, topKey ? rows.findIndex(({ key }) => key === topKey) : -1);
    if (focused) this.focus(focused.dataset.key ?? "");
  }

  mark(key: string): void {
    this.chosen = key;
    for (const el of this.entryElements()) el.toggleClass("is-active", el.dataset.key === key);
  }

  focus(key: string): void {
    const el = this.entryElements().find(({ dataset }) => dataset.key === key);
    el?.querySelector("button")?.focus({ preventScroll: true });
  }

  resize(): void {
    this.list.draw();
  }

  close(): void {
    this.list.close();
  }

  private entryElements(): HTMLElement[] {
    return this.el.findAll(".annals-entry");
  }

  private drawEntry(el: HTMLElement, entry: Entry): void {
    const { facts, path } = entry.note;
    el.addClass("annals-entry");
    el.toggleClass("is-active", entry.key === this.chosen);
    el.dataset.key = entry.key;
    el.addEventListener("click", () => this.actions.choose(entry));
    const lines = el.createDiv("annals-entry-lines");
    const words = lines.createDiv("annals-entry-words");
    this.actions.link(words.createDiv("annals-entry-title"), titleOf(facts), { path });
    const gist = gistOf(entry);
    if (gist) words.createDiv({ cls: "annals-entry-gist", text: gist });
    drawFigures(lines, entry, "ccc d LLL", this.zone);
    drawIconButton(el, "chevron-right", `Details of ${titleOf(facts)}`);
  }

  private moveFocus(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const rows = this.entryElements();
    const at = rows.findIndex((row) => row.contains(event.targetNode));
    if (!step || at < 0) return;
    event.preventDefault();
    rows[at + step]?.querySelector<HTMLElement>(event.targetNode?.nodeName ?? "a")?.focus();
  }
}

function drawHeading(el: HTMLElement, { week, roots }: WeekHeading): void {
  el.addClass("annals-week");
  const text = week ? daysOf(week) : "Date not recorded";
  el.createSpan({ text, attr: { role: "heading", "aria-level": 3 } });
  const tally = count(roots, "root");
  el.createSpan({ cls: "annals-muted", text: week ? `${week.key} · ${tally}` : tally });
}

/** What needs attention comes before the rest, as a narrow row cuts the line short. */
export function drawFigures(
  parent: HTMLElement,
  entry: Entry,
  dayFormat: string,
  zone: string,
): void {
  const { completedAt, cycleMillis, rework = 0, findings = [], narrative, tree, note } = entry;
  const el = parent.createDiv("annals-muted annals-figures");
  const add = (text: string | false | undefined, cls = ""): void => {
    if (text) el.createSpan({ cls, text });
  };
  const day = (millis: number): string =>
    DateTime.fromMillis(millis, { zone, locale: "en" }).toFormat(dayFormat);
  const open = findings.filter(isOpen).length;
  add(completedAt !== undefined && day(completedAt));
  add(!isShipped(entry) && outcomeNames[entry.outcome].toLowerCase(), "annals-attention");
  add(cycleMillis !== undefined && formatSpan(cycleMillis));
  add(open > 0 && count(open, "open finding"), "annals-attention");
  add(rework > 0 && `sent back ${rework}×`);
  add((narrative === "draft" || narrative === "stale") && `${narrative} narrative`);
  add(tree.length > 1 && count(tree.length - 1, "subtask"));
  add(note.facts.project);
}
