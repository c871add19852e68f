import { codeSpan, plainText } from "../markdown/escape";
import { commitsIn, hasEvidence, partsOf, releaseOf } from "../tasks/evidence";
import type { Commit, TaskFacts } from "../tasks/task";
import { count, listOf } from "../wording/phrases";

const inSight = { commits: 8, parts: 4 };

export const howKnown: Record<NonNullable<Commit["how"]> | "tracker", string> = {
  tracker: "the tracker records it",
  named: "its message names the task",
  branch: "its branch names the task",
  closed: "the task closed in it",
  added: "tied by hand",
};

/** A task's commits and where its dates come from. The first of the tasks sums up the others. */
export function renderCommits(tasks: readonly TaskFacts[]): string {
  const commits = commitsIn(tasks);
  const isRich = tasks.some(hasEvidence);
  const lines = commits.map((commit) => lineFor(commit, isRich));
  const shown = isRich && lines.length > inSight.commits + 2 ? inSight.commits : lines.length;
  const folded = [
    `[!example]- ${count(lines.length - shown, "more commit")}`,
    ...lines.slice(shown),
  ];
  return [
    sumOf(commits, releaseOf(tasks)),
    lines.slice(0, shown).join("\n"),
    shown < lines.length && folded.map((line) => `> ${line}`).join("\n"),
    tasks[0] && !tasks[0].place && originsOf(tasks[0]),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function sumOf(commits: Commit[], release: string | undefined): string | undefined {
  const measured = commits.filter(({ size }) => size);
  if (measured.length === 0) return undefined;
  const total = (at: 1 | 2): number =>
    measured.reduce((sum, { size }) => sum + (size?.[at] ?? 0), 0);
  const parts = partsOf(measured)
    .slice(0, inSight.parts)
    .map(([folder, lines]) => `${codeSpan(folder)}${lines ? ` (${count(lines, "line")})` : ""}`);
  const changed = `${count(measured.length, "commit")}${linesOf(total(1), total(2))}, mostly in ${listOf(parts)}.`;
  return release ? `${changed} First released in ${plainText(release)}.` : changed;
}

function lineFor(
  { hash, subject, author, how, size, pullRequest, revertedBy }: Commit,
  isRich: boolean,
): string {
  const details = [
    `${codeSpan(hash.slice(0, 8))} ${plainText(subject)}`,
    author && plainText(author),
    size && `${count(size[0], "file")}${linesOf(size[1], size[2])}`,
    pullRequest && !subject.includes(pullRequest) && plainText(`pull request ${pullRequest}`),
    isRich && `_${howKnown[how ?? "tracker"]}_`,
    revertedBy && `**reverted** by ${codeSpan(revertedBy.slice(0, 8))}`,
  ];
  return `- ${details.filter(Boolean).join(" · ")}`;
}

function linesOf(added: number, removed: number): string {
  return added + removed > 0 ? `, +${added} −${removed}` : "";
}

/** An inferred fact says where it came from. */
function originsOf({ inferred, completedAt, bounces = 0 }: TaskFacts): string {
  const { keys = [], doneBy, seen, account } = inferred ?? {};
  const names = { createdAt: "creation", startedAt: "start", completedAt: !seen && "completion" };
  const dates = Object.entries(names).flatMap(
    ([key, name]) => (keys.some((one) => one === key) && name) || [],
  );
  return [
    account && `The commit that closed it changed no code, and says: “${plainText(account)}”`,
    dates.length > 0 &&
      `The ${dates.length > 1 ? "dates" : "date"} of its ${listOf(dates)} ${dates.length > 1 ? "are those of the commits" : "is that of the commit"} in which its status changed.`,
    doneBy && `It was done by ${doneBy.slice(0, 10)}, when git first saw it.`,
    seen &&
      `It was seen finished on ${completedAt?.slice(0, 10) ?? ""}. The tracker keeps no date.`,
    keys.includes("bounces") &&
      `Git shows that it was reopened ${bounces > 1 ? `${bounces} times` : "once"}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
