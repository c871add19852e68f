import { type App, Modal, Setting } from "obsidian";
import {
  describeOffPattern,
  describeReshaping,
  type ReshapeRequest,
  type Reshaping,
} from "../../app/reshape";
import { DialogFooter } from "../dialogs";

const mostListed = { moves: 3, problems: 50 };

/** Says what the shape would change in existing notes, and changes them on request. Closing it stops that. */
export class ReshapeDialog extends Modal {
  private readonly stop = new AbortController();
  private moveAll = false;

  constructor(
    app: App,
    private readonly reshape: (request: Omit<ReshapeRequest, "move">) => Promise<Reshaping>,
  ) {
    super(app);
  }

  override onOpen(): void {
    this.setTitle("Apply the shape to existing notes");
    const body = this.contentEl.createDiv("annals-reshape");
    const footer = new DialogFooter(this.contentEl);
    const run = async (dryRun: boolean): Promise<void> => {
      apply.setDisabled(true);
      body.inert = true;
      const doing = dryRun ? "Reading the notes" : "Applying";
      footer.say(`${doing}…`);
      const report = await this.reshape({
        ...{ dryRun, moveAll: this.moveAll, signal: this.stop.signal },
        onProgress: (done, total) => footer.say(`${doing}… ${done} of ${total}`),
      });
      footer.say("");
      body.inert = false;
      this.draw(body, report, () => void footer.run(() => run(true)));
      const outcomes = report.items.map(({ outcome }) => outcome);
      apply.setDisabled(!outcomes.includes(dryRun ? "reshaped" : "failed"));
      close.setButtonText(dryRun && outcomes.includes("reshaped") ? "Not now" : "Close");
    };
    const apply = footer.add("Apply", () => run(false)).setCta();
    const close = footer.addClose("Close", this);
    void footer.run(() => run(true));
  }

  override onClose(): void {
    this.stop.abort();
  }

  private draw(body: HTMLElement, report: Reshaping, preview: () => void): void {
    const { headline, changes } = describeReshaping(report);
    body.empty();
    body.createEl("p", { text: headline });
    if (changes.length > 0) {
      const list = body.createEl("ul");
      for (const text of changes) list.createEl("li", { text });
    }
    const moves = report.dryRun ? report.items.filter(({ movedTo }) => movedTo) : [];
    for (const { path, movedTo } of moves.slice(0, mostListed.moves)) {
      const entry = body.createEl("p", "annals-muted");
      entry.createDiv({ text: path });
      entry.createDiv({ text: `→ ${movedTo ?? ""}` });
    }
    if (report.dryRun && (report.offPattern > 0 || this.moveAll)) {
      new Setting(body)
        .setName("Move every note")
        .setDesc(
          this.moveAll
            ? "Also those that were moved, renamed or retitled."
            : `Otherwise ${describeOffPattern(report)}`,
        )
        .addToggle((toggle) =>
          toggle.setValue(this.moveAll).onChange((isOn) => {
            this.moveAll = isOn;
            preview();
          }),
        );
    }
    const problems = report.items.filter(({ message }) => message);
    for (const { path, message } of problems.slice(0, mostListed.problems)) {
      const entry = body.createEl("p");
      entry.createDiv({ text: path });
      entry.createDiv({ cls: "annals-problem", text: message });
    }
    if (problems.length > mostListed.problems)
      body.createEl("p", { text: `And ${problems.length - mostListed.problems} more.` });
  }
}
