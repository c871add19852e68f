import { DropdownComponent, SearchComponent } from "obsidian";
import { facets } from "../../history/timeline/entry";
import { monthsOf, type Filter, type Month } from "../../history/timeline/filter";
import type { Timeline } from "../../history/timeline/timeline";
import { compareReleases } from "../../tasks/evidence";
import { outcomeNames } from "../../tasks/outcome";
import { weekAt } from "../../vault/weeks";
import { drawButton } from "../elements";

const facetNames = {
  project: ["Project", "All projects"],
  team: ["Team", "All teams"],
  assignee: ["Assignee", "Anyone"],
  release: ["Release", "All releases"],
} as const;

const narratives = {
  "": "Any narrative",
  written: "Written",
  stale: "Stale",
  draft: "Draft",
  pending: "Pending",
  "not needed": "Not needed",
};

/** The search box, and the filters, which a narrow view folds away behind a button. */
export class FilterBar {
  private readonly search: SearchComponent;
  private readonly path: HTMLInputElement;
  private readonly toggle: HTMLElement;
  private readonly menus = new Map<string, { menu: DropdownComponent; listed?: string }>();
  private readonly days: [keyof Filter, HTMLInputElement][];
  private months: Month[] = [];
  private periods: Month[] = [];
  private timeline: Timeline | undefined;

  constructor(searchRow: HTMLElement, el: HTMLElement, change: (part: Partial<Filter>) => void) {
    this.search = new SearchComponent(searchRow.createDiv("annals-history-search"))
      .setPlaceholder("Search")
      .onChange((search) => change({ search }));
    this.search.inputEl.setAttr("aria-label", "Search the history");
    this.toggle = drawButton(searchRow, "Filters", () => {
      el.toggleClass("is-open", !el.hasClass("is-open"));
      this.toggle.setAttr("aria-expanded", el.hasClass("is-open"));
    });
    this.toggle.addClass("annals-filters-toggle");
    this.toggle.setAttr("aria-expanded", false);

    const addMenu = (name: string, choose: (value: string) => Partial<Filter>): void => {
      const menu = new DropdownComponent(el).onChange((value) => change(choose(value)));
      menu.selectEl.setAttr("aria-label", name);
      this.menus.set(name, { menu });
    };
    for (const facet of facets) addMenu(facetNames[facet][0], (value) => ({ [facet]: value }));
    addMenu("Narrative", (value) => ({ narrative: value as Filter["narrative"] }));
    addMenu("Outcome", (value) => ({ outcome: value as Filter["outcome"] }));
    addMenu("Period", (value) => {
      const { from = "", to = "" } = this.periods.find(({ name }) => name === value) ?? {};
      return { from, to };
    });
    this.path = el.createEl("input", {
      type: "text",
      cls: "annals-path-filter",
      attr: { "aria-label": "Path", placeholder: "File or folder", autocapitalize: "off" },
    });
    this.path.addEventListener("input", () => change({ path: this.path.value }));
    const period = el.createDiv("annals-period");
    this.days = (["from", "to"] as const).map((end) => {
      const label = period.createEl("label", { text: end === "from" ? "From" : "To" });
      const input = label.createEl("input", { type: "date", attr: { max: "9999-12-31" } });
      input.addEventListener("change", () => change({ [end]: input.value }));
      return [end, input];
    });
  }

  show(filter: Filter, timeline: Timeline): void {
    if (timeline !== this.timeline) this.months = monthsOf(timeline.entries, timeline.model.zone);
    this.timeline = timeline;
    if (this.search.getValue() !== filter.search) this.search.setValue(filter.search);
    if (this.path.value !== filter.path) this.path.value = filter.path;
    this.path.toggle(timeline.hasPaths || filter.path !== "");
    for (const [end, input] of this.days) {
      if (input.value !== filter[end]) input.value = filter[end];
    }
    for (const facet of facets) {
      const [name, all] = facetNames[facet];
      // A remembered value stays on offer even when no note has it now, so that it can be seen.
      const values = [...new Set([...timeline.choices[facet], filter[facet]])].filter(Boolean);
      const sorted = values.sort(
        facet === "release" ? (a, b) => compareReleases(b, a) : new Intl.Collator().compare,
      );
      this.fill(name, [["", all], ...sorted.map((value) => [value, value])], filter[facet]);
    }
    this.fill("Narrative", Object.entries(narratives), filter.narrative);

    const outcomes = Object.entries(outcomeNames)
      .filter(
        ([key]) =>
          ["shipped", filter.outcome].includes(key) ||
          timeline.entries.some(({ outcome }) => outcome === key),
      )
      .map(([key, name]) => [key === "shipped" ? "" : key, name]);
    this.fill(
      "Outcome",
      outcomes.length > 1 || filter.outcome ? [...outcomes, ["any", "Any outcome"]] : outcomes,
      filter.outcome,
    );
    const period = filter.from || filter.to;
    this.periods = [...recentWeeks(Date.now(), timeline.model.zone), ...this.months];
    const named = this.periods.find(({ from, to }) => from === filter.from && to === filter.to);
    const other = period && !named ? [["other", "Chosen dates"]] : [];
    const periods = this.periods.map(({ name }) => [name, name]);
    this.fill(
      "Period",
      [["", "Any time"], ...other, ...periods],
      named?.name ?? (period && "other"),
    );

    const active = [
      ...facets.map((facet) => filter[facet]),
      filter.narrative,
      filter.outcome,
      filter.path,
      period,
    ];
    const amount = active.filter(Boolean).length;
    this.toggle.setText(amount > 0 ? `Filters (${amount})` : "Filters");
  }

  /** A menu with nothing to choose, as for a source without teams, is hidden. */
  private fill(name: string, options: string[][], value: string): void {
    const entry = this.menus.get(name);
    if (!entry) return;
    const { menu } = entry;
    const listed = JSON.stringify(options);
    if (entry.listed !== listed) {
      entry.listed = listed;
      menu.selectEl.empty();
      for (const [key = "", text = ""] of options) menu.addOption(key, text);
    }
    menu.setValue(value).selectEl.toggle(options.length > 1);
  }
}

function recentWeeks(now: number, zone: string): Month[] {
  return ["This week", "Last week"].map((name, ago) => {
    const { firstDay, lastDay } = weekAt(ago ? weekAt(now, zone).from - 1 : now, zone);
    return { name, from: firstDay, to: lastDay };
  });
}
