import { isRelease } from "../../git/graph";
import { oneLine } from "../../markdown/escape";
import { commitsIn, compareReleases, releaseOf } from "../../tasks/evidence";
import { millisOf } from "../../tasks/time";
import { compareText } from "../../values/order";
import { isShipped, type Finished } from "../../vault/finished";
import { VaultModel } from "../../vault/model";
import { projectOf } from "../../vault/noted";
import { count, listOf } from "../../wording/phrases";
import { didYouMean, fold } from "../../wording/spelling";
import { liesIn, periodBefore, readPeriod, type Period } from "../period";

export const scopeKinds = ["period", "range", "milestone"] as const;

/** What a report covers, as a person names it. */
export interface ReportScope {
  kind: (typeof scopeKinds)[number];
  value: string;
  project?: string;
}

/** When the two tags of a range were made, in milliseconds. Only git knows that. */
export type TagTimes = [from: number, to: number];

/** The work of one scope. */
export interface Covered {
  /** In its one spelling, which names its note. */
  scope: ReportScope;
  name: string;
  roots: Finished[];
  before?: { name: string; roots: Finished[] };
  /** What could not be placed, or only roughly. */
  remarks: string[];
}

/** Stands for all that no tag holds yet. */
export const unreleased = "HEAD";

/** Throws unless exactly one is given. */
export function scopeFrom(
  given: Partial<Record<ReportScope["kind"] | "project", string>>,
): ReportScope {
  const [kind, other] = scopeKinds.filter((one) => given[one]?.trim());
  if (!kind || other)
    throw new Error(
      "Give one of a period (2026-03), a range of tags (v1.0.0..v1.1.0) and a milestone.",
    );
  return {
    kind,
    value: oneLine(given[kind] ?? ""),
    project: oneLine(given.project ?? "") || undefined,
  };
}

export function tagsOf(range: string): [from: string, to: string] {
  const [, from, to] = /^(\S+?) ?\.{2,3} ?(\S*)$/.exec(range) ?? [];
  if (from && from !== to) return [from, to || unreleased];
  throw new Error(
    `"${range}" is not a range of tags. Write it as v1.0.0..v1.1.0, or v1.1.0..${unreleased} for what is not released.`,
  );
}

/** In its one spelling. Throws, with the remedy, for a scope that means nothing here. */
export function spelledOut(
  { kind, value, project }: ReportScope,
  { tasks, zone }: VaultModel,
): ReportScope {
  const spellings = {
    period: () => readPeriod(value, zone).name.replace(" to ", ".."),
    range: () => tagsOf(value).join(".."),
    milestone: () =>
      spelt(
        "milestone",
        value,
        tasks.flatMap(({ facts }) => facts.milestone ?? []),
      ),
  };
  return {
    kind,
    value: spellings[kind](),
    project: project && spelt("project", project, tasks.map(projectOf)),
  };
}

export function coveredBy(given: ReportScope, model: VaultModel, times?: TagTimes): Covered {
  const scope = spelledOut(given, model);
  const { project } = scope;
  const all = model.finished.filter(
    ({ note }) => !project || model.treeOf(note).some((task) => projectOf(task) === project),
  );
  const { name, ...found } = finders[scope.kind](scope.value, all, model, times);
  return { ...found, scope, name: project ? `${name}, ${project}` : name };
}

type Finder = (
  typed: string,
  all: Finished[],
  model: VaultModel,
  times?: TagTimes,
) => Omit<Covered, "scope">;

