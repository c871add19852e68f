import { dependenciesOf } from "../../tasks/critical-path";
import type { Forest } from "../../tasks/forest";
import type { TaskFacts } from "../../tasks/task";
import { count, spoken } from "../../wording/phrases";
import { titleOf } from "../mentions";
import type { FoldedTree } from "./fold";
import { criticalMark, label, mermaidBlock } from "./mermaid";

const mostOutside = 5;
/** More arrows than this make a tangle, so then only the critical path has any. */
const mostArrows = 19;
const spacing = { wrappingWidth: 260, nodeSpacing: 20, rankSpacing: 50, padding: 8 };
/** A slanting line cuts behind its task's neighbours at any spacing. This one clears them first. */
const curve = "stepAfter";
/** A longer chain keeps its size and scrolls, as shrinking it to fit would leave it unreadable. */
const longestToFit = 4;

interface Arrow {
  from: TaskFacts;
  to: TaskFacts;
}

export function renderGraph(tree: FoldedTree, forest: Forest): string {
  const { shown, folded, criticalPath } = tree;
  const { arrows, outside, leftOut } = dependenciesAmong(tree, forest);
  const tasks = [...shown, ...outside];
  const node = (task: TaskFacts): string => `t${tasks.indexOf(task)}`;
  const text = (task: TaskFacts): string => {
    const mark = criticalPath.includes(task) ? `${criticalMark} ` : "";
    const status = task.state === "completed" ? "" : ` · ${label(spoken(task.status), 24)}`;
    return `"${mark}${label(titleOf(task), 60)}${status}"`;
  };
  const lines = [
    ...shown.flatMap((task, place) => {
      const parent = place > 0 ? forest.parentOf(task.id) : undefined;
      return `${parent ? `${node(parent)} --- ` : ""}${node(task)}[${text(task)}]`;
    }),
    ...shown.flatMap((task) => {
      const amount = folded.get(task.id);
      return amount ? `${node(task)} --- ${node(task)}more>"${count(amount, "more task")}"]` : [];
    }),
    ...outside.map((task) => `${node(task)}([${text(task)}])`),
    ...arrows.map(({ from, to }) => `${node(from)} -.-> ${node(to)}`),
  ];
  const legend = [
    "Solid lines lead to subtasks.",
    arrows.length > 0 && "A dotted arrow points at the task that had to wait.",
    outside.length > 0 && "Rounded tasks are outside this tree.",
    criticalPath.length > 0 && `${criticalMark} marks the critical path.`,
    leftOut > 0 && `${count(leftOut, "dependency is", "dependencies are")} not drawn.`,
  ];
  const useMaxWidth = criticalPath.length <= longestToFit;
  const settings = { flowchart: { useMaxWidth, curve, ...spacing } };
  return `${mermaidBlock("flowchart LR", settings, lines)}\n\n_${legend.filter(Boolean).join(" ")}_`;
}

/** What the shown tasks waited for, the critical path first. Arrows into folded tasks are only counted. */
function dependenciesAmong(
  { shown, criticalPath }: FoldedTree,
  forest: Forest,
): { arrows: Arrow[]; outside: TaskFacts[]; leftOut: number } {
  const members = new Set(forest.treeOf(shown[0]?.id ?? "").map(({ facts }) => facts));
  const all = [...members].flatMap((to) =>
    dependenciesOf(forest, to).map((from) => ({ from, to })),
  );
  const nextOnPath = new Map(criticalPath.map((task, place) => [task, criticalPath[place + 1]]));
  // The next step may have waited because its parent did.
  const isCritical = ({ from, to }: Arrow): number => {
    const next = nextOnPath.get(from);
    return Number(next !== undefined && (next === to || forest.parentOf(next.id) === to));
  };
  const isTangle = all.length > mostArrows && all.some(isCritical);
  const arrows: Arrow[] = [];
  const outside = new Set<TaskFacts>();
  for (const arrow of all.sort((a, b) => isCritical(b) - isCritical(a))) {
    if (arrows.length === mostArrows) break;
    if (!shown.includes(arrow.to) || (isTangle && !isCritical(arrow))) continue;
    if (!members.has(arrow.from) && outside.size < mostOutside) outside.add(arrow.from);
    if (outside.has(arrow.from) || shown.includes(arrow.from)) arrows.push(arrow);
  }
  return { arrows, outside: [...outside], leftOut: all.length - arrows.length };
}
