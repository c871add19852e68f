import { DropdownComponent } from "obsidian";
import * as z from "zod/mini";
import { pendingRoots, queueOrders, type Queued, type QueueFilter } from "../../history/queue";
import { compareReleases } from "../../tasks/evidence";
import { dayIn } from "../../tasks/time";
import { isSame } from "../../values/equality";
import { compareText } from "../../values/order";
import { VaultModel } from "../../vault/model";
import { projectOf } from "../../vault/noted";
import { drawCheckbox } from "./panel";

const facets = {
  project: { name: "Project", all: "All projects", of: projectOf },
  type: { name: "Type", all: "Any type", of: ({ facts }: Queued) => facts.type },
  priority: { name: "Priority", all: "Any priority", of: ({ facts }: Queued) => facts.priority },
  release: { name: "Release", all: "Any release", of: ({ release }: Queued) => release },
  period: {
    name: "Month",
    all: "Any time",
    of: ({ facts }: Queued, zone: string) =>
      facts.completedAt && dayIn(zone, facts.completedAt).slice(0, 7),
  },
};

type Facet = keyof typeof facets;

const text = z.optional(z.string());

export const queueFilterSchema = z.object({
  all: z.optional(z.boolean()),
  order: z.optional(z.enum(queueOrders)),
  ...{ project: text, type: text, priority: text, release: text, period: text },
});

/** The queue's menus. One with nothing to choose is hidden. */
export class QueueFilters {
  private readonly menus: [Facet, DropdownComponent][];

  constructor(
    el: HTMLElement,
    public filter: QueueFilter,
    onChange: () => void,
  ) {
    const change = (part: QueueFilter): void => {
      this.filter = { ...this.filter, ...part };
      onChange();
    };
    const addMenu = (key: string, name: string): DropdownComponent => {
      const menu = new DropdownComponent(el).onChange((value) => change({ [key]: value }));
      menu.selectEl.setAttr("aria-label", name);
      return menu;
    };
    addMenu("order", "Order")
      .addOption("rank", "By rank")
      .addOption("oldest", "By age")
      .setValue(filter.order ?? "rank");
    this.menus = (Object.keys(facets) as Facet[]).map((key) => [
      key,
      addMenu(key, facets[key].name),
    ]);
    drawCheckbox(el, "Lone tasks too", (all) => change({ all })).checked = filter.all === true;
  }

  get isNarrowed(): boolean {
    return this.menus.some(([key]) => this.filter[key]);
  }

  offer(model: VaultModel): void {
    const roots = pendingRoots(model, { all: this.filter.all });
    for (const [key, menu] of this.menus) {
      const chosen = this.filter[key] ?? "";
      const values = [
        ...new Set([chosen, ...roots.map((root) => facets[key].of(root, model.zone) ?? "")]),
      ].filter(Boolean);
      const options = [
        "",
        ...values.sort(
          key === "release" || key === "period" ? (a, b) => compareReleases(b, a) : compareText,
        ),
      ];
      const { selectEl } = menu;
      selectEl.toggle(values.length > 1 || chosen !== "");
      if (
        isSame(
          options,
          Array.from(selectEl.options, ({ value }) => value),
        )
      )
        continue;
      selectEl.empty();
      for (const value of options) menu.addOption(value, value || facets[key].all);
      menu.setValue(chosen);
    }
  }
}
