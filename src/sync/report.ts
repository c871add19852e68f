import { sectionTitles } from "../notes/format";
import type { Undone } from "../notes/merge";
import { count } from "../wording/phrases";

/** How each item of a sync can end, and how to say it. */
export const outcomeLabels = {
  created: "created",
  updated: "updated",
  rescued: "updated, with your words moved to “Rescued text”",
  unchanged: "unchanged",
  kept: "kept, though no longer in the tracker",
  newer: "left alone, being newer than the source",
  forgotten: "forgotten",
  waiting: "waiting for a note that is empty or cannot be read",
  "needs-repair": "in need of repair",
  "awaits-adoption": "with a note of RoboCo's to adopt",
  duplicate: "with more than one note",
  unreadable: "unreadable at the source",
  failed: "failed",
} as const;

export type Outcome = keyof typeof outcomeLabels;

const problems: readonly Outcome[] = [
  "needs-repair",
  "awaits-adoption",
  "duplicate",
  "unreadable",
  "failed",
];

export interface SyncItem {
  outcome: Outcome;
  /** As in `annals_id`. Absent for a record too broken to have one. */
  id?: string;
  path?: string;
  /** The cause and the remedy. */
  message?: string;
}

export interface SyncReport {
  source: string;
  /** Nothing was written: the outcomes are what a sync would do. */
  dryRun: boolean;
  /** It was stopped early. The next sync goes on from there. */
  cancelled: boolean;
  /** Tasks at the source, open ones too. */
  tasks: number;
  /** The selected roots, the tasks in their trees, and the tasks outside that those link to. */
  selected: { roots: number; tasksInTrees: number; linkedTasks: number };
  /** Completed tasks whose root is still open. */
  underOpenRoots: number;
  /** Its tasks are written in notes, where none has a type. */
  hasNoTypes?: true;
  /** Ticked boxes that get no note, as they have no subtasks. */
  loneBoxes?: number;
  /** Every project at the source. */
  projects: string[];
  counts: Record<Outcome, number>;
  /** Each item that was written or needs attention. */
  items: SyncItem[];
  /** Why some tasks may be missing. */
  incomplete?: string;
  warnings: string[];
  /** How to keep what this sync has undone. */
  hints?: string[];
}

export function addHints(report: SyncReport, { properties, sections }: Undone): void {
  const hints = [
    ...properties
      .filter((name) => !name.startsWith("annals_"))
      .map(
        (name) =>
          `The sync writes "${name}". To have that property for yourself, rename the sync's or leave it out, under "Shape of notes".`,
      ),
    ...sections.map(
      (name) =>
        `A deleted "${sectionTitles[name]}" section is back. To do without it, switch it off under "Shape of notes".`,
    ),
  ];
  if (hints.length > 0) report.hints = [...new Set([...(report.hints ?? []), ...hints])].sort();
}

export function noCounts(): Record<Outcome, number> {
  return Object.fromEntries(Object.keys(outcomeLabels).map((outcome) => [outcome, 0])) as Record<
    Outcome,
    number
  >;
}

export function isProblem(item: Pick<SyncItem, "outcome">): boolean {
  return problems.includes(item.outcome);
}

export function hasProblems(report: SyncReport): boolean {
  return report.incomplete !== undefined || report.items.some(isProblem);
}

export function notesWritten({ counts }: SyncReport): number {
  return counts.created + counts.updated + counts.rescued;
}

/** `3 created, 1 updated, 40 unchanged` */
export function describeCounts({ counts }: SyncReport): string {
  const parts = (Object.keys(outcomeLabels) as Outcome[])
    .filter((outcome) => counts[outcome] > 0)
    .map((outcome) => count(counts[outcome], outcomeLabels[outcome], outcomeLabels[outcome]));
  return parts.join(", ") || "no completed work yet";
}

/** `how` says where this front end names the types. */
export function describeUnderOpenRoots(
  { underOpenRoots: amount, hasNoTypes }: SyncReport,
  how: string,
): string[] {
  const lie = count(amount, "finished task lies", "finished tasks lie");
  const remedy = hasNoTypes ? "" : ` If such parents only group work, name their type ${how}.`;
  return amount > 0
    ? [`${lie} under a parent that is still open, and so in no history yet.${remedy}`]
    : [];
}

export function describeLoneBoxes({ loneBoxes }: SyncReport, how: string): string[] {
  const have = count(loneBoxes ?? 0, "ticked box has", "ticked boxes have");
  return loneBoxes ? [`${have} no subtasks, and so no note. ${how}`] : [];
}
