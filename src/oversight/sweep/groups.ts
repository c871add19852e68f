import type { TaskFacts } from "../../tasks/task";
import { groupByEach } from "../../values/groups";
import { compareText } from "../../values/order";
import { spoken } from "../../wording/phrases";
import { leastForRule } from "./statistics";

export interface Group<T> {
  name: string;
  inside: T[];
  outside: T[];
}

/** The groups that are large enough to compare with the rest, largest first. */
export function comparableGroups<T>(
  items: readonly T[],
  namesOf: (item: T) => readonly (string | undefined)[],
): Group<T>[] {
  return [...groupByEach(items, namesOf)]
    .filter(([, { length }]) => Math.min(length, items.length - length) >= leastForRule)
    .sort(([a, one], [b, other]) => other.length - one.length || compareText(a, b))
    .map(([name, inside]) => {
      const members = new Set(inside);
      return { name, inside, outside: items.filter((item) => !members.has(item)) };
    });
}

/** Where a task was done, as words that go on from "tasks". */
export function placesOf({ team, project }: TaskFacts): (string | undefined)[] {
  return [team && `in team ${spoken(team)}`, project && `in project ${project}`];
}

/** One team is often also one project and one author, and should be reported once. */
export function withoutEchoes<T>(groups: readonly Group<T>[]): Group<T>[] {
  const told = new Set<T>();
  return groups.filter(({ inside }) => {
    const isNews = inside.filter((item) => told.has(item)).length < 0.8 * inside.length;
    if (isNews) for (const item of inside) told.add(item);
    return isNews;
  });
}
