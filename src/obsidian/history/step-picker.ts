import { SuggestModal, type App } from "obsidian";
import { stageNames, type Step } from "../../history/trace/steps";
import { clip } from "../../wording/phrases";
import { drawMuted } from "../elements";

export class StepPicker extends SuggestModal<Step> {
  constructor(
    app: App,
    prompt: string,
    private readonly find: (query: string) => Step[],
    private readonly choose: (step: Step) => void,
  ) {
    super(app);
    this.setPlaceholder(prompt);
    this.emptyStateText = "No question, work package, task, finding or narrative fits.";
  }

  getSuggestions(query: string): Step[] {
    return this.find(query);
  }

  renderSuggestion({ stage, id, title, path }: Step, el: HTMLElement): void {
    const lines = el.createDiv();
    lines.createDiv({ text: clip(title, 200) });
    drawMuted(lines, stageNames[stage], stage !== "narrative" && id, stage !== "task" && path);
  }

  onChooseSuggestion(step: Step): void {
    this.choose(step);
  }
}
