import { FuzzySuggestModal, type App, type FuzzyMatch } from "obsidian";

export interface Choices<T> {
  placeholder: string;
  items: T[];
  labelOf: (item: T) => string;
  /** A quiet second line, which is searched too. */
  detailsOf?: (item: T) => string;
  choose: (item: T) => void;
}

export class Picker<T> extends FuzzySuggestModal<T> {
  constructor(
    app: App,
    private readonly choices: Choices<T>,
  ) {
    super(app);
    this.setPlaceholder(choices.placeholder);
  }

  getItems(): T[] {
    return this.choices.items;
  }

  getItemText(item: T): string {
    const { labelOf, detailsOf } = this.choices;
    return detailsOf ? `${labelOf(item)} ${detailsOf(item)}` : labelOf(item);
  }

  override renderSuggestion(match: FuzzyMatch<T>, el: HTMLElement): void {
    const { labelOf, detailsOf } = this.choices;
    if (!detailsOf) {
      super.renderSuggestion(match, el);
      return;
    }
    const lines = el.createDiv();
    lines.createDiv({ text: labelOf(match.item) });
    lines.createDiv({ cls: "annals-muted", text: detailsOf(match.item) });
  }

  onChooseItem(item: T): void {
    this.choices.choose(item);
  }
}
