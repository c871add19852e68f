import { codeSpan, plainText } from "../../markdown/escape";
import { replaceVaultLinks } from "../../markdown/links";
import { hasWords } from "../../markdown/words";
import { titleOf } from "../../notes/mentions";
import { commitsIn } from "../../tasks/evidence";
import { isSevere, summaryOf } from "../../tasks/finding";
import { sentBack } from "../../tasks/rework";
import { groupBy } from "../../values/groups";
import { compareText } from "../../values/order";
import { unworkedGroups, type Finished } from "../../vault/finished";
import type { Noted } from "../../vault/noted";
import { clip, count } from "../../wording/phrases";
import { details, figureTable } from "../pages/blocks";
import type { Contents } from "./contents";
import { workKinds } from "./work-kind";

/** Lines that a reader opens on request. */
export interface Fold {
  title: string;
  lines: string[];
}

/** Markdown, or a fold, which a note, plain Markdown and HTML each write in their own way. */
export type Block = string | Fold;

/** Names a task in Markdown, with a way to its note. */
export type TaskNamer = (task: Noted, label: string) => string;

export interface LooseCommit {
  hash: string;
  subject: string;
  lines: number;
}

/** With a summary of ordinary length, what shows stays under 600 words. */
const wordsInSight = 380;
const mostLines = 1000;
const mostProjects = 5;

export function reportBlocks(contents: Contents, name: TaskNamer): Block[] {
  const named = (task: Noted): string => name(task, clip(titleOf(task.facts), 100));
  const line = (root: Finished): string => `- ${named(root.note)}${caveatOn(root)}`;
  const lit = new Set(contents.highlights.map(({ root }) => root));
  const highlights = contents.highlights.map(
    ({ root, gist, from }) =>
      `- **${named(root.note)}**${caveatOn(root)}: ${plainText(clip(gist, 180))} _(${from})_`,
  );
  const unsorted = contents.byKind.get("other") ?? [];
  const groups: [string, Finished[]][] =
    unsorted.length < contents.shipped.length
      ? [...contents.byKind].map(([kind, roots]) => [workKinds[kind], roots])
      : byProject(unsorted);
  const rest = groups.map(([title, roots]) => ({
    heading: `## ${title}`,
    lines: roots.filter((root) => !lit.has(root)).map(line),
  }));
  const troubles = troublesOf(contents, named);
  const withInSight = (most: number): Block[] => [
    ...headed("## Highlights", [highlights.join("\n")]),
    ...rest.flatMap(({ heading, lines }) => headed(heading, folded(lines, most))),
    ...headed(
      "## What went wrong",
      troubles.flatMap(({ title, lines }) =>
        lines.length > Math.min(3, most)
          ? { title, lines }
          : headed(`**${title}**`, [lines.join("\n")]),
      ),
    ),
    ...headed("## Closed with no sign of work", unworked(contents, named)),
    ...figures(contents),
  ];
  const blocks =
    [10, 6, 4, 2].map(withInSight).find((some) => wordsShown(some) <= wordsInSight) ??
    withInSight(0);
  return blocks.map((block) => (typeof block === "string" ? block : capped(block)));
}

/** The commits that changed code, and that no note lists. */
export function looseBlocks(commits: readonly LooseCommit[]): Block[] {
  const heading = "## Commits with no task";
  if (commits.length === 0)
    return [heading, "None, in the repositories that this device can read."];
  const lines = commits.map(
    ({ hash, subject, lines }) =>
      `- ${details(`${codeSpan(hash.slice(0, 8))} ${plainText(subject)}`, count(lines, "line"))}`,
  );
  const title = `${count(commits.length, "commit")} that no task here accounts for, the largest first`;
  return [heading, capped({ title, lines })];
}

