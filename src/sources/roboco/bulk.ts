import { groupBy } from "../../values/groups";
import { caps, type Row } from "./wire";

type Rows = ReadonlyMap<string, Row>;
type Wanted = ReadonlySet<string>;

/** One request costs about as much as this many bodies that we did not need. */
const bodiesPerRequest = 50;

function isWorthIt(wanted: number, size: number): boolean {
  return wanted >= 2 && wanted * bodiesPerRequest >= size;
}

/** Lists of whole tasks, by status and team, that hold enough of the wanted ones. */
export function filteredLists(rows: Rows, wanted: Wanted): string[] {
  const pathsFor = (group: Row[], query: string, by: ("status" | "team")[]): string[] => {
    const [field, ...later] = by;
    if (group.length > caps.bodies && field) {
      return [...groupBy(group, (row) => row[field])].flatMap(([value, part]) =>
        value ? pathsFor(part, `${query}&${field}=${encodeURIComponent(value)}`, later) : [],
      );
    }
    const hits = group.filter(({ id }) => wanted.has(id)).length;
    return isWorthIt(hits, group.length) ? [`/tasks?limit=${caps.bodies}${query}`] : [];
  };
  const all = [...rows.values()];
  // Filtered lists begin with the most urgent and the oldest, so the newest are mostly other tasks.
  const newest = all.length > caps.bodies ? pathsFor(all, "", []) : [];
  return [...newest, ...pathsFor(all, "", ["status", "team"])];
}

/**
 * Lists of subtrees that hold enough of the wanted tasks. The server hangs on a parent cycle, so
 * the walk starts only at tasks with no parent, from which no cycle can be reached.
 */
export function treeLists(rows: Rows, wanted: Wanted): string[] {
  const children = groupBy(rows.values(), (row) => row.parentId);
  const roots = children.get(undefined) ?? [];
  const downwards = [...roots];
  for (const { id } of downwards) for (const child of children.get(id) ?? []) downwards.push(child);

  const below = new Map(downwards.map(({ id }) => [id, { size: 0, wanted: 0 }]));
  for (const { id, parentId } of downwards.reverse()) {
    const [own, parent] = [below.get(id), below.get(parentId ?? "")];
    if (!own || !parent) continue;
    parent.size += own.size + 1;
    parent.wanted += own.wanted + Number(wanted.has(id));
  }

  const paths: string[] = [];
  const tops = [...roots];
  for (const { id } of tops) {
    const tree = below.get(id);
    if (!tree || tree.wanted < 2) continue;
    if (tree.size <= caps.bodies && isWorthIt(tree.wanted, tree.size)) {
      paths.push(`/tasks/${id}/descendants`);
      continue;
    }
    const direct = children.get(id) ?? [];
    if (isWorthIt(direct.filter((child) => wanted.has(child.id)).length, direct.length))
      paths.push(`/tasks/${id}/subtasks`);
    for (const child of direct) tops.push(child);
  }
  return paths;
}
