import type { App } from "./app";
import { setIcon, setTooltip } from "./icons";

export class BaseComponent {
  disabled = false;

  constructor(protected el: any) {}

  then(callback: (self: this) => unknown) {
    callback(this);
    return this;
  }
  setDisabled(disabled: boolean) {
    this.disabled = this.el.disabled = disabled;
    return this.then(() => this.el.toggleClass("is-disabled", disabled));
  }
  setTooltip(text: string) {
    return this.then(() => setTooltip(this.el, text));
  }
}

export class ButtonComponent extends BaseComponent {
  buttonEl: HTMLButtonElement = this.el;

  constructor(parent: HTMLElement) {
    super(parent.createEl("button"));
  }
  onClick(handler: (event: MouseEvent) => unknown) {
    this.buttonEl.onclick = (event) => void (this.disabled || handler(event));
    return this;
  }
  setIcon(name: string) {
    return this.then(() => setIcon(this.el, name));
  }
  setButtonText(text: string) {
    return this.then(() => this.el.setText(text));
  }
  setClass(name: string) {
    return this.then(() => this.el.addClass(name));
  }
  setCta() {
    return this.setClass("mod-cta");
  }
  removeCta() {
    return this.then(() => this.el.removeClass("mod-cta"));
  }
  setWarning() {
    return this.setClass("mod-warning");
  }
  setDestructive() {
    return this.setClass("mod-destructive");
  }
}

export class ExtraButtonComponent extends BaseComponent {
  extraSettingsEl: HTMLElement = this.el;

  constructor(parent: HTMLElement) {
    super(parent.createDiv("clickable-icon extra-setting-button"));
  }
  onClick(handler: () => unknown) {
    return this.then(() => (this.el.onclick = () => void (this.disabled || handler())));
  }
  setIcon(name: string) {
    return this.then(() => setIcon(this.el, name));
  }
}

class Field extends BaseComponent {
  getValue(): string {
    return this.el.value;
  }
  setValue(value: string) {
    return this.then(() => (this.el.value = value));
  }
  setPlaceholder(text: string) {
    return this.then(() => (this.el.placeholder = text));
  }
  onChange(handler: (value: string) => unknown) {
    return this.then(() => (this.el.oninput = () => void handler(this.el.value)));
  }
}

export class TextComponent extends Field {
  inputEl: HTMLInputElement = this.el;

  constructor(parent: HTMLElement) {
    super(parent.createEl("input", { type: "text" }));
  }
}

export class SearchComponent extends Field {
  inputEl: HTMLInputElement = this.el;

  constructor(parent: HTMLElement) {
    super(parent.createEl("input", { type: "text" }));
  }
}

export class TextAreaComponent extends Field {
  inputEl: HTMLTextAreaElement = this.el;

  constructor(parent: HTMLElement) {
    super(parent.createEl("textarea"));
  }
}

export class DropdownComponent extends Field {
  selectEl: HTMLSelectElement = this.el;

  constructor(parent: HTMLElement) {
    super(parent.createEl("select", { cls: "dropdown" }));
  }
  addOption(value: string, text: string) {
    return this.then(() => this.el.add(new Option(text, value)));
  }
  addOptions(options: Record<string, string>) {
    for (const [value, text] of Object.entries(options)) this.addOption(value, text);
    return this;
  }
}

/** Picks the id of a stored secret. The app's own also lets the user add one. */
export class SecretComponent extends BaseComponent {
  constructor(app: App, parent: HTMLElement) {
    super(parent.createEl("select", { cls: "dropdown" }));
    for (const id of ["", ...app.secretStorage.listSecrets()])
      this.el.add(new Option(id || "No secret", id));
  }
  setValue(id: string) {
    return this.then(() => (this.el.value = id));
  }
  onChange(handler: (id: string | null) => unknown) {
    return this.then(() => (this.el.oninput = () => void handler(this.el.value || null)));
  }
}

export class ToggleComponent extends BaseComponent {
  toggleEl: HTMLElement = this.el;
  #input = this.toggleEl.createEl("input", { type: "checkbox" });

  constructor(parent: HTMLElement) {
    super(parent.createEl("label", { cls: "checkbox-container" }));
  }
  getValue() {
    return this.#input.checked;
  }
  setValue(on: boolean) {
    return this.then(() => (this.#input.checked = on));
  }
  onChange(handler: (on: boolean) => unknown) {
    return this.then(() => (this.#input.onchange = () => void handler(this.#input.checked)));
  }
}

export class ProgressBarComponent extends BaseComponent {
  constructor(parent: HTMLElement) {
    super(parent.createEl("progress", { attr: { max: 100 } }));
  }
  getValue(): number {
    return this.el.value;
  }
  setValue(value: number) {
    return this.then(() => (this.el.value = value));
  }
}
