import { Modal, TextAreaComponent, type App } from "obsidian";
import type { RunOptions, RunOutcome } from "../../reviews/run/run-review";
import { DialogFooter } from "../dialogs";
import type { Draft } from "../drafts";
import { drawMuted } from "../elements";

type Overrides = Pick<RunOptions, "allowSameModel" | "anotherRound">;

export interface RunForm {
  planName: string;
  model: string;
  /** What is sent, and where. */
  disclosure: string;
  request: Draft<string>;
  run: (options: Omit<RunOptions, "planPath">) => Promise<RunOutcome>;
  done: (outcome: Extract<RunOutcome, { kind: "written" }>) => void;
}

/** Closing it stops the review, and nothing is written. */
export class RunDialog extends Modal {
  private readonly running = new AbortController();

  constructor(
    app: App,
    private readonly form: RunForm,
  ) {
    super(app);
  }

  override onOpen(): void {
    const { planName, model, disclosure, request, run, done } = this.form;
    this.setTitle(`Review “${planName}”`);
    const label = this.contentEl.createEl("label", {
      cls: "annals-field",
      text: "The original request",
    });
    const field = new TextAreaComponent(label).setPlaceholder("What the plan was asked to achieve");
    // It is kept after a review too, as the next round needs it again.
    field.setValue(request.load() ?? "").onChange((text) => request.save(text));
    drawMuted(this.contentEl, disclosure);

    const footer = new DialogFooter(this.contentEl);
    const overrides: Overrides = {};
    const offer = (override: keyof Overrides, name: string, why: string): void => {
      overrides[override] = true;
      button.setButtonText(name);
      footer.say(why, "problem");
    };
    const start = async (): Promise<void> => {
      footer.say(`Asking ${model}… Closing this dialog stops the review.`);
      const outcome = await run({
        ...overrides,
        request: field.getValue(),
        signal: this.running.signal,
      });
      if (outcome.kind === "same-model") {
        offer(
          "allowSameModel",
          "Review anyway",
          `The plan records ${outcome.author} as its author, and a model tends to miss its own mistakes. Choose another in the settings, or go on.`,
        );
      } else if (outcome.kind === "escalated") {
        offer(
          "anotherRound",
          "Run another round",
          `The plan has failed three rounds in a row, so you decide now: accept it, change its approach or drop it. The last review is “${outcome.lastPath}”.`,
        );
      } else {
        this.close();
        done(outcome);
      }
    };
    const button = footer.add("Run review", start).setCta();
    footer.addClose("Cancel", this);
  }

  override onClose(): void {
    this.running.abort();
  }
}
