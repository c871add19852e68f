import { releaseOf } from "../../tasks/evidence";
import { annalsIdOf } from "../../tasks/identity";
import { outcomeNames, type Ending } from "../../tasks/outcome";
import { statedEnding } from "../../vault/finished";
import { VaultModel } from "../../vault/model";
import { isNoted, type Noted } from "../../vault/noted";
import type { TraceDocument } from "./documents";
import { narrativeSteps, taskStep, type Step } from "./steps";
import { Trace } from "./trace";

/** A task that deals with a question. */
export interface WorkTask {
  id: string;
  title: string;
  /** Only `shipped` fixes anything. `removed` left the tracker unfinished. */
  state: "open" | "removed" | Ending["outcome"];
  /** Open work seldom has a note. */
  path: string | null;
  release: string | null;
  /** The first sentence of its root's. */
  narrative: string | null;
}

export interface QuestionWork {
  id: string;
  title: string;
  line: number;
  work: "none" | "planned" | "open" | "done";
  packages: { id: string; path: string; line: number }[];
  tasks: WorkTask[];
}

export interface AuditWork {
  questions: QuestionWork[];
  fixed: number;
  /** The bugs and improvements, and any other question that is worked on all the same. */
  toFix: number;
}

/** `unnoted` has the open tasks that the trace lacks, by the key of what each deals with. */
export function workOf(
  trace: Trace,
  { items }: TraceDocument,
  unnoted: ReadonlyMap<string, Step[]>,
): AuditWork {
  const workOn = (step: Step): Step[] => [...trace.workOn(step), ...(unnoted.get(step.key) ?? [])];
  const questions = items.map((question): QuestionWork => {
    const packages = distinct(workOn(question)).filter(({ stage }) => stage === "package");
    const tasks = distinct([question, ...packages].flatMap(workOn)).flatMap(({ note }) =>
      note && isNoted(note) ? workTask(trace.model, note) : [],
    );
    const has = (state: WorkTask["state"]): boolean => tasks.some((task) => task.state === state);
    const begun = has("open") ? "open" : has("shipped") ? "done" : undefined;
    return {
      id: question.id,
      title: question.title,
      line: question.line,
      work: begun ?? (packages.length > 0 ? "planned" : "none"),
      packages: packages.map(({ id, path, line = 1 }) => ({ id, path, line })),
      tasks,
    };
  });
  return {
    questions,
    fixed: questions.filter(({ work }) => work === "done").length,
    toFix: questions.filter(
      ({ work }, at) => work === "done" || work === "open" || items[at]?.needsWork,
    ).length,
  };
}

function distinct(steps: Step[]): Step[] {
  return [...new Map(steps.map((step) => [step.key, step])).values()];
}

function workTask(model: VaultModel, note: Noted): WorkTask {
  const { source, id, facts, path, left } = note;
  const root = (path ? model.find(source, model.forestOf(source).rootOf(id)) : undefined) ?? note;
  const finished = model.finishedOf(root);
  // A subtask has the outcome that is stated for it, and is no more worked on than its tree.
  const ofTree = root === note || finished?.outcome === "unworked" ? finished : undefined;
  const ending = statedEnding(note) ?? ofTree;
  const unfinished = left ? "removed" : "open";
  const state = facts.state === "open" ? unfinished : (ending?.outcome ?? "shipped");
  const hasShipped = state === "shipped";
  return {
    id: annalsIdOf(source, id),
    title: taskStep(note).title,
    state,
    path: path || null,
    release: (hasShipped ? releaseOf(ofTree?.tree ?? [facts]) : undefined) ?? null,
    narrative: (hasShipped ? narrativeSteps(root)[0]?.title : undefined) ?? null,
  };
}

/** `9 of 14 fixed` */
export function fixedLine({ fixed, toFix }: AuditWork): string {
  return `${fixed} of ${toFix} fixed`;
}

/** What to say after a task's title. */
export function remarkOn({ state, release }: WorkTask): string {
  if (state === "shipped") return release ? `released in ${release}` : "shipped";
  if (state === "removed") return "removed from the tracker unfinished";
  return state === "open" ? state : outcomeNames[state].toLowerCase();
}
