import { plainText } from "../../markdown/escape";
import { dependenciesOf, heldUp } from "../../tasks/critical-path";
import { reworkRounds, sentBack } from "../../tasks/rework";
import { formatSpan } from "../../tasks/time";
import { addTo } from "../../values/groups";
import { compareText } from "../../values/order";
import type { VaultModel } from "../../vault/model";
import { projectOf, type Noted } from "../../vault/noted";
import { isShipped, spanOf, type Finished } from "../../vault/finished";
import { count } from "../../wording/phrases";
import {
  byName,
  describeRoot,
  details,
  figureTable,
  list,
  notShipped,
  section,
  taskLink,
} from "./blocks";
import type { Page, PageLinks } from "./page";

const mostBottlenecks = 5;

/** A root counts, with its whole tree, in the week in which it was completed. */
export function weekPages(model: VaultModel): Page[] {
  const keyOf = (root: Finished): string[] => [model.weekOf(root)?.key ?? []].flat();
  const weeks = [...byName(model.finished, keyOf)];
  return weeks.map(([name, finished], place) => ({
    kind: "week",
    name,
    render(links) {
      const week = finished[0] && model.weekOf(finished[0]);
      const roots = finished.filter(isShipped);
      const before = weeks[place - 1];
      const tasks = roots.flatMap((root) => model.treeOf(root.note));
      const earlier = before ? ` The report before it is ${links.page("week", before[0])}.` : "";
      return [
        `The roots completed from ${week?.firstDay} to ${week?.lastDay} (${plainText(model.zone)}), with their trees.${earlier}`,
        section(
          "## Figures",
          figureTable(before ? [[name, finished], before] : [[name, finished]]),
        ),
        section("## Bottlenecks", bottlenecks(roots, tasks, model, links)),
        section("## Rework", rework(roots, tasks, links)),
        section("## Shipped", ...shippedByProject(roots, links)),
        notShipped(finished, links),
      ];
    },
  }));
}

function bottlenecks(
  roots: Finished[],
  tasks: Noted[],
  model: VaultModel,
  links: PageLinks,
): string {
  const longest = (spans: [Pick<Noted, "path" | "facts">, number | undefined, string?][]): string =>
    list(
      spans
        .filter(([, millis]) => millis)
        .sort(([a, x = 0], [b, y = 0]) => y - x || compareText(a.path, b.path))
        .slice(0, mostBottlenecks),
      ([task, millis = 0, remark]) => details(taskLink(task, links), formatSpan(millis), remark),
    );
  return [
    section("### Took longest", longest(roots.map(({ note, cycleMillis }) => [note, cycleMillis]))),
    section(
      "### Waited longest to start",
      longest(tasks.map((task) => [task, spanOf(task.facts.createdAt, task.facts.startedAt)])),
    ),
    section("### Held up other work", longest(holdUps(tasks, model))),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** Each dependency, with the longest that a task waited for it and how many did. */
function holdUps(tasks: readonly Noted[], model: VaultModel): [Noted, number, string][] {
  const waits = new Map<Noted, number[]>();
  for (const { source, facts } of tasks) {
    for (const other of dependenciesOf(model.forestOf(source), facts)) {
      const dependency = model.find(source, other.id);
      const waited = spanOf(facts.createdAt, other.completedAt);
      // A task that was finished first did not wait.
      const cameFirst = spanOf(other.completedAt, facts.completedAt) !== undefined;
      if (!dependency || waited === undefined || !heldUp(other, facts) || !cameFirst) continue;
      addTo(waits, dependency, waited);
    }
  }
  return [...waits].map(([task, spans]) => [
    task,
    spans.reduce((a, b) => Math.max(a, b)),
    `${count(spans.length, "task")} waited for it`,
  ]);
}

function rework(roots: readonly Finished[], tasks: readonly Noted[], links: PageLinks): string {
  if (roots.every((root) => root.rework === undefined)) return "";
  const bounced = tasks
    .filter(({ facts }) => reworkRounds(facts) > 0)
    .sort((a, b) => reworkRounds(b.facts) - reworkRounds(a.facts) || compareText(a.path, b.path));
  const describe = (task: Noted): string => {
    const { findings } = task.facts;
    const raised = findings && count(findings.length, "finding");
    return details(taskLink(task, links), sentBack(reworkRounds(task.facts)), raised);
  };
  return list(bounced, describe, 20) || "No work was sent back.";
}

function shippedByProject(roots: readonly Finished[], links: PageLinks): string[] {
  const projectsOf = ({ note }: Finished): string[] => [projectOf(note)];
  return [...byName(roots, projectsOf)].map(([project, own]) =>
    section(
      `### ${links.page("project", project)}`,
      list(own, (root) => describeRoot(root, links)),
    ),
  );
}
