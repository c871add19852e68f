import type { TaskLink } from "../../tasks/task";
import { countBy } from "../../values/groups";
import { keyAt, keyOf, type Issue } from "./wire";

/** An issue with its place among the others, which it names by their keys. */
export interface Placed {
  issue: Issue;
  parent?: string;
  links: TaskLink[];
}

/** The issues that a route under an issue gives. None when the server will not say. */
export type Ask = (issue: Issue, route: string) => Promise<Issue[]>;

/**
 * Places a repository's issues, with their sub-issues in other repositories and all that they are
 * linked to. Asks only where an issue's own counts show that something is not known yet.
 */
export async function relate(own: readonly Issue[], ask: Ask): Promise<Map<string, Placed>> {
  const placed = new Map<string, Placed>();
  const place = (issue: Issue): Placed => {
    const known = placed.get(keyOf(issue)) ?? { issue, links: [] };
    placed.set(keyOf(issue), known);
    return known;
  };
  const inTrees = new Set(own.map(place));

  const ownChildren = countBy(own, ({ parent_issue_url: url }) => url && keyAt(url));
  for (const { issue } of inTrees) {
    const key = keyOf(issue);
    if ((issue.sub_issues_summary?.total ?? 0) <= (ownChildren.get(key) ?? 0)) continue;
    for (const child of await ask(issue, "sub_issues"))
      inTrees.add(Object.assign(place(child), { parent: key }));
  }

  for (const member of inTrees) {
    const { issue, links } = member;
    const named = issue.parent_issue_url && keyAt(issue.parent_issue_url);
    const parent = named && placed.get(named);
    if (parent && inTrees.has(parent)) member.parent = named;
    else if (named && !member.parent) {
      // Its parent's tree is another repository's history, so here the issue is a root.
      links.push({ kind: "related", id: named });
      if (!parent) (await ask(issue, "parent")).forEach(place);
    }
    if (!issue.issue_dependencies_summary?.total_blocked_by) continue;
    for (const blocker of await ask(issue, "dependencies/blocked_by"))
      links.push({ kind: "waits-for", id: keyOf(place(blocker).issue) });
  }

  const waitedFor = countBy(
    [...inTrees].flatMap(({ links }) => links.filter(({ kind }) => kind === "waits-for")),
    ({ id }) => id,
  );
  for (const { issue, links } of inTrees) {
    const total = issue.issue_dependencies_summary?.total_blocking ?? 0;
    if (total <= (waitedFor.get(keyOf(issue)) ?? 0)) continue;
    for (const blocked of await ask(issue, "dependencies/blocking"))
      if (!inTrees.has(place(blocked))) links.push({ kind: "blocks", id: keyOf(blocked) });
  }
  return placed;
}