/** For work of which no kind is known. The largest projects come first, and all others share a list. */
function byProject(roots: Finished[]): [title: string, roots: Finished[]][] {
  const largest = [...groupBy(roots, ({ note }) => note.facts.project ?? "")]
    .filter(([name, group]) => name && group.length > 1)
    .sort(([a, x], [b, y]) => y.length - x.length || compareText(a, b))
    .slice(0, mostProjects);
  const listed = new Set(largest.flatMap(([, group]) => group));
  return [
    ...largest.map(([name, group]): [string, Finished[]] => [`In ${plainText(name)}`, group]),
    [listed.size > 0 ? workKinds.other : "Finished", roots.filter((root) => !listed.has(root))],
  ];
}

function caveatOn({ tree }: Finished): string {
  const commits = commitsIn(tree);
  const reverted = commits.filter(({ revertedBy }) => revertedBy).length;
  return reverted === 0 ? "" : ` (${reverted < commits.length ? "partly " : ""}reverted)`;
}

function capped({ title, lines }: Fold): Fold {
  const rest =
    lines.length > mostLines ? [`- and ${count(lines.length - mostLines, "more", "more")}`] : [];
  return { title, lines: [...lines.slice(0, mostLines), ...rest] };
}

function headed(heading: string, blocks: Block[]): Block[] {
  const body = blocks.filter(Boolean);
  return body.length > 0 ? [heading, ...body] : [];
}

function folded(lines: string[], most: number): Block[] {
  if (lines.length <= most + 1) return [lines.join("\n")];
  const title = most > 0 ? count(lines.length - most, "more", "more") : `All ${lines.length}`;
  return [lines.slice(0, most).join("\n"), { title, lines: lines.slice(most) }];
}

function wordsShown(blocks: Block[]): number {
  const shown = blocks.map((block) => (typeof block === "string" ? block : block.title)).join(" ");
  return replaceVaultLinks(shown, (_target, label) => label)
    .split(/\s+/)
    .filter(hasWords).length;
}

function troublesOf({ shipped, notShipped }: Contents, named: (task: Noted) => string): Fold[] {
  const fold = (
    title: string,
    roots: Finished[],
    say: (root: Finished) => (string | false | undefined)[],
  ): Fold => {
    const lines = roots.flatMap((root) =>
      say(root).flatMap((said) => (said ? `- ${named(root.note)}: ${said}` : [])),
    );
    return { title: `${title} (${lines.length})`, lines };
  };
  return [
    fold("Rework", shipped, ({ rework = 0 }) => [rework > 0 && sentBack(rework)]),
    fold("Reverts", shipped, ({ tree }) =>
      commitsIn(tree).map(
        ({ hash, revertedBy }) =>
          revertedBy &&
          `${codeSpan(hash.slice(0, 8))} was reverted by ${codeSpan(revertedBy.slice(0, 8))}`,
      ),
    ),
    fold("Serious findings", shipped, ({ findings = [] }) =>
      findings
        .filter(isSevere)
        .map((one) =>
          plainText(`${clip(one.actual ?? summaryOf(one), 120)} (${one.severity}, ${one.status})`),
        ),
    ),
    fold("Dropped", notShipped, ({ outcome, why = "" }) => [
      outcome === "dropped" && plainText(why),
    ]),
    fold("Duplicates", notShipped, ({ outcome, why = "" }) => [
      outcome === "duplicate" && plainText(why),
    ]),
  ];
}

function unworked({ notShipped }: Contents, named: (task: Noted) => string): Block[] {
  const roots = unworkedGroups(notShipped).flat();
  const subtasks = roots.reduce((sum, { tree }) => sum + tree.length - 1, 0);
  const title = `${count(roots.length, "root")}${subtasks > 0 ? ` with ${count(subtasks, "subtask")}` : ""}, not counted until someone marks ${roots.length > 1 ? "them" : "it"}`;
  return roots.length > 0
    ? [{ title, lines: roots.map(({ note, why = "" }) => `- ${named(note)}: ${plainText(why)}`) }]
    : [];
}

function figures({ name, roots, before, remarks }: Contents): Block[] {
  const columns: [string, Finished[]][] = [[plainText(name), roots]];
  if (before?.roots.length) columns.push([plainText(before.name), before.roots]);
  return headed("## Figures", [
    roots.length > 0 ? figureTable(columns) : "",
    plainText(remarks.join(" ")),
  ]);
}
