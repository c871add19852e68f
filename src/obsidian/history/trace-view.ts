import type { ViewStateResult, WorkspaceLeaf } from "obsidian";
import * as z from "zod/mini";
import { stageNames, type Step } from "../../history/trace/steps";
import type { Reached, Trace } from "../../history/trace/trace";
import { clip, messageOf } from "../../wording/phrases";
import { drawButton, drawIconButton, drawMuted } from "../elements";
import { namedView } from "../named-view";
import { traceView } from "../startup/names";
import { linkDrawer } from "./links";
import { drawEmpty, drawList, drawSection } from "./pieces";

export interface TraceSurroundings {
  load: (onProgress: (done: number, total: number) => void) => Promise<Trace>;
  /** Why each of some files could not be read. */
  unreadable: ReadonlyMap<string, string>;
  /** Calls the listener when the trace may have changed. Gives the function that stops that. */
  watch: (listener: () => void) => () => void;
  pick: () => void;
  /** Without `other`, the person chooses it. */
  addLink: (step: Step, other?: Step) => void;
}

export class TraceView extends namedView(traceView) {
  private readonly link = linkDrawer(this.app);
  private key = "";
  private shown: { trace: Trace; key: string } | undefined;

  constructor(
    leaf: WorkspaceLeaf,
    private readonly around: TraceSurroundings,
  ) {
    super(leaf);
    this.contentEl.addClass("annals-trace");
  }

  override getState(): { step: string } {
    return { step: this.key };
  }

  override async setState(state: unknown, result: ViewStateResult): Promise<void> {
    this.show(z.object({ step: z.string() }).safeParse(state).data?.step ?? this.key);
    await super.setState(state, result);
  }

  override onload(): void {
    super.onload();
    this.register(this.around.watch(() => void this.refresh()));
  }

  private show(key: string): void {
    this.key = key;
    this.app.workspace.requestSaveLayout();
    if (this.shown?.trace.step(key)) this.draw(this.shown.trace);
    else this.say("Reading the notes…", "");
    void this.refresh();
  }

  private async refresh(): Promise<void> {
    try {
      const trace = await this.around.load((done, total) => {
        if (!this.shown && done % 500 === 0) this.say("Reading the notes…", `${done} of ${total}`);
      });
      if (trace !== this.shown?.trace || this.key !== this.shown.key) this.draw(trace);
    } catch (error) {
      const retry = (): void => this.show(this.key);
      this.say("The notes cannot be read", messageOf(error), { "Try again": retry });
    }
  }

  private say(title: string, advice: string, actions?: Record<string, () => void>): void {
    this.shown = undefined;
    this.contentEl.empty();
    drawEmpty(this.contentEl, title, advice, actions);
  }

  private draw(trace: Trace): void {
    const { contentEl: el, around } = this;
    const step = trace.step(this.key);
    if (!step) {
      const title = this.key ? "What you traced is gone or has moved" : "Nothing is traced";
      const advice = "Choose a question, a work package, a task, a finding or a narrative.";
      this.say(title, advice, { Choose: around.pick });
      return;
    }
    const { before, after, doubts } = trace.chainOf(step);
    const scrollTop = this.shown?.key === this.key ? el.scrollTop : 0;
    this.shown = { trace, key: this.key };
    el.empty();
    this.drawSide("What led to it", before);
    this.drawStep(el.createDiv("annals-trace-start"), step);
    this.drawSide("What came of it", after);
    for (const { id, candidates } of doubts) {
      drawList(drawSection(el, `Which ${id} does it mean?`), candidates, (item, other) => {
        this.drawStep(item, other, other.path);
        drawButton(item, "This one", () => around.addLink(step, other));
      });
    }
    const buttons = el.createDiv("annals-buttons");
    drawButton(buttons, "Add a link", () => around.addLink(step));
    drawButton(buttons, "Trace another", around.pick);
    drawList(el, trace.broken, (item, place) => {
      item.addClass("annals-problem");
      this.link(item, `The added link on line ${place.line}`, place);
      item.appendText(" names something that is not in the vault. Correct it or delete it.");
    });
    drawList(el, [...around.unreadable], (item, [path, why]) => {
      item.addClass("annals-problem");
      item.setText(`"${path}" is left out: ${why}`);
    });
    el.scrollTop = scrollTop;
  }

  private drawSide(title: string, chain: Reached[]): void {
    const el = drawSection(this.contentEl, title);
    if (chain.length === 0) drawMuted(el, "Nothing that the notes show.");
    for (const stage of Object.keys(stageNames)) {
      const steps = chain.filter(({ step }) => step.stage === stage);
      drawList(el, steps, (item, { step, why, added }) => {
        const lines = this.drawStep(item, step, added ? undefined : why);
        if (added) this.link(lines.createDiv("annals-muted"), why, added);
        drawIconButton(item, "route", `Trace ${step.id}`, () => this.show(step.key));
      });
    }
  }

  private drawStep(parent: HTMLElement, step: Step, remark?: string): HTMLElement {
    const { stage, id, title, detail } = step;
    parent.dataset.stage = stage;
    const el = parent.createDiv("annals-trace-step");
    const name = stage === "narrative" ? stageNames[stage] : `${stageNames[stage]} ${id}`;
    el.createDiv({ cls: "annals-trace-stage", text: name });
    this.link(el, clip(title, 200), step);
    drawMuted(el, clip(detail, 200), remark);
    return el;
  }
}
