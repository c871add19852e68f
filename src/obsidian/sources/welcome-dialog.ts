import { Modal, Setting, type App } from "obsidian";
import { addRowButton } from "../settings/rows";

export interface FirstSteps {
  trySample: () => void;
  addSource: () => void;
}

interface Offer {
  name: string;
  desc: string;
  render: (row: Setting) => void;
}

/** The two ways to begin, for the welcome and the settings alike. */
export function offersOf({ trySample, addSource }: FirstSteps): [sample: Offer, tracker: Offer] {
  return [
    {
      name: "See how it looks",
      desc: "A made-up team's history. It needs no tracker and no network.",
      render: (row) => addRowButton(row, "Try sample data", trySample, (button) => button.setCta()),
    },
    {
      name: "Connect your tracker",
      desc: "You see how many notes will come before any is written.",
      render: (row) => addRowButton(row, "Add a source", addSource),
    },
  ];
}

export class WelcomeDialog extends Modal {
  constructor(
    app: App,
    private readonly steps: FirstSteps,
  ) {
    super(app);
  }

  override onOpen(): void {
    const { contentEl, steps } = this;
    this.setTitle("Turn finished work into notes");
    contentEl.createEl("p", {
      text: "When a task is completed in your tracker, it and its subtasks become linked notes, with a place for the story of what happened. Your own words are never overwritten.",
    });
    const leaveFor = (step: () => void) => () => {
      this.close();
      step();
    };
    const offers = offersOf({
      trySample: leaveFor(steps.trySample),
      addSource: leaveFor(steps.addSource),
    });
    for (const { name, desc, render } of offers)
      render(new Setting(contentEl).setName(name).setDesc(desc));
  }
}
