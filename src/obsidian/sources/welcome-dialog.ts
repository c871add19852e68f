import { Modal, Setting, type App } from "obsidian";

export interface FirstSteps {
  trySample: () => void;
  addSource: () => void;
}

export const sampleOffer = "A made-up team's history. It needs no tracker and no network.";

export class WelcomeDialog extends Modal {
  constructor(
    app: App,
    private readonly steps: FirstSteps,
  ) {
    super(app);
  }

  override onOpen(): void {
    this.setTitle("Turn finished work into notes");
    this.contentEl.createEl("p", {
      text: "When a task is completed in your tracker, it and its subtasks become linked notes, with a place for the story of what happened. Your own words are never overwritten.",
    });
    const offer = (name: string, description: string, label: string, step: () => void): Setting =>
      new Setting(this.contentEl)
        .setName(name)
        .setDesc(description)
        .addButton((button) => {
          if (step === this.steps.trySample) button.setCta();
          button.setButtonText(label).onClick(() => {
            this.close();
            step();
          });
        });
    offer("See how it looks", sampleOffer, "Try sample data", this.steps.trySample);
    offer(
      "Connect your tracker",
      "You see how many notes will come before any is written.",
      "Add a source",
      this.steps.addSource,
    );
  }
}
