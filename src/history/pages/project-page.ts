import { isOpen } from "../../tasks/finding";
import { count } from "../../wording/phrases";
import type { Shipped } from "../../vault/shipped";
import { byName, peopleOn, projectOf, type Noted, type Work } from "../work";
import { describeRoot, details, figureTable, list, longestList, section, taskLink } from "./blocks";
import type { Page, PageLinks } from "./page";

/** A tree can span projects, and then counts in each of them. */
export function projectPages(work: Work): Page[] {
  const shipped = byName(work.shipped, (root) => work.treeOf(root).map(projectOf));
  return [...byName(work.tasks, (task) => [projectOf(task)])].map(([name, tasks]) => ({
    kind: "project",
    name,
    render(links) {
      const roots = shipped.get(name) ?? [];
      return [
        roots.length > 0 ? section("## Figures", figureTable([["All time", roots]])) : "",
        section("## Open findings", openFindings(tasks, links)),
        section("## Shipped", ...shippedByWeek(roots, work, links)),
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
function shippedByWeek(roots: readonly Shipped[], work: Work, links: PageLinks): string[] {
  const weeks = [...byName(roots, (root) => [work.weekOf(root)?.key ?? ""])].reverse();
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
  return list([...byName(tasks, peopleOn)], ([name, own]) =>
    details(links.page("person", name), count(own.length, "task")),
  );
}
