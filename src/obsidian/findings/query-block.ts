import { DateTime } from "luxon";
import { MarkdownRenderChild } from "obsidian";
import { answer, type Answer } from "../../history/query/answer";
import { parseQuery, periodsIn, type Mistake } from "../../history/query/query";
import { findingRows, type FindingRow } from "../../history/query/rows";
import { countsText } from "../../reviews/phrases";
import { deviceZone } from "../../tasks/time";
import type { Noted } from "../../vault/noted";
import { count } from "../../wording/phrases";
import { drawButton } from "../elements";
import { keyOf, ledgerCard, reviewCard, type Card } from "./layout/piece";
import type { Surroundings } from "./live-note";
import { drawCard, type Stage } from "./views/card";
import { drawRemark } from "./views/controls";
import { drawTask, taskLine } from "./views/task-line";

export interface BlockStage extends Stage {
  exportFindings: (rows: FindingRow[]) => void;
  /** Gives the date of the note that holds the block, now and whenever it may have changed. */
  watchDate: (listener: (date: string | undefined) => void) => () => void;
}

interface Listing {
  summary: string;
  hints: string[];
  /** How many it can show. */
  length: number;
  rows?: FindingRow[];
  /** What is in view, each with a key that is equal for as long as it looks the same. */
  items: { key: string; draw: (el: HTMLElement) => void }[];
}

const pageSize = 20;

/** An `annals` block. However much matches, it draws a page at a time. */
export class QueryBlock extends MarkdownRenderChild {
  private shown = pageSize;
  /** Null until the note's date has been looked for. */
  private noteDate: string | undefined | null = null;
  private drawn = new Map<string, HTMLElement>();
  private readonly headEl = this.containerEl.createDiv("annals-list-head");
  private readonly itemsEl = this.containerEl.createDiv();
  private readonly footEl = this.containerEl.createDiv("annals-list-foot");

  constructor(
    el: HTMLElement,
    private readonly source: string,
    private readonly around: Surroundings,
    private readonly stage: BlockStage,
  ) {
    super(el);
  }

  override onload(): void {
    this.containerEl.addClass("annals-list");
    // Any zone and day will do to find a slip in the typing.
    const parsed = parseQuery(this.source, Date.now(), "UTC", "2000-01-01");
    if (parsed.kind === "mistyped") {
      this.explain(parsed.mistakes);
      return;
    }
    const { model, findings, repositoryChanged } = this.around;
    this.register(model.watch(() => this.draw()));
    if (parsed.kind !== "tasks") this.register(findings.watch(() => this.draw()));
    this.register(
      repositoryChanged.listen(() => {
        this.drawn.clear();
        this.draw();
      }),
    );
    if (parseQuery(this.source, Date.now(), "UTC").kind !== "mistyped") this.noteDate = undefined;
    else this.register(this.stage.watchDate((date) => this.setDate(date)));
    this.draw();
  }

  private setDate(date: string | undefined): void {
    if (date === this.noteDate) return;
    this.noteDate = date;
    this.draw();
  }

  private explain(mistakes: Mistake[]): void {
    this.headEl.createDiv({ cls: "annals-list-summary", text: "This filter cannot be used" });
    for (const { line, text, message } of mistakes) {
      const remark = drawRemark(this.itemsEl, "error");
      remark.createSpan({ text: `Line ${line}, ` }).createSpan({ cls: "annals-code-span", text });
      remark.createDiv({ text: message });
    }
  }

  private draw(): void {
    const { summary, hints, length, rows, items } = this.listing();
    this.headEl.empty();
    this.headEl.createDiv({ cls: "annals-list-summary", text: summary });
    if (rows?.length) drawButton(this.headEl, "Export…", () => this.stage.exportFindings(rows));
    for (const hint of hints) drawRemark(this.headEl, "warning").setText(hint);

    // What has not changed keeps its element, and with it its evidence and the focus.
    const kept = this.drawn;
    this.drawn = new Map();
    for (const { key, draw } of items) {
      const unique = this.drawn.has(key) ? `${this.drawn.size}${key}` : key;
      this.drawn.set(unique, kept.get(unique) ?? createDiv("annals-piece is-whole", draw));
    }
    this.itemsEl.setChildrenInPlace([...this.drawn.values()]);

    this.footEl.empty();
    if (length <= items.length) return;
    drawButton(this.footEl, "Show more", () => {
      this.shown += 5 * pageSize;
      this.draw();
      this.itemsEl.children[items.length]?.querySelector("a")?.focus();
    });
    this.footEl.createSpan({
      cls: "annals-muted",
      text: count(length - items.length, "more", "more"),
    });
  }

  private listing(): Listing {
    const {
      model: { current: model, problem },
      findings,
    } = this.around;
    const { noteDate } = this;
    const faults = [problem ?? findings.problem ?? []].flat();
    if (!model || noteDate === null) {
      return { summary: "Reading the vault…", hints: faults, length: 0, items: [] };
    }
    const now = DateTime.now().setZone(model.zone);
    const parsed = parseQuery(this.source, now.toMillis(), model.zone, noteDate);
    if (parsed.kind === "mistyped") {
      const hints = [...new Set(parsed.mistakes.map(({ message }) => message))];
      return { summary: "This filter cannot be used here", hints, length: 0, items: [] };
    }
    const listing =
      parsed.kind === "tasks"
        ? this.ofTasks(
            answer(parsed.query, model.tasks),
            model.zone,
            periodsIn(parsed.query, now, noteDate),
          )
        : this.ofFindings(
            answer(parsed.query, findings.current?.rows ?? findingRows(model.tasks, new Map())),
          );
    return { ...listing, hints: [...faults, ...listing.hints] };
  }

  private ofTasks({ rows, total, hints }: Answer<Noted>, zone: string, periods: string[]): Listing {
    const items = rows.slice(0, this.shown).map((row) => {
      const line = taskLine(row, zone);
      return {
        key: JSON.stringify(line),
        draw: (el: HTMLElement) => drawTask(el, line, this.stage.actions.openNote),
      };
    });
    const tasks = total === 0 ? "No tasks" : count(total, "task");
    // A day in another zone than the reader's has other tasks than they remember.
    const where = zone === deviceZone() ? "" : ` (${zone})`;
    const summary = periods.length > 0 ? `${tasks} finished, ${periods.join(", ")}${where}` : tasks;
    return { summary: withLimit(summary, rows.length, total), hints, length: rows.length, items };
  }

  private ofFindings({ rows, total, hints }: Answer<FindingRow>): Listing {
    const found = this.around.findings.current;
    const hasReadReviews = found !== undefined;
    const items = rows.slice(0, this.shown).map((row) => {
      const card = cardOf(row);
      return { key: keyOf(card), draw: (el: HTMLElement) => drawCard(el, card, this.stage) };
    });
    const counts =
      rows.length < total
        ? count(total, "finding")
        : countsText(rows.map(({ finding }) => finding));
    const faults = [...(found?.faults ?? [])]
      .slice(0, 3)
      .map(([path, fault]) => `“${path}” is left out. ${fault}`);
    return {
      summary:
        withLimit(counts, rows.length, total) + (hasReadReviews ? "" : ". Looking for reviews…"),
      hints: [...(hasReadReviews ? hints : []), ...faults],
      length: rows.length,
      rows,
      items,
    };
  }
}

function cardOf({ task, path, finding, cites }: FindingRow): Card {
  return task ? ledgerCard(task, finding) : reviewCard(path, finding, cites);
}

function withLimit(summary: string, kept: number, total: number): string {
  return kept < total ? `${summary}, limited to ${kept}` : summary;
}
