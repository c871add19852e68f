import type { FuzzyMatch } from "obsidian";
import type { App } from "./app";
import { ButtonComponent } from "./controls";
import { setIcon } from "./icons";
import { Scope } from "./keymap";

/** Closes on Escape, on its cross and on a click beside it, with no way to object. */
export class Modal {
  scope = new Scope();
  containerEl: HTMLElement = createDiv("modal-container mod-dim");
  #backdrop = this.containerEl.createDiv("modal-bg");
  modalEl: HTMLElement = this.containerEl.createDiv("modal");
  #cross = this.modalEl.createDiv("modal-close-button");
  titleEl: HTMLElement = this.modalEl.createDiv("modal-title");
  contentEl: HTMLElement = this.modalEl.createDiv("modal-content");
  #closed?: () => unknown;
  #focused: any;

  constructor(public app: App) {
    setIcon(this.#cross, "x");
    this.#cross.onclick = this.#backdrop.onclick = () => this.close();
    this.scope.register([], "Escape", () => (this.close(), false));
  }

  open() {
    if (this.containerEl.isConnected) return;
    // The app sets these undocumented fields, over whatever a subclass keeps in them.
    Object.assign(this, { selection: null, win: window, isOpen: true });
    this.#focused = document.activeElement;
    this.#focused?.blur();
    document.body.append(this.containerEl);
    this.app.keymap.pushScope(this.scope);
    void this.onOpen();
    if (this.modalEl.contains(document.activeElement)) return;
    const first = (kinds: string) => this.modalEl.querySelector<HTMLElement>(kinds);
    (first("[autofocus]") ?? first("input, select, textarea, button"))?.focus();
  }
  close() {
    if (!this.containerEl.isConnected) return;
    this.app.keymap.popScope(this.scope);
    this.containerEl.remove();
    this.#focused?.focus();
    this.onClose();
    this.#closed?.();
  }
  onOpen(): void | Promise<void> {}
  onClose() {}
  setTitle(title: string) {
    this.titleEl.setText(title);
    return this;
  }
  setContent(content: string | DocumentFragment) {
    this.contentEl.replaceChildren(content);
    return this;
  }
  setCloseCallback(callback: () => unknown) {
    this.#closed = callback;
    return this;
  }
}

export class ConfirmationButton extends ButtonComponent {
  constructor(private modal: ConfirmationModal) {
    super(modal.buttonContainerEl);
    super.onClick(() => modal.close());
  }
  onClick(handler: (event: MouseEvent) => unknown) {
    return super.onClick(async (event) => (await handler(event)) || this.modal.close());
  }
  setInitialFocus() {
    this.buttonEl.autofocus = true;
    return this;
  }
  setSecondary() {
    return this;
  }
  setCancel() {
    return this;
  }
}

export class ConfirmationModal extends Modal {
  buttonContainerEl: HTMLElement = this.modalEl.createDiv("modal-button-container");

  addClass(name: string) {
    this.modalEl.addClass(name);
    return this;
  }
  addButton(configure: (button: ConfirmationButton) => unknown) {
    configure(new ConfirmationButton(this));
    return this;
  }
  addCancelButton(text = "Cancel") {
    return this.addButton((button) => button.setButtonText(text));
  }
}

export abstract class SuggestModal<T> extends Modal {
  limit = 100;
  emptyStateText = "No results found.";
  inputEl = this.contentEl.createEl("input", { type: "text", cls: "prompt-input" });
  resultContainerEl: HTMLElement = this.contentEl.createDiv("prompt-results");
  #chosen = 0;

  abstract getSuggestions(query: string): T[] | Promise<T[]>;
  abstract renderSuggestion(item: T, el: HTMLElement): void;
  abstract onChooseSuggestion(item: T, event: MouseEvent | KeyboardEvent): void;

  constructor(app: App) {
    super(app);
    this.inputEl.oninput = () => void this.#suggest();
    this.scope.register([], "ArrowDown", () => this.#select(this.#chosen + 1));
    this.scope.register([], "ArrowUp", () => this.#select(this.#chosen - 1));
    this.scope.register([], "Enter", () => (this.#rows()[this.#chosen]?.click(), false));
  }
  open() {
    super.open();
    void this.#suggest();
  }
  setPlaceholder(text: string) {
    this.inputEl.placeholder = text;
  }
  setInstructions() {}

  #rows = () => this.resultContainerEl.findAll(".suggestion-item");
  #select(index: number) {
    this.#chosen = (index + this.#rows().length) % this.#rows().length;
    this.#rows().forEach((row, at) => row.toggleClass("is-selected", at === this.#chosen));
    return false;
  }
  async #suggest() {
    const items = await this.getSuggestions(this.inputEl.value);
    this.resultContainerEl.setText(items.length ? "" : this.emptyStateText);
    for (const item of items.slice(0, this.limit)) {
      const row = this.resultContainerEl.createDiv("suggestion-item");
      this.renderSuggestion(item, row);
      row.onclick = (event) => (this.close(), this.onChooseSuggestion(item, event));
    }
    this.#select(0);
  }
}

/** Matches by substring, which is stricter than the app. */
export abstract class FuzzySuggestModal<T> extends SuggestModal<FuzzyMatch<T>> {
  abstract getItems(): T[];
  abstract getItemText(item: T): string;
  abstract onChooseItem(item: T, event: MouseEvent | KeyboardEvent): void;

  getSuggestions(query: string): FuzzyMatch<T>[] {
    return this.getItems()
      .filter((item) => this.getItemText(item).toLowerCase().includes(query.toLowerCase()))
      .map((item) => ({ item, match: { score: 0, matches: [] } }));
  }
  renderSuggestion({ item }: FuzzyMatch<T>, el: HTMLElement) {
    el.setText(this.getItemText(item));
  }
  onChooseSuggestion({ item }: FuzzyMatch<T>, event: MouseEvent | KeyboardEvent) {
    this.onChooseItem(item, event);
  }
}
