import type { Step } from "../history/trace/steps";
import type { Reached, Trace } from "../history/trace/trace";
import { Tracer } from "../history/trace/tracer";
import { liesAmongReflections } from "../markdown/private-links";
import { annalsIdOf } from "../tasks/identity";
import { oncePer } from "../values/once";
import type { RefreshOptions } from "../vault/table";
import { listOf } from "../wording/phrases";
import type { Annals } from "./annals";

/** A step as the command and the MCP server give it. `id` leads to its own trace. */
export interface TracedStep extends Pick<
  Step,
  "stage" | "id" | "title" | "detail" | "path" | "line"
> {
  why?: string;
}

export interface Traced {
  step: TracedStep;
  before: TracedStep[];
  after: TracedStep[];
  /** Mentions that fit several things, and so made no link. */
  doubts: { mention: string; candidates: TracedStep[] }[];
  warnings: string[];
}

export const tracerOf = oncePer((annals: Annals) => new Tracer(annals.catalog.reader));

export async function wholeTrace(annals: Annals, options?: RefreshOptions): Promise<Trace> {
  return tracerOf(annals).trace(await annals.model(), options);
}

/** What led to a question, a work package, a task or a finding, and what came of it. */
export async function traceFrom(
  annals: Annals,
  reference: string,
  options?: RefreshOptions,
): Promise<Traced> {
  const trace = await wholeTrace(annals, options);
  const steps = trace.named(reference.trim());
  const [step, other] = steps;
  if (!step)
    throw new Error(
      `No task, finding, question or work package in this vault has the id "${reference}". Check the id, or sync first.`,
    );
  if (other) {
    const choices = listOf(
      steps.map((one) => `"${traced(one).id}"`),
      5,
    );
    throw new Error(`"${reference}" fits ${choices}. Give one of those.`);
  }
  const { before, after, doubts } = trace.chainOf(step);
  const reached = ({ step, why }: Reached): TracedStep => ({ ...traced(step), why });
  return {
    step: traced(step),
    before: before.map(reached),
    after: after.map(reached),
    doubts: doubts.map(({ id, candidates }) => ({
      mention: id,
      candidates: candidates.map(traced),
    })),
    warnings: [...tracerOf(annals).unreadable].flatMap(([path, reason]) =>
      liesAmongReflections(path) ? [] : `"${path}" was not read. ${reason}`,
    ),
  };
}

function traced({ stage, id, title, detail, path, line, note }: Step): TracedStep {
  const whole = stage === "task" && note ? annalsIdOf(note.source, note.id) : `${path}#${id}`;
  return { stage, id: stage === "finding" && note ? id : whole, title, detail, path, line };
}