const finders: Record<ReportScope["kind"], Finder> = {
  period(typed, all, { zone }) {
    const period = readPeriod(typed, zone);
    const within = (some: Period): Pick<Covered, "name" | "roots"> => ({
      name: some.name,
      roots: all.filter((root) => liesIn(some, endOf(root))),
    });
    const undated = all.filter((root) => isShipped(root) && root.completedAt === undefined).length;
    return {
      ...within(period),
      before: within(periodBefore(period, zone)),
      remarks:
        undated > 0
          ? [
              `${count(undated, "shipped root has", "shipped roots have")} no date, and so no period.`,
            ]
          : [],
    };
  },

  range(typed, all, model, times) {
    const [from, to] = tagsOf(typed);
    const landed = lastLandings(model);
    const releases = [...landed.keys()].sort(compareReleases);
    const isVersioned = isRelease(from) && (isRelease(to) || to === unreleased);
    if (!times && !(isVersioned && releases.length > 0))
      throw new Error(
        `No note here names a release like those of "${typed}". Sync with git switched on, or name the repository.`,
      );
    if (isVersioned && to !== unreleased && compareReleases(from, to) > 0)
      throw new Error(`"${typed}" ends before it begins. Put the earlier tag first.`);
    const upTo = (tag: string): string[] =>
      releases.filter((one) => tag === unreleased || compareReleases(one, tag) <= 0);
    const timeOf = (tag: string): number =>
      tag === unreleased ? Infinity : Math.max(0, ...upTo(tag).map((one) => landed.get(one) ?? 0));
    const isDated = (root: Finished): boolean =>
      !isVersioned || !commitsIn(root.tree).some(({ size, revertedBy }) => size && !revertedBy);
    const between = (
      first: string,
      last: string,
      [start, end] = [timeOf(first), timeOf(last)],
    ): Finished[] => {
      const held = new Set(upTo(last).slice(upTo(first).length));
      return all.filter((root) => {
        if (isDated(root) || root.note.facts.state === "cancelled")
          return liesIn({ from: start + 1, to: end + 1 }, endOf(root));
        const release = releaseOf(root.tree);
        return release === undefined ? last === unreleased : held.has(release);
      });
    };
    const roots = between(from, to, times);
    const earlier = isVersioned
      ? upTo(from).at(-1 - Math.max(1, upTo(to).length - upTo(from).length))
      : undefined;
    const dated = roots.filter((root) => isShipped(root) && isDated(root)).length;
    const span = { from: times?.[0] ?? timeOf(from), to: times?.[1] ?? timeOf(to) };
    const taken = new Set(roots);
    const missed = all.filter(
      (root) =>
        isShipped(root) &&
        !taken.has(root) &&
        !isDated(root) &&
        liesIn(span, root.completedAt) &&
        !releaseOf(root.tree),
    ).length;
    const isUnknown =
      !times && to !== unreleased && upTo(to).length === releases.length && !landed.has(to);
    return {
      name: `${from} to ${to}`,
      roots,
      before: earlier
        ? {
            name: `${earlier} to ${from}`,
            roots: between(earlier, from, times && [timeOf(earlier), times[0]]),
          }
        : undefined,
      remarks: [
        dated > 0 &&
          `${count(dated, "root is", "roots are")} here by the date of completion alone, as no commit ties ${dated > 1 ? "them" : "it"} to a release.`,
        missed > 0 &&
          `${count(missed, "root")} finished in this time ${missed > 1 ? "are" : "is"} left out, as no tag holds the commits.`,
        isUnknown &&
          `No note names the release ${to} or a later one. Check the tag, or sync first.`,
      ].filter((remark) => remark !== false),
    };
  },

  milestone(name, all) {
    const roots = all.filter(({ tree }) => tree.some(({ milestone }) => milestone === name));
    return { name, roots, remarks: [] };
  },
};

/** Some trackers keep no time of a cancellation. */
function endOf({ completedAt, note: { facts } }: Finished): number | undefined {
  return completedAt ?? (facts.state === "cancelled" ? millisOf(facts.updatedAt ?? "") : undefined);
}

/** By release, when the last of its commits on record landed. Its tag is no older. */
function lastLandings({ tasks }: VaultModel): Map<string, number> {
  const landed = new Map<string, number>();
  for (const { release, at = "", landedAt = at } of tasks.flatMap(
    ({ facts }) => facts.commits ?? [],
  ))
    if (release) landed.set(release, Math.max(landed.get(release) ?? 0, millisOf(landedAt) || 0));
  return landed;
}

function spelt(what: string, typed: string, names: string[]): string {
  const known = [...new Set(names)].sort(compareText);
  const name =
    known.find((one) => one === typed) ?? known.find((one) => fold(oneLine(one)) === fold(typed));
  if (name !== undefined) return name;
  const advice =
    didYouMean(typed, known) || (known.length > 0 ? ` There are ${listOf(known, 8)}.` : "");
  throw new Error(`No note here has the ${what} "${typed}".${advice}`);
}
