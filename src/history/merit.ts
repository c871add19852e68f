import { commitsIn, linesIn } from "../tasks/evidence";
import { isSevere } from "../tasks/finding";
import { sentBack } from "../tasks/rework";
import type { Finished } from "../vault/finished";
import { count } from "../wording/phrases";

/** How much a root deserves a story. */
export interface Merit {
  weight: number;
  /** The weightiest first. */
  reasons: string[];
}

/** A lone task joins the queue from this weight on, which takes a setback, a very large change or several lesser signs. */
const enough = 3.5;

/** Sizes count by their logarithm, and each sign has a ceiling, so that none drowns the rest. */
export function meritOf({
  note,
  tree,
  rework = 0,
  findings = [],
  dependents,
  lines,
}: Finished): Merit {
  const subtasks = note.root.treeIds.length - 1;
  const commits = commitsIn(tree);
  const allLines = linesIn(commits);
  const severe = findings.filter(isSevere).length;
  const { priority = "" } = note.facts;
  const urgency = /^(?:p0|critical|urgent|highest|blocker)$/i.test(priority)
    ? 2
    : Number(/^(?:p1|high)$/i.test(priority));
  const signs: [number, string][] = [
    [Math.min(8, 2 * Math.log2(1 + subtasks)), count(subtasks, "subtask")],
    [
      Math.min(4, Math.log2(lines / 100)),
      `${lines < allLines - 1 ? "a share of " : ""}${count(allLines, "changed line")}`,
    ],
    [Math.min(6, 4 * rework), sentBack(rework)],
    [commits.some(({ revertedBy }) => revertedBy) ? 4 : 0, "a revert"],
    [
      Math.min(6, 2 * severe + Math.sign(findings.length)),
      severe > 0 ? count(severe, "serious finding") : count(findings.length, "finding"),
    ],
    [urgency, `priority ${priority}`],
    [Math.min(4, Math.log2(1 + dependents)), `${count(dependents, "task")} depended on it`],
  ];
  const shown = signs.filter(([weight]) => weight > 0).sort(([a], [b]) => b - a);
  return {
    weight: shown.reduce((sum, [weight]) => sum + weight, 0),
    reasons: shown.map(([, reason]) => reason),
  };
}

export function deservesStory(root: Finished, merit?: Merit): boolean {
  const {
    facts,
    root: { treeIds },
  } = root.note;
  // Someone gave this task a note of its own in TaskNotes, or a checklist.
  const isWrittenUp = facts.place && !facts.place.isLone && !facts.place.occurrence;
  return (
    isWrittenUp === true ||
    treeIds.length > 1 ||
    facts.findings !== undefined ||
    (merit ?? meritOf(root)).weight >= enough
  );
}
