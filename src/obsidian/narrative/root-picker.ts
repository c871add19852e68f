import { FuzzySuggestModal, type App, type FuzzyMatch } from "obsidian";
import type { RootNote } from "../../sync/pending";
import { count } from "../../wording/phrases";

export class RootPicker extends FuzzySuggestModal<RootNote> {
  constructor(
    app: App,
    private readonly roots: RootNote[],
    private readonly choose: (root: RootNote) => void,
  ) {
    super(app);
    this.setPlaceholder("Choose a task that waits for its narrative");
  }

  getItems(): RootNote[] {
    return this.roots;
  }

  getItemText({ facts }: RootNote): string {
    return `${facts.title} ${facts.project ?? ""}`;
  }

  override renderSuggestion(
    { item: { facts, root } }: FuzzyMatch<RootNote>,
    el: HTMLElement,
  ): void {
    const details = [facts.project, count(root.treeIds.length, "task"), root.state];
    const lines = el.createDiv();
    lines.createDiv({ text: facts.title });
    lines.createDiv({ cls: "annals-muted", text: details.filter(Boolean).join(" · ") });
  }

  onChooseItem(root: RootNote): void {
    this.choose(root);
  }
}
