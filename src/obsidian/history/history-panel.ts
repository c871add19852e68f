import { Component, type App } from "obsidian";
import * as z from "zod/mini";
import { accountOf } from "../../history/timeline/account";
import { entriesAmong, type Selection } from "../../history/timeline/among";
import type { Entry } from "../../history/timeline/entry";
import { filterEntries, filterSchema, noFilter, type Filter } from "../../history/timeline/filter";
import { forestAround, type Timeline as Roots } from "../../history/timeline/timeline";
import { trendsOf } from "../../history/trends/trends";
import { titleOf } from "../../notes/mentions";
import { deviceZone } from "../../tasks/time";
import type { TaskNote } from "../../vault/catalog";
import { describeNotShipped, isShipped } from "../../vault/finished";
import { count } from "../../wording/phrases";
import { drawButton } from "../elements";
import type { Live } from "../live";
import { drawCharts } from "./charts";
import { drawDetails } from "./details";
import { FilterBar } from "./filter-bar";
import { linkDrawer, type DrawLink } from "./links";
import { drawEmpty } from "./pieces";
import { Timeline } from "./timeline";

const stateSchema = z.object({
  tab: z.catch(z.enum(["timeline", "trends"]), "timeline"),
  filter: z.catch(filterSchema, noFilter),
  /** The keys of the root whose details show, and of the row at the top. */
  chosen: z.catch(z.string(), ""),
  top: z.catch(z.string(), ""),
});

export type HistoryState = z.infer<typeof stateSchema>;

export interface HistorySurroundings {
  history: Live<Roots>;
  onSync: (listener: () => void) => () => void;
  /** While the vault has no time zone, and this device's is not UTC: sets the one to the other. */
  zoneOffer: () => (() => void) | undefined;
  trace: (note: TaskNote) => void;
  mark: (note: TaskNote) => void;
  /** What a person can do about an empty vault, by the button's text. */
  firstSteps: () => Record<string, () => void>;
}

interface Place {
  /** Called when the state has changed. */
  save?: () => void;
  /** In a Base: its files, once the app has found them. The Base's filters stand in for ours. */
  selection?: () => Selection | undefined;
}

/** The timeline and the trends, for a tab or for a Base. */
export class HistoryPanel extends Component {
  state = stateSchema.parse({});
  private readonly link: DrawLink;
  private readonly barEl: HTMLElement;
  private readonly tallyEl: HTMLElement;
  private readonly pageEl: HTMLElement;
  private readonly detailsEl: HTMLElement;
  private readonly timeline: Timeline;
  private readonly filters: FilterBar | undefined;
  private readonly tabs = new Map<HistoryState["tab"], HTMLElement>();
  private readonly openTables = new Set<string>();

