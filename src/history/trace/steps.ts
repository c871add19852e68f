import { firstSentence } from "../../markdown/prose";
import { titleOf } from "../../notes/mentions";
import { shortIdOfFinding } from "../../notes/render-findings";
import { locationOf, summaryOf, type Finding } from "../../tasks/finding";
import { shortIdOf } from "../../tasks/identity";
import type { TaskNote } from "../../vault/catalog";
import { spoken } from "../../wording/phrases";

/** In the order of a chain. */
export const stages = ["question", "package", "task", "finding", "narrative"] as const;
export type Stage = (typeof stages)[number];

export const stageNames: Record<Stage, string> = {
  question: "Question",
  package: "Work package",
  task: "Task",
  finding: "Finding",
  narrative: "Narrative",
};

/** One thing that a chain can pass through. */
export interface Step {
  /** Unique in the vault. */
  key: string;
  stage: Stage;
  /** As people write it: `Q7`, `WP02`, `F-1a2b3c4d`, a task's id. */
  id: string;
  title: string;
  /** A verdict, a status or the like. */
  detail: string;
  path: string;
  /** Counted from 1. */
  line?: number;
  /** The heading that it stands under. */
  heading?: string;
  /** The note of the task that it is, or that it belongs to. */
  note?: TaskNote;
}

export function taskKey({ source, id }: Pick<TaskNote, "source" | "id">): string {
  return JSON.stringify(["task", source, id]);
}

export function taskStep(note: TaskNote): Step {
  const { facts, path } = note;
  const id = shortIdOf(note.id);
  const [title, detail] = facts ? [titleOf(facts), spoken(facts.status)] : [id, ""];
  return { key: taskKey(note), stage: "task", id, title, detail, path, note };
}

export function findingSteps(note: TaskNote): Step[] {
  return (note.facts?.findings ?? []).map((finding) => ({
    key: JSON.stringify(["finding", note.source, note.id, finding.id]),
    stage: "finding",
    id: shortIdOfFinding(finding),
    title: finding.title ?? finding.actual ?? summaryOf(finding),
    detail: describeFinding(finding),
    path: note.path,
    heading: "Findings",
    note,
  }));
}

/** One or none: a digest is no narrative. */
export function narrativeSteps(note: TaskNote): Step[] {
  if (!note.root?.text) return [];
  const { text, state, by, draft } = note.root;
  const author = draft?.model ?? by;
  return [
    {
      key: JSON.stringify(["narrative", note.source, note.id]),
      stage: "narrative",
      id: "narrative",
      title: firstSentence(text) || "Narrative",
      detail: author ? `${state} · by ${author}` : state,
      path: note.path,
      heading: "Narrative",
      note,
    },
  ];
}

export function stepsIn(note: TaskNote): Step[] {
  return [taskStep(note), ...findingSteps(note), ...narrativeSteps(note)];
}

export function describeFinding(finding: Finding): string {
  return [finding.severity, spoken(finding.status), locationOf(finding)]
    .filter(Boolean)
    .join(" · ");
}
