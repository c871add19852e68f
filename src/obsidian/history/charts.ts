import { daysOf } from "../../history/timeline/rows";
import {
  formatShare,
  notRecorded,
  percentOf,
  severityClasses,
  type Figures,
  type Share,
  type Trends,
  type WeekFigures,
} from "../../history/trends/trends";
import type { Week } from "../../vault/weeks";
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
  missing: string;
}

const shareMeasure = (
  title: string,
  what: string,
  shareOf: (figures: Figures) => Share | undefined,
  missing: string,
): Measure => ({
  title,
  columns: [`Roots ${what}`],
  read(figures) {
    const share = shareOf(figures);
    const cells = [formatShare(share)];
    return share && { parts: [percentOf(share)], cells, summary: `${formatShare(share)} ${what}` };
  },
  axis: (value) => `${value}%`,
  top: 100,
  missing,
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
    missing: "",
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
    missing: "It needs the dates of creation and completion.",
  },
  shareMeasure(
    "Rework rate",
    "sent back",
    ({ rework }) => rework,
    "No task of this source shows that work was sent back.",
  ),
  {
    title: "Findings by severity",
    columns: ["Critical", "Major", "Minor", "Nit", "Other"],
    read({ findings }) {
      const parts = severityClasses.map((name) => findings?.[name] ?? 0);
      return findings && { parts, cells: parts.map(String), summary: count(sum(parts), "finding") };
    },
    axis: (value) => count(value, "finding"),
    missing: "No task of this source has a finding.",
  },
  shareMeasure(
    "Narrative coverage",
    "with a narrative",
    ({ coverage }) => coverage,
    "None of these roots has a narrative or needs one.",
  ),
];

/** More bars than this could not be told apart on a phone. The tables have every week. */
const mostBars = 104;

/** `unfolded` has the titles of the tables that show, so that they stay open through a redraw. */
export function drawCharts(
  parent: HTMLElement,
  trends: Trends,
  unfolded: Set<string>,
  open: (week: Week) => void,
): void {
  const { weeks, overall, undated } = trends;
  if (undated > 0) drawMuted(parent, `${count(undated, "root")} without a date: in no week.`);
  if (weeks.length > mostBars) drawMuted(parent, `The charts show the latest ${mostBars} weeks.`);
  const grid = parent.createDiv("annals-charts");
  for (const measure of measures) {
    const el = drawSection(grid, measure.title);
    const all = measure.read(overall);
    el.createDiv({ text: all?.summary ?? "Not recorded" });
    if (!all) drawMuted(el, measure.missing);
    else if (weeks.length === 0) drawMuted(el, "Dates are not recorded, so there are no weeks.");
    else {
      drawBars(el, measure, weeks.slice(-mostBars), open);
      const fold = el.createEl("details");
      fold.createEl("summary", { text: "Table" });
      const follow = (): void => {
        unfolded[fold.open ? "add" : "delete"](measure.title);
        if (fold.open && !fold.querySelector("table")) drawTable(fold, measure, weeks, open);
      };
      fold.open = unfolded.has(measure.title);
      fold.addEventListener("toggle", follow);
      follow();
    }
  }
}

function drawBars(
  parent: HTMLElement,
  measure: Measure,
  weeks: WeekFigures[],
  open: (week: Week) => void,
): void {
  const readings = weeks.map((figures) => ({ ...figures, reading: measure.read(figures) }));
  const top = measure.top ?? Math.max(...readings.map(({ reading }) => sum(reading?.parts ?? [])));
  const series = Math.max(...readings.map(({ reading }) => reading?.parts.length ?? 0));
  const chart = parent.createDiv({ cls: "annals-chart", attr: { "data-series": series } });
  chart.createDiv({ cls: "annals-chart-axis", text: top > 0 ? measure.axis(top) : "0" });
  // The table says the same to those who cannot see the bars.
  const plot = chart.createDiv({ cls: "annals-chart-plot", attr: { "aria-hidden": true } });
  for (const { week, roots, reading } of readings) {
    const label = `Week of ${week.firstDay}: ${reading?.summary ?? absence(roots)}`;
    const column = plot.createDiv({ attr: { "aria-label": label } });
    column.toggleClass("is-recorded", reading !== undefined);
    column.addEventListener("click", () => open(week));
    for (const part of reading?.parts ?? []) {
      column.createDiv().setCssProps({ "--annals-share": String(top > 0 ? part / top : 0) });
    }
  }
  const axis = chart.createDiv("annals-chart-axis");
  for (const end of new Set([weeks[0], weeks.at(-1)]))
    axis.createSpan({ text: end && daysOf(end.week) });
  if (series < 2) return;
  const legend = chart.createDiv("annals-chart-legend");
  for (const text of measure.columns) legend.createSpan({ text });
}

function drawTable(
  parent: HTMLElement,
  { columns, read }: Measure,
  weeks: WeekFigures[],
  open: (week: Week) => void,
): void {
  const table = parent.createDiv("annals-chart-table").createEl("table");
  const head = table.createEl("thead").createEl("tr");
  for (const text of ["Week", ...columns]) head.createEl("th", { text, attr: { scope: "col" } });
  const body = table.createEl("tbody");
  for (const figures of [...weeks].reverse()) {
    const { week, roots } = figures;
    const row = body.createEl("tr");
    const link = row
      .createEl("th", { attr: { scope: "row" } })
      .createEl("a", { text: week.key, href: "#", title: daysOf(week) });
    link.addEventListener("click", (event) => {
      event.preventDefault();
      open(week);
    });
    const cells = read(figures)?.cells;
    for (const text of cells ?? []) row.createEl("td", { text });
    if (cells) continue;
    const attr = { colspan: columns.length };
    row.createEl("td", { cls: "annals-muted", text: absence(roots), attr });
  }
}

function absence(roots: number): string {
  return roots === 0 ? "nothing completed" : notRecorded;
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
