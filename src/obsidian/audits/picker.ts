import { FuzzySuggestModal, type App } from "obsidian";

export interface Choices<T> {
  placeholder: string;
  items: T[];
  labelOf: (item: T) => string;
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
    return this.choices.labelOf(item);
  }

  onChooseItem(item: T): void {
    this.choices.choose(item);
  }
}
