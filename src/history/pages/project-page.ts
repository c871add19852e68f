import { isOpen } from "../../tasks/finding";
import type { VaultModel } from "../../vault/model";
import { peopleOn, projectOf, type Noted } from "../../vault/noted";
import { isShipped, type Finished } from "../../vault/finished";
import { count } from "../../wording/phrases";
import {
  byName,
  describeRoot,
  details,
  figureTable,
  list,
  longestList,
  notShipped,
  section,
  taskLink,
} from "./blocks";
import type { Page, PageLinks } from "./page";

/** A tree can span projects, and then counts in each of them. */
export function projectPages(model: VaultModel): Page[] {
  const finished = byName(model.finished, (root) => model.treeOf(root.note).map(projectOf));
  return [...byName(model.tasks, (task) => [projectOf(task)])].map(([name, tasks]) => ({
    kind: "project",
    name,
    render(links) {
      const roots = finished.get(name) ?? [];
      return [
        roots.length > 0 ? section("## Figures", figureTable([["All time", roots]])) : "",
        section("## Open findings", openFindings(tasks, links)),
        section("## Shipped", ...shippedByWeek(roots.filter(isShipped), model, links)),
        notShipped(roots, links),
        section("## Not finished", unfinished(tasks, links)),
        section("## People", people(tasks, links)),
      ];
    },
  }));
}

function openFindings(tasks: readonly Noted[], links: PageLinks): string {
  const amountIn = ({ facts }: Noted): number => facts.findings?.filter(isOpen).length ?? 0;
  return list(
    tasks.filter((task) => amountIn(task) > 0),
    (task) => details(taskLink(task, links), count(amountIn(task), "open finding")),
    20,
  );
}

/** The latest roots are listed. Each earlier week is a link to its report. */
function shippedByWeek(roots: readonly Finished[], model: VaultModel, links: PageLinks): string[] {
  const weeks = [...byName(roots, (root) => [model.weekOf(root)?.key ?? ""])].reverse();
  const blocks: string[] = [];
  const earlier: string[] = [];
  let listed = 0;
  for (const [key, own] of weeks) {
    const name = key ? links.page("week", key) : "No date on record";
    if (listed >= longestList) earlier.push(`- ${details(name, count(own.length, "root"))}`);
    else
      blocks.push(
        section(
          `### ${name}`,
          list(own, (root) => describeRoot(root, links)),
        ),
      );
    listed += own.length;
  }
  return [...blocks, section("### Earlier", earlier.join("\n"))];
}

function unfinished(tasks: readonly Noted[], links: PageLinks): string {
  const open = tasks.filter(({ facts }) => facts.state === "open");
  return list(open, (task) => taskLink(task, links), 50);
}

function people(tasks: readonly Noted[], links: PageLinks): string {
  return list([...byName(tasks, ({ facts }) => peopleOn(facts))], ([name, own]) =>
    details(links.page("person", name), count(own.length, "task")),
  );
}
