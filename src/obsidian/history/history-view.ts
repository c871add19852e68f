import type { HoverPopover, ViewStateResult, WorkspaceLeaf } from "obsidian";
import * as z from "zod/mini";
import { accountOf } from "../../history/timeline/account";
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
import { namedView } from "../named-view";
import { historyView } from "../startup/names";
import { drawCharts } from "./charts";
import { drawDetails } from "./details";
import { FilterBar } from "./filter-bar";
import { linkDrawer } from "./links";
import { drawEmpty } from "./pieces";
import { Timeline } from "./timeline";

const stateSchema = z.object({
  tab: z.catch(z.enum(["timeline", "trends"]), "timeline"),
  filter: z.catch(filterSchema, noFilter),
  /** The keys of the root whose details show, and of the row at the top. */
  chosen: z.catch(z.string(), ""),
  top: z.catch(z.string(), ""),
});

type State = z.infer<typeof stateSchema>;

export interface HistorySurroundings {
  history: Live<Roots>;
  onSync: (listener: () => void) => () => void;
  /** While the vault has no time zone, and this device's is not UTC: sets the one to the other. */
  zoneOffer: () => (() => void) | undefined;
  /** Keeps the state for a view that is opened later. */
  remember: (state: State) => void;
  trace: (note: TaskNote) => void;
  mark: (note: TaskNote) => void;
  /** What a person can do about an empty vault, by the button's text. */
  firstSteps: () => Record<string, () => void>;
}

export class HistoryView extends namedView(historyView) {
  override navigation = true;
  hoverPopover: HoverPopover | null = null;
  private state = stateSchema.parse({});
  private readonly link = linkDrawer(this.app, this);
  private readonly barEl = this.contentEl.createDiv("annals-history-bar");
  private readonly tallyEl = this.contentEl.createDiv("annals-history-tally");
  private readonly bodyEl = this.contentEl.createDiv("annals-history-body");
  private readonly pageEl = this.bodyEl.createDiv("annals-history-page");
  private readonly timeline = new Timeline(this.bodyEl, {
    link: this.link,
    choose: ({ key }) => this.choose(key),
    scrolled: (top) => {
      if (top !== this.state.top) this.keep({ top });
    },
  });
  private readonly detailsEl = this.bodyEl.createDiv({
    cls: "annals-details",
    attr: { tabindex: -1 },
  });
  private readonly tabs = new Map<State["tab"], HTMLElement>();
  private readonly openTables = new Set<string>();
  private readonly filters: FilterBar;

  constructor(
    leaf: WorkspaceLeaf,
    private readonly around: HistorySurroundings,
  ) {
    super(leaf);
    this.contentEl.addClass("annals-history");
    const tabsEl = this.barEl.createDiv("annals-history-tabs");
    for (const tab of stateSchema.shape.tab.def.innerType.options) {
      const name = tab === "trends" ? "Trends" : "Timeline";
      const show = (): void => this.change({ tab });
      this.tabs.set(tab, drawButton(tabsEl, name, show));
    }
    const filtersEl = createDiv("annals-filters");
    this.filters = new FilterBar(this.barEl, filtersEl, (part) => this.filter(part));
    this.barEl.append(filtersEl);
    this.detailsEl.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.choose("");
    });
  }

  override getState(): State {
    return this.state;
  }

  override async setState(state: unknown, result: ViewStateResult): Promise<void> {
    this.state = stateSchema.safeParse(state).data ?? this.state;
    this.draw();
    await super.setState(state, result);
  }

  override onload(): void {
    super.onload();
    const { history, onSync } = this.around;
    this.register(history.watch(() => this.draw()));
    // An empty view says what the sync is doing.
    this.register(onSync(() => history.current?.entries.length === 0 && this.draw()));
    this.register(() => {
      this.timeline.close();
      this.around.remember(this.state);
    });
  }

  override onResize(): void {
    this.timeline.resize();
  }

  private keep(part: Partial<State>): void {
    this.state = { ...this.state, ...part };
    this.app.workspace.requestSaveLayout();
  }

  private change(part: Partial<State>): void {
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

  private draw(): void {
    const roots = this.around.history.current;
    const { tab, filter, top } = this.state;
    const entries = roots ? filterEntries(roots.entries, filter, roots.model.zone) : [];
    const isListed = tab === "timeline" && entries.length > 0;
    for (const [name, el] of this.tabs) el.setAttr("aria-pressed", name === tab);
    for (const el of [this.barEl, this.tallyEl]) el.toggle(Boolean(roots?.entries.length));
    this.timeline.el.toggle(isListed);
    const { scrollTop } = this.pageEl;
    this.pageEl.toggle(!isListed);
    this.pageEl.empty();
    if (roots) {
      this.filters.show(filter, roots);
      this.drawTally(entries, roots);
    }
    this.drawChosen();
    if (isListed) this.timeline.show(entries, top, roots?.model.zone ?? "UTC");
    else if (!roots || entries.length === 0) this.drawNothing(roots);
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

  private drawTally(shown: readonly Entry[], { entries, model }: Roots): void {
    const unreadable = model.notes.filter(({ facts, damage }) => !facts || damage).length;
    const setZone = this.around.zoneOffer();
    const isFiltered = Object.values(this.state.filter).some(Boolean);
    const { filter } = this.state;
    const all = filter.outcome
      ? count(entries.length, "finished root")
      : count(model.shipped.length, "shipped root");
    const others = filter.outcome ? [] : entries.filter((entry) => !isShipped(entry));
    const leftOut = describeNotShipped(
      filterEntries(others, { ...filter, outcome: "any" }, model.zone),
    );
    const parts = [
      isFiltered ? `${count(shown.length, "match", "matches")} among ${all}` : all,
      leftOut && `left out: ${leftOut}`,
      unreadable > 0 && `${count(unreadable, "note")} in need of repair or a newer plugin`,
      setZone && "days are in UTC",
      this.around.history.problem && `out of date: ${this.around.history.problem}`,
    ];
    this.tallyEl.empty();
    this.tallyEl.createSpan({ text: parts.filter(Boolean).join(" · "), attr: { role: "status" } });
    if (setZone) drawButton(this.tallyEl, `Use ${deviceZone()} for this vault`, setZone);
    if (isFiltered) drawButton(this.tallyEl, "Clear filters", () => this.filter(noFilter));
  }

  private drawChosen(): void {
    const roots = this.around.history.current;
    const { tab, chosen } = this.state;
    const entry = tab === "timeline" && chosen && roots?.entries.find(({ key }) => key === chosen);
    this.contentEl.toggleClass("has-details", Boolean(entry));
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

  private drawNothing(roots: Roots | undefined): void {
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
