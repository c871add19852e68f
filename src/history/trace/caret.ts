import { linesOf } from "../../markdown/lines";
import { findNarrativeSection } from "../../notes/narrative";
import { findingSteps, narrativeSteps, taskStep, type Step } from "./steps";
import type { Trace } from "./trace";

export interface Caret {
  text: string;
  /** Counted from 1. */
  line: number;
}

/** What a person in this note means to trace: one step, or several to choose from, or none. */
export function stepsAt(trace: Trace, path: string, caret?: Caret): Step[] {
  const note = trace.model.byPath.get(path);
  if (!note) {
    const items = trace.documents.get(path)?.items ?? [];
    const here = items.find(
      ({ line, lastLine }) => caret && line <= caret.line && caret.line <= lastLine,
    );
    return here ? [here] : items;
  }
  const lines = linesOf(caret?.text ?? "").slice(0, caret?.line);
  const { from = 0, to = 0 } = findNarrativeSection(caret?.text ?? "", 0) ?? {};
  const at = lines.at(-1)?.from ?? -1;
  // A finding's details are indented below the line that has its id.
  const head = lines.filter(({ text }) => !/^\s/.test(text)).at(-1)?.text ?? "";
  const findings = (note.root?.treeIds ?? [note.id])
    .flatMap((id) => trace.model.find(note.source, id) ?? [])
    .flatMap(findingSteps);
  const step =
    findings.find(({ id }) => head.includes(id)) ??
    (from <= at && at < to ? narrativeSteps(note)[0] : undefined);
  return [step ?? taskStep(note)];
}
