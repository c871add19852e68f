import { Modal, Setting, type App } from "obsidian";
import type { OwnTasks } from "../../app/own-tasks";
import type { SourceSettings } from "../../sync/settings";
import { messageOf } from "../../wording/phrases";
import { addRowButton } from "../settings/rows";

export interface FirstSteps {
  trySample: () => void;
  addSource: () => void;
}

interface VaultTasks {
  find: () => Promise<OwnTasks[]>;
  add: (source: SourceSettings) => void;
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
    private readonly vaultTasks: VaultTasks,
  ) {
    super(app);
  }

  override onOpen(): void {
    const { contentEl, steps } = this;
    this.setTitle("Turn finished work into notes");
    contentEl.createEl("p", {
      text: "When you tick off a task, here or in your tracker, it and its subtasks become linked notes, with a place for the story of what happened. Your own words are never overwritten.",
    });
    const leaveFor = (step: () => void) => () => {
      this.close();
      step();
    };
    void this.offerOwnTasks(contentEl.createDiv({ attr: { role: "status" } }));
    const offers = offersOf({
      trySample: leaveFor(steps.trySample),
      addSource: leaveFor(steps.addSource),
    });
    for (const { name, desc, render } of offers)
      render(new Setting(contentEl).setName(name).setDesc(desc));
  }

  private async offerOwnTasks(el: HTMLElement): Promise<void> {
    const { find, add } = this.vaultTasks;
    const row = new Setting(el).setName("Tasks in this vault").setDesc("Looking…");
    try {
      const found = await find();
      row.setDesc("No finished task in your own notes is waiting to be added.");
      if (found.length === 0) return;
      el.empty();
      const sample = this.contentEl.querySelector(".mod-cta");
      sample?.removeClass("mod-cta");
      for (const { source, headline } of found) {
        const offer = new Setting(el).setName(headline).setDesc("Your own notes are only read.");
        const choose = (): void => {
          this.close();
          add(source);
        };
        addRowButton(offer, "Make their notes", choose, (button) => button.setCta());
      }
      if (el.doc.activeElement === sample) el.querySelector("button")?.focus();
    } catch (error) {
      row.setDesc(messageOf(error));
    }
  }
}
