import { MarkdownView, Notice } from "obsidian";
import { tracerOf, wholeTrace } from "../../app/trace";
import { stepsAt } from "../../history/trace/caret";
import { taskKey, type Step } from "../../history/trace/steps";
import { inOrder, type Trace } from "../../history/trace/trace";
import type { Context } from "../context";
import { Live } from "../live";
import { addToMenus } from "../notes/note-command";
import type { EarlyRegistry } from "../startup/early-registry";
import { traceView } from "../startup/names";
import { StepPicker } from "./step-picker";
import { TraceView } from "./trace-view";

const mostSuggestions = 50;
const quicklyRead = 200;

export function registerTrace(context: Context, early: EarlyRegistry): void {
  const { app, registry, annals, settings, signal, attempt } = context;
  const tracer = tracerOf(annals);
  const load = async (onProgress?: (done: number, total: number) => void): Promise<Trace> => {
    await context.ready;
    return wholeTrace(annals, { signal, onProgress });
  };
  const live = new Live(context, load);

  const pick = (prompt: string, trace: Trace, choose: (step: Step) => unknown): void => {
    const here = app.workspace.getActiveFile()?.path ?? "";
    const find = (query: string): Step[] =>
      (query ? undefined : trace.documents.get(here)?.items) ?? trace.find(query, mostSuggestions);
    context.show(new StepPicker(app, prompt, find, (step) => attempt(() => choose(step))));
  };
  const pickStart = (trace: Trace): void =>
    pick("Choose what to trace", trace, ({ key }) => showTrace(context, key));
  const link = async (step: Step, other: Step): Promise<string> => {
    if (step.key === other.key) return "Choose something else to link it to.";
    const path = await tracer.addLink(...inOrder(other, step), settings.current.folder);
    await live.renew();
    return `The link is in "${path}".`;
  };

  early.views.set(
    traceView,
    (leaf) =>
      new TraceView(leaf, {
        load,
        unreadable: tracer.unreadable,
        watch: (listener) => live.watch(listener),
        pick: () => attempt(async () => pickStart(await load())),
        addLink: (step, other) =>
          attempt(async () =>
            other
              ? link(step, other)
              : pick(`Link ${step.id} to…`, await load(), (chosen) => link(step, chosen)),
          ),
      }),
  );

  const traceHere = async (): Promise<void> => {
    const view = app.workspace.getActiveViewOfType(MarkdownView);
    const caret =
      view?.getMode() === "source"
        ? { text: view.editor.getValue(), line: view.editor.getCursor().line + 1 }
        : undefined;
    const path = view?.file?.path ?? "";
    let waiting: Notice | undefined;
    const trace = await load((_done, total) => {
      if (total > quicklyRead) waiting ??= new Notice("Reading the notes…", 0);
    }).finally(() => waiting?.hide());
    const [step, other] = stepsAt(trace, path, caret);
    if (step && !other) await showTrace(context, step.key);
    else pickStart(trace);
  };
  const command = { id: "trace", name: "Trace", icon: "route" };
  registry.addCommand({ ...command, callback: () => attempt(traceHere) });
  addToMenus(context, { ...command, run: (note) => showTrace(context, taskKey(note)) });
}

export async function showTrace({ app: { workspace } }: Context, step: string): Promise<void> {
  const leaf = await workspace.ensureSideLeaf(traceView.type, "right");
  await leaf.setViewState({ type: traceView.type, state: { step } });
}
