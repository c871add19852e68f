import { ButtonComponent } from "obsidian";
import { messageOf } from "../wording/phrases";

export type Tone = "plain" | "good" | "problem";

/** A line that says how the last action went. */
export class StatusLine {
  readonly el: HTMLElement;

  constructor(parent: HTMLElement) {
    this.el = parent.createDiv({ cls: "annals-message", attr: { role: "status" } });
  }

  say(text: string, tone: Tone = "plain"): void {
    this.el.setText(text);
    this.el.dataset.tone = tone;
  }

  /** Shows the text that `work` resolves to, or why it failed. */
  async report(work: () => unknown): Promise<void> {
    try {
      const answer = await work();
      if (typeof answer === "string") this.say(answer);
    } catch (error) {
      this.say(messageOf(error), "problem");
    }
  }

  /** A button that ignores clicks while its work runs. Disabling it would drop the focus. */
  button(parent: HTMLElement, label: string, work: () => unknown): ButtonComponent {
    const button = new ButtonComponent(parent).setButtonText(label);
    return button.onClick(async () => {
      if (button.buttonEl.hasAttribute("aria-busy")) return;
      button.buttonEl.setAttr("aria-busy", "true");
      await this.report(work);
      button.buttonEl.removeAttribute("aria-busy");
    });
  }
}
