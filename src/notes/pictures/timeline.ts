import { joiner } from "../../markdown/escape";
import type { TaskFacts } from "../../tasks/task";
import { count } from "../../wording/phrases";
import { titleOf, type Mentions } from "../mentions";
import type { FoldedTree } from "./fold";
import { criticalMark, label, mermaidBlock } from "./mermaid";
import { extentOf, phaseKindsIn, phaseMeanings, timelineRows, type TimelineRow } from "./phases";

/** Mermaid's tag for each kind of bar, and the colour that it gives. */
const looks = {
  waiting: { tag: "done, ", colour: "Grey" },
  work: { tag: "active, ", colour: "Blue" },
  open: { tag: "", colour: "Purple" },
  rework: { tag: "crit, ", colour: "Red" },
} as const;

/** The colours are fixed because the legend names them. */
const settings = {
  // On a phone it keeps its size and scrolls, as its labels would shrink past reading.
  gantt: {
    displayMode: "compact",
    useWidth: 700,
    useMaxWidth: false,
    leftPadding: 230,
    rightPadding: 40,
  },
  themeVariables: {
    doneTaskBkgColor: "lightgrey",
    activeTaskBkgColor: "skyblue",
    taskBkgColor: "plum",
    critBkgColor: "tomato",
  },
};

const [minute, hour, day] = [60_000, 3_600_000, 86_400_000];
const ticks = [
  ["1second", 1000],
  ["10second", 10_000],
  ["1minute", minute],
  ["5minute", 5 * minute],
  ["15minute", 15 * minute],
  ["1hour", hour],
  ["3hour", 3 * hour],
  ["12hour", 12 * hour],
  ["1day", day],
  ["2day", 2 * day],
  ["1week", 7 * day],
  ["1month", 30 * day],
  ["3month", 91 * day],
  ["12month", 365 * day],
] as const;
const mostTicks = 7;
const mostSteps = 8;

export function renderTimeline(tree: FoldedTree, mentions: Mentions): string {
  const rows = timelineRows(tree);
  if (rows.length === 0) return "";
  const titles = new Set<string>();
  const lines = rows.flatMap(({ task, phases, isCritical }) => {
    let title = `${isCritical ? `${criticalMark} ` : ""}${label(titleOf(task), 34)}`;
    // Mermaid would put two tasks with one title in one row.
    while (titles.has(title)) title += joiner;
    titles.add(title);
    // A bar must have a name, and a visible one would run into the next bar.
    const bars = phases.map(({ kind, from, to }) => `${joiner} :${looks[kind].tag}${from}, ${to}`);
    return [`section ${title}`, ...bars];
  });
  // Times as numbers mean the same in every zone. Mermaid labels the axis in the reader's.
  const chart = ["dateFormat x", ...axisFor(rows), "todayMarker off", ...lines];
  return [
    mermaidBlock("gantt", settings, chart),
    `_${[...legendOf(rows), ...omissions(tree, rows)].join(" ")}_`,
    describePath(tree.criticalPath, mentions),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function axisFor(rows: readonly TimelineRow[]): string[] {
  const { from, to } = extentOf(rows);
  const [interval, size = Infinity] = ticks.find(([, n]) => (to - from) / n <= mostTicks) ?? [];
  const format =
    size < minute ? "%H:%M:%S" : size < day ? "%e %b %H:%M" : size < 30 * day ? "%e %b" : "%b %Y";
  return [`axisFormat ${format}`, ...(interval ? [`tickInterval ${interval}`] : [])];
}

function legendOf(rows: readonly TimelineRow[]): string[] {
  return phaseKindsIn(rows).map((kind) => `${looks[kind].colour}: ${phaseMeanings[kind]}.`);
}

function omissions({ shown, size }: FoldedTree, rows: readonly TimelineRow[]): string[] {
  const undated = shown.length - rows.length;
  return [
    size > shown.length ? `It shows ${rows.length} of ${count(size, "task")}.` : "",
    undated > 0 ? `${count(undated, "task has", "tasks have")} no dates to draw.` : "",
  ].filter(Boolean);
}

function describePath(path: readonly TaskFacts[], mentions: Mentions): string {
  const steps = path.slice(0, -1);
  if (steps.length === 0) return "";
  const named = steps.slice(-mostSteps).map(({ id }) => mentions.task(id));
  const earlier = steps.length > mostSteps ? [count(steps.length - mostSteps, "earlier task")] : [];
  const doubt = path.some((task) => task.linksMayBeMissing)
    ? ", by the dependencies on record"
    : "";
  return `${criticalMark} Critical path${doubt}: ${[...earlier, ...named, "this task"].join(" → ")}`;
}
