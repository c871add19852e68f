import type { EditorPosition, EditorSuggestContext, EditorSuggestTriggerInfo } from "obsidian";
import type { App } from "./app";
import type { Editor } from "./editor";
import type { TFile } from "./files";
import { Scope } from "./keymap";

/** While it is open, it takes Enter, Escape and the arrows from whatever lies below. */
export abstract class PopoverSuggest<T> {
  scope = new Scope();
  #el = createDiv("suggestion-container");
  #chosen = 0;
  #asked = 0;

  abstract renderSuggestion(value: T, el: HTMLElement): void;
  abstract selectSuggestion(value: T, event: MouseEvent | KeyboardEvent): void;

  constructor(public app: App) {
    // A click leaves the focus where it is.
    this.#el.onmousedown = (event) => event.preventDefault();
    this.scope.register([], "ArrowDown", () => this.#select(this.#chosen + 1));
    this.scope.register([], "ArrowUp", () => this.#select(this.#chosen - 1));
    this.scope.register([], "Enter", () => (this.#rows()[this.#chosen].click(), false));
    this.scope.register([], "Escape", () => (this.close(), false));
  }

  open() {
    if (this.#el.isConnected) return;
    document.body.append(this.#el);
    this.app.keymap.pushScope(this.scope);
  }
  close() {
    this.#asked++;
    this.#el.remove();
    this.app.keymap.popScope(this.scope);
  }

  protected async offer(answer: T[] | Promise<T[]>, limit: number, below: () => DOMRect) {
    const asked = ++this.#asked;
    const values = await answer;
    if (asked !== this.#asked) return;
    if (values.length === 0) return this.close();
    this.#el.empty();
    for (const value of values.slice(0, limit)) {
      const row = this.#el.createDiv("suggestion-item");
      this.renderSuggestion(value, row);
      row.onclick = (event) => this.selectSuggestion(value, event);
    }
    this.#select(0);
    this.open();
    const { left, bottom } = below();
    this.#el.style.left = `${Math.min(left, innerWidth - this.#el.offsetWidth)}px`;
    this.#el.style.top = `${bottom + 4}px`;
  }

  #rows = () => this.#el.findAll(".suggestion-item");
  #select(index: number) {
    this.#chosen = (index + this.#rows().length) % this.#rows().length;
    this.#rows().forEach((row, at) => row.toggleClass("is-selected", at === this.#chosen));
    return false;
  }
}

/** Choosing neither fills the field nor closes the list, and `setValue` fires no event. */
export abstract class AbstractInputSuggest<T> extends PopoverSuggest<T> {
  limit = 100;
  #field: HTMLInputElement;

  protected abstract getSuggestions(query: string): T[] | Promise<T[]>;

  constructor(app: App, field: HTMLInputElement | HTMLDivElement) {
    super(app);
    this.#field = field as HTMLInputElement;
    const suggest = () => {
      if (document.activeElement !== field) return;
      const below = () => field.getBoundingClientRect();
      void this.offer(this.getSuggestions(this.getValue()), this.limit, below);
    };
    for (const type of ["input", "focus"]) field.addEventListener(type, suggest);
    field.addEventListener("blur", () => this.close());
  }

  getValue() {
    return this.#field.value;
  }
  setValue(value: string) {
    this.#field.value = value;
  }
}

export abstract class EditorSuggest<T> extends PopoverSuggest<T> {
  context: EditorSuggestContext | null = null;
  limit = 100;

  abstract onTrigger(
    cursor: EditorPosition,
    editor: Editor,
    file: TFile | null,
  ): EditorSuggestTriggerInfo | null;
  abstract getSuggestions(context: EditorSuggestContext): T[] | Promise<T[]>;

  constructor(app: App) {
    super(app);
  }

  close() {
    this.context = null;
    super.close();
  }

  /** The host's editor calls it after each change, and after a move of the caret while it is open. */
  follow(editor: Editor, file: TFile, caret: () => DOMRect) {
    const info = this.onTrigger(editor.getCursor(), editor, file);
    if (!info) return this.close();
    this.context = { ...info, editor, file } as any;
    void this.offer(this.getSuggestions(this.context!), this.limit, caret);
  }
}