  constructor(
    app: App,
    private readonly el: HTMLElement,
    private readonly around: HistorySurroundings,
    private readonly place: Place,
  ) {
    super();
    el.addClass("annals-history");
    el.toggleClass("is-base", place.selection !== undefined);
    this.link = linkDrawer(app);
    this.barEl = el.createDiv("annals-history-bar");
    this.tallyEl = (place.selection ? this.barEl : el).createDiv("annals-history-tally");
    const bodyEl = el.createDiv("annals-history-body");
    this.pageEl = bodyEl.createDiv("annals-history-page");
    this.timeline = new Timeline(bodyEl, {
      link: this.link,
      choose: ({ key }) => this.choose(key),
      scrolled: (top) => {
        if (top !== this.state.top) this.keep({ top });
      },
    });
    this.detailsEl = bodyEl.createDiv({ cls: "annals-details", attr: { tabindex: -1 } });
    this.detailsEl.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.choose("");
    });
    const tabsEl = this.barEl.createDiv({ cls: "annals-history-tabs", prepend: true });
    for (const tab of stateSchema.shape.tab.def.innerType.options) {
      const name = tab === "trends" ? "Trends" : "Timeline";
      const show = (): void => this.change({ tab });
      this.tabs.set(tab, drawButton(tabsEl, name, show));
    }
    if (place.selection) return;
    const filtersEl = createDiv("annals-filters");
    this.filters = new FilterBar(this.barEl, filtersEl, (part) => this.filter(part));
    this.barEl.append(filtersEl);
  }

  restore(state: unknown): void {
    this.state = stateSchema.safeParse(state).data ?? this.state;
    this.draw();
  }

  override onload(): void {
    const { history, onSync } = this.around;
    this.register(history.watch(() => this.draw()));
    // An empty view says what the sync is doing.
    this.register(onSync(() => history.current?.entries.length === 0 && this.draw()));
    this.register(() => this.timeline.close());
  }

  resize(): void {
    this.timeline.resize();
  }

  private keep(part: Partial<HistoryState>): void {
    this.state = { ...this.state, ...part };
    this.place.save?.();
  }

  private change(part: Partial<HistoryState>): void {
    this.keep(part);
    this.draw();
  }

  private filter(part: Partial<Filter>, tab = this.state.tab): void {
    const filter = filterSchema.parse({ ...this.state.filter, ...part });
    this.change({ filter, tab, top: "", chosen: "" });
  }

  private choose(chosen: string): void {
    const before = this.state.chosen;
    this.keep({ chosen });
    this.drawChosen();
    this.detailsEl.scrollTop = 0;
    if (chosen) this.detailsEl.focus();
    else this.timeline.focus(before);
  }

  draw(): void {
    const { selection } = this.place;
    const selected = selection?.();
    const roots = selection && !selected ? undefined : this.around.history.current;
    const among = roots && selected && entriesAmong(roots, selected);
    const { tab, filter, top } = this.state;
    // A Base lists whatever it holds, but only what shipped makes a trend.
    const outcome = among && tab === "timeline" ? "any" : filter.outcome;
    const entries = roots
      ? filterEntries((among ?? roots).entries, { ...filter, outcome }, roots.model.zone)
      : [];
    const isListed = tab === "timeline" && entries.length > 0;
    for (const [name, el] of this.tabs) el.setAttr("aria-pressed", name === tab);
    for (const el of [this.barEl, this.tallyEl])
      el.toggle(Boolean((among ?? roots)?.entries.length));
    this.timeline.el.toggle(isListed);
    const { scrollTop } = this.pageEl;
    this.pageEl.toggle(!isListed);
    this.pageEl.empty();
    if (roots) {
      this.filters?.show(filter, roots);
      this.drawTally(among ? this.baseTally(entries, among) : this.tally(entries, roots), roots);
    }
    if (among?.entries.every(({ key }) => key !== this.state.chosen)) this.state.chosen = "";
    this.drawChosen();
    if (isListed) this.timeline.show(entries, top, roots?.model.zone ?? "UTC");
    else if (!roots || entries.length === 0) this.drawNothing(roots, among?.entries);
    else {
      drawCharts(
        this.pageEl,
        trendsOf(entries, roots.model.zone),
        this.openTables,
        ({ firstDay, lastDay }) => this.filter({ from: firstDay, to: lastDay }, "timeline"),
      );
      this.pageEl.scrollTop = scrollTop;
    }
  }

  private get isFiltered(): boolean {
    return Object.values(this.state.filter).some(Boolean);
  }

  private baseTally(shown: readonly Entry[], among: ReturnType<typeof entriesAmong>): string[] {
    const what = count(
      shown.length,
      this.state.tab === "trends" ? "shipped root" : "finished root",
    );
    const { from, to } = this.state.filter;
    const others = count(among.otherFiles, "other file");
    return [
      from ? `${what} from ${from} to ${to}` : what,
      among.otherFiles > 0 ? `left out: ${others}` : "",
    ];
  }

  private tally(shown: readonly Entry[], { entries, model }: Roots): string[] {
    const { filter } = this.state;
    const all = filter.outcome
      ? count(entries.length, "finished root")
      : count(model.shipped.length, "shipped root");
    const others = filter.outcome ? [] : entries.filter((entry) => !isShipped(entry));
    const leftOut = describeNotShipped(
      filterEntries(others, { ...filter, outcome: "any" }, model.zone),
    );
    return [
      this.isFiltered ? `${count(shown.length, "match", "matches")} among ${all}` : all,
      leftOut ? `left out: ${leftOut}` : "",
    ];
  }

  private drawTally(tally: string[], { model }: Roots): void {
    const unreadable = model.notes.filter(({ facts, damage }) => !facts || damage).length;
    const setZone = this.around.zoneOffer();
    const parts = [
      ...tally,
      unreadable > 0 && `${count(unreadable, "note")} in need of repair or a newer plugin`,
      setZone && "days are in UTC",
      this.around.history.problem && `out of date: ${this.around.history.problem}`,
    ];
    this.tallyEl.empty();
    this.tallyEl.createSpan({ text: parts.filter(Boolean).join(" · "), attr: { role: "status" } });
    if (setZone) drawButton(this.tallyEl, `Use ${deviceZone()} for this vault`, setZone);
    if (this.isFiltered) drawButton(this.tallyEl, "Clear filters", () => this.filter(noFilter));
  }

  private drawChosen(): void {
    const roots = this.around.history.current;
    const { tab, chosen } = this.state;
    const entry = tab === "timeline" && chosen && roots?.entries.find(({ key }) => key === chosen);
    this.el.toggleClass("has-details", Boolean(entry));
    this.timeline.mark(chosen);
    const { scrollTop } = this.detailsEl;
    this.detailsEl.empty();
    if (!roots || !entry) return;
    const { source } = entry.note;
    drawDetails(this.detailsEl, {
      entry,
      account: accountOf(entry, forestAround(entry, roots.model)),
      zone: roots.model.zone,
      linkTask: (parent, task) =>
        this.link(parent, titleOf(task), { path: roots.model.find(source, task.id)?.path ?? "" }),
      trace: () => this.around.trace(entry.note),
      mark: () => this.around.mark(entry.note),
      close: () => this.choose(""),
    });
    this.detailsEl.scrollTop = scrollTop;
  }

  private drawNothing(roots: Roots | undefined, inBase?: Entry[]): void {
    const { history, firstSteps } = this.around;
    const { from, to, search } = this.state.filter;
    const say = drawEmpty.bind(null, this.pageEl);
    if (!roots && history.problem) {
      say("The notes cannot be read", history.problem, { "Try again": () => void history.renew() });
    } else if (!roots) {
      say("Reading the notes…", "A large vault takes a while the first time.");
    } else if (roots.entries.length === 0 && history.isBehind) {
      say("Notes are on their way", "Completed work will show here once they are all written.");
    } else if (roots.entries.length === 0) {
      const advice = "A top-level task shows here once it is completed and has a note.";
      say("No completed work yet", advice, firstSteps());
    } else if (inBase?.length === 0) {
      const advice = "It shows the notes of finished top-level tasks. Widen this Base's filters.";
      say("No finished work in this Base", advice);
    } else if (inBase && !this.isFiltered) {
      say("Nothing here shipped", "Trends count only work that shipped.");
    } else if (from && to && from > to) {
      const swap = (): void => this.filter({ from: to, to: from });
      say("The dates run backwards", `${from} is after ${to}.`, { "Swap them": swap });
    } else {
      const advice = search
        ? "A search looks for every word in titles, ids, narratives, final notes, findings and names."
        : "No completed root fits all of these filters.";
      say("Nothing matches", advice, {
        "Show everything": () =>
          this.filter({ ...noFilter, outcome: roots.model.shipped.length > 0 ? "" : "any" }),
      });
    }
  }
}
