import { isPlan } from "../audits/plan/check";
import type { Step } from "../history/trace/steps";
import { cluesIn } from "../history/trace/clues";
import { readDocument } from "../history/trace/documents";
import { taskStep } from "../history/trace/steps";
import { workOf, type AuditWork } from "../history/trace/work";
import type { KnownTask } from "../oversight/evidence/evidence";
import { forEachInSlices } from "../pacing/slices";
import { addTo } from "../values/groups";
import { Annals } from "./annals";
import { allWork, warningsOf } from "./open-work";
import { tracerOf, wholeTrace } from "./trace";

/** The work on the questions of every audit. Nothing of it is stored. */
export interface Statuses {
  /** By the audit's path. */
  audits: Map<string, AuditWork>;
  /** Why an open task may be missing. */
  warnings: string[];
}

export type AuditStatus = AuditWork & Pick<Statuses, "warnings">;

/** `texts` has an audit and its plan by path, in case the vault lacks them or does not know them as such. */
export async function auditStatuses(
  annals: Annals,
  texts: ReadonlyMap<string, string> = new Map(),
): Promise<Statuses> {
  const all = await allWork(annals);
  const own = await wholeTrace(annals);
  const given = [...texts].flatMap(([path, text]) =>
    own.documents.has(path)
      ? []
      : (readDocument(path, text, isPlan(text) ? "plan" : "audit") ?? []),
  );
  const trace = given.length > 0 ? await tracerOf(annals).traceWith(own.model, given) : own;
  const unnoted = new Map<string, Step[]>();
  const open: KnownTask[] = all.model.notes.filter(({ path }) => !path);
  await forEachInSlices(open, annals.ports.clock, (task) => {
    const step = taskStep(task);
    const { description, criteria, notes = [], comments = [] } = task.text ?? {};
    const said = [...notes, ...comments].map(({ text }) => text);
    const clues = cluesIn([step.title, description, criteria, ...said].join("\n"));
    for (const { key } of trace.servedBy(step, clues)) addTo(unnoted, key, step);
  });
  const audits = [...trace.documents.values()].filter(
    ({ items }) => items[0]?.stage === "question",
  );
  return {
    audits: new Map(audits.map((audit) => [audit.path, workOf(trace, audit, unnoted)])),
    warnings: warningsOf(all),
  };
}

export async function auditStatus(
  annals: Annals,
  path: string,
  texts?: ReadonlyMap<string, string>,
): Promise<AuditStatus> {
  const { audits, warnings } = await auditStatuses(annals, texts);
  const work = audits.get(path);
  if (!work) throw new Error(`"${path}" is not an audit with questions. Name one that is.`);
  return { ...work, warnings };
}

/** The packages of a plan that a tracker has a task for, whatever became of it. */
export function trackedPackages({ audits }: Statuses, plan: string): Set<string> {
  const worked = [...audits.values()].flatMap(({ questions }) =>
    questions.filter(({ tasks }) => tasks.length > 0),
  );
  return new Set(
    worked.flatMap(({ packages }) => packages.flatMap(({ id, path }) => (path === plan ? id : []))),
  );
}

/** The question that a task was made from, or its package when that names none. */
export async function originOf(annals: Annals, path: string): Promise<Step> {
  const trace = await wholeTrace(annals);
  const note = trace.model.byPath.get(path);
  const text = await annals.ports.vault.read(path);
  const [step] = note ? trace.servedBy(taskStep(note), cluesIn(text)) : [];
  if (!step) {
    throw new Error(
      'This vault has no audit or plan that fits. Put them in the vault, or use "Trace" to add a link.',
    );
  }
  const item = trace.documents.get(step.path)?.items.find(({ key }) => key === step.key);
  return (item?.stage === "package" ? trace.servedBy(item, item.clues)[0] : undefined) ?? step;
}
