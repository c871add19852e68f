import { Modal, type App } from "obsidian";
import { describeAdoption, type Adoption } from "../../sync/adopt";
import { DialogFooter } from "../dialogs";

const mostListed = 50;

export class AdoptionDialog extends Modal {
  constructor(
    app: App,
    private readonly adopt: (dryRun: boolean) => Promise<Adoption>,
  ) {
    super(app);
  }

  override onOpen(): void {
    this.setTitle("Adopt the tracker's own notes");
    this.contentEl.createEl("p", {
      cls: "annals-muted",
      text: "The notes stay where they are, with their narratives and all added text. Their links are repaired, and syncs keep them current from then on.",
    });
    const body = this.contentEl.createDiv("annals-sources");
    const footer = new DialogFooter(this.contentEl);
    const run = async (dryRun: boolean): Promise<void> => {
      button.setDisabled(true);
      footer.say(dryRun ? "Matching the notes…" : "Adopting…");
      const adoption = await this.adopt(dryRun);
      draw(body, adoption);
      footer.say(`${describeAdoption(adoption)}.`, dryRun ? "plain" : "good");
      const changes = adoption.items.some(({ outcome }) =>
        ["adopted", "relinked"].includes(outcome),
      );
      button.setDisabled(!dryRun || !changes);
    };
    const button = footer.add("Adopt", () => run(false)).setCta();
    footer.addClose("Close", this);
    void footer.run(() => run(true));
  }
}

function draw(body: HTMLElement, { warnings, items }: Adoption): void {
  body.empty();
  for (const text of warnings) body.createEl("p", { cls: "annals-problem", text });
  const remarkable = items.filter(({ message }) => message);
  for (const { path, message } of remarkable.slice(0, mostListed)) {
    const entry = body.createEl("p");
    entry.createDiv({ text: path });
    entry.createDiv({ cls: "annals-muted", text: message });
  }
  if (remarkable.length > mostListed)
    body.createEl("p", { text: `And ${remarkable.length - mostListed} more.` });
}
