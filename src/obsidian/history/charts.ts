import { daysOf } from "../../history/timeline/rows";
import {
  describeLacks,
  formatShare,
  percentOf,
  severityClasses,
  type Figures,
  type Share,
  type Stretch,
  type Trends,
} from "../../history/trends/trends";
import { formatSpan } from "../../tasks/time";
import { count } from "../../wording/phrases";
import { drawMuted } from "../elements";
import { drawSection } from "./pieces";

interface Measure {
  title: string;
  /** The table's columns. The first ones also name the parts of a bar. */
  columns: readonly string[];
  /** A bar's parts from the bottom up, and the table's cells. Undefined where not recorded. */
  read: (figures: Figures) => { parts: number[]; cells: string[]; summary: string } | undefined;
  axis: (value: number) => string;
  top?: number;
  /** What the line on missing figures calls it. */
  needs?: string;
}

const shareMeasure = (
  title: string,
  what: string,
  shareOf: (figures: Figures) => Share | undefined,
  needs?: string,
): Measure => ({
  title,
  columns: [`Roots ${what}`],
  read(figures) {
    const share = shareOf(figures);
    return (
      share && {
        parts: [percentOf(share)],
        cells: [formatShare(share)],
        summary: `${formatShare(share)} ${what}`,
      }
    );
  },
  axis: (value) => `${value}%`,
  top: 100,
  needs,
});

const measures: Measure[] = [
  {
    title: "Throughput",
    columns: ["Roots", "Tasks"],
    read: ({ roots, tasks }) => ({
      parts: [roots],
      cells: [roots, tasks].map(String),
      summary: `${count(roots, "root")}, ${count(tasks, "task")} in all`,
    }),
    axis: (value) => count(value, "root"),
  },
  {
    title: "Cycle time",
    columns: ["Median", "85th percentile"],
    read: ({ cycleTime: time }) =>
      time && {
        parts: [time.median, time.p85 - time.median],
        cells: [time.median, time.p85].map(formatSpan),
        summary: `Median ${formatSpan(time.median)}, 85th percentile ${formatSpan(time.p85)}`,
      },
    axis: formatSpan,
    needs: "cycle time",
  },
  shareMeasure("Rework rate", "sent back", ({ rework }) => rework, "rework"),
  {
    title: "Findings by severity",
    columns: ["Critical", "Major", "Minor", "Nit", "Other"],
    read({ findings }) {
      const parts = severityClasses.map((name) => findings?.[name] ?? 0);
      return findings && { parts, cells: parts.map(String), summary: count(sum(parts), "finding") };
    },
    axis: (value) => count(value, "finding"),
    needs: "findings",
  },
  shareMeasure("Narrative coverage", "with a narrative", ({ coverage }) => coverage),
];

/** More bars than this could not be told apart on a phone. The tables have them all. */
const mostBars = 104;

/** `unfolded` has the titles of the tables that show, so that they stay open through a redraw. */
export function drawCharts(
  parent: HTMLElement,
  trends: Trends,
  unfolded: Set<string>,
  open: (stretch: Stretch) => void,
): void {
  const { unit, stretches, overall, undated } = trends;
  if (undated > 0)
    drawMuted(parent, `The bars leave out ${count(undated, "root")} without a date.`);
  if (stretches.length > mostBars)
    drawMuted(parent, `The charts show the latest ${mostBars} ${unit}s.`);
  const grid = parent.createDiv("annals-charts");
  for (const measure of measures) {
    const all = measure.read(overall);
    if (!all) continue;
    const el = drawSection(grid, measure.title);
    el.createDiv({ text: all.summary });
    if (stretches.length === 0) continue;
    drawBars(el, measure, stretches.slice(-mostBars), open);
    const fold = el.createEl("details");
    fold.createEl("summary", { text: `Table by ${unit}` });
    const follow = (): void => {
      unfolded[fold.open ? "add" : "delete"](measure.title);
      if (fold.open && !fold.querySelector("table")) drawTable(fold, measure, trends, open);
    };
    fold.open = unfolded.has(measure.title);
    fold.addEventListener("toggle", follow);
    follow();
  }
  drawMuted(
    parent,
    describeLacks(measures.flatMap(({ read, needs }) => (!read(overall) && needs) || [])),
  );
}

function drawBars(
  parent: HTMLElement,
  measure: Measure,
  stretches: Stretch[],
  open: (stretch: Stretch) => void,
): void {
  const readings = stretches.map((stretch) => ({ stretch, reading: measure.read(stretch) }));
  const top = measure.top ?? Math.max(...readings.map(({ reading }) => sum(reading?.parts ?? [])));
  const series = Math.max(...readings.map(({ reading }) => reading?.parts.length ?? 0));
  const chart = parent.createDiv({ cls: "annals-chart", attr: { "data-series": series } });
  chart.createDiv({ cls: "annals-chart-axis", text: top > 0 ? measure.axis(top) : "0" });
  // The table says the same to those who cannot see the bars.
  const plot = chart.createDiv({ cls: "annals-chart-plot", attr: { "aria-hidden": true } });
  for (const { stretch, reading } of readings) {
    const label = `${daysOf(stretch)}: ${reading?.summary ?? (stretch.roots > 0 ? "no figure" : "nothing shipped")}`;
    const column = plot.createDiv({ attr: { "aria-label": label } });
    column.toggleClass("is-recorded", reading !== undefined);
    column.addEventListener("click", () => open(stretch));
    for (const part of reading?.parts ?? []) {
      column.createDiv().setCssProps({ "--annals-share": String(top > 0 ? part / top : 0) });
    }
  }
  const axis = chart.createDiv("annals-chart-axis");
  for (const end of new Set([stretches[0], stretches.at(-1)]))
    axis.createSpan({ text: end && daysOf(end) });
  if (series < 2) return;
  const legend = chart.createDiv("annals-chart-legend");
  for (const text of measure.columns) legend.createSpan({ text });
}

function drawTable(
  parent: HTMLElement,
  { columns, read }: Measure,
  { unit, stretches }: Trends,
  open: (stretch: Stretch) => void,
): void {
  const table = parent.createDiv("annals-chart-table").createEl("table");
  const head = table.createEl("thead").createEl("tr");
  for (const text of [{ day: "Day", week: "Week", month: "Month" }[unit], ...columns])
    head.createEl("th", { text, attr: { scope: "col" } });
  const body = table.createEl("tbody");
  for (const stretch of [...stretches].reverse()) {
    const cells = read(stretch)?.cells;
    if (!cells) continue;
    const row = body.createEl("tr");
    const link = row
      .createEl("th", { attr: { scope: "row" } })
      .createEl("a", { text: stretch.key, href: "#", title: daysOf(stretch) });
    link.addEventListener("click", (event) => {
      event.preventDefault();
      open(stretch);
    });
    for (const text of cells) row.createEl("td", { text });
  }
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
