import { setIcon, setTooltip } from "./icons";

export class BaseComponent {
  disabled = false;
  el: any;

  constructor(el: HTMLElement) {
    this.el = el;
  }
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

class Clickable extends BaseComponent {
  onClick(handler: (event: MouseEvent) => unknown) {
    this.el.onclick = (event: MouseEvent) => void (this.disabled || handler(event));
    return this;
  }
  setIcon(name: string) {
    return this.then(() => setIcon(this.el, name));
  }
}

export class ButtonComponent extends Clickable {
  buttonEl: HTMLButtonElement = this.el;

  constructor(parent: HTMLElement) {
    super(parent.createEl("button"));
  }
  setButtonText = (text: string) => this.then(() => this.el.setText(text));
  setClass = (name: string) => this.then(() => this.el.addClass(name));
  setCta = () => this.setClass("mod-cta");
  removeCta = () => this.then(() => this.el.removeClass("mod-cta"));
  setWarning = () => this.setClass("mod-warning");
  setDestructive = () => this.setClass("mod-destructive");
}

export class ExtraButtonComponent extends Clickable {
  extraSettingsEl: HTMLElement = this.el;

  constructor(parent: HTMLElement) {
    super(parent.createDiv("clickable-icon extra-setting-button"));
  }
}

class Field extends BaseComponent {
  getValue = () => this.el.value;
  setValue = (value: string) => this.then(() => (this.el.value = value));
  setPlaceholder = (text: string) => this.then(() => (this.el.placeholder = text));
  onChange = (handler: (value: string) => unknown) =>
    this.then(() => (this.el.oninput = () => void handler(this.el.value)));
}

export class TextComponent extends Field {
  inputEl: HTMLInputElement = this.el;

  constructor(parent: HTMLElement) {
    super(parent.createEl("input", { type: "text" }));
  }
}

export class SearchComponent extends TextComponent {}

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
  addOption = (value: string, text: string) =>
    this.then(() => this.el.add(new Option(text, value)));
  addOptions = (options: Record<string, string>) =>
    this.then(() =>
      Object.entries(options).forEach(([value, text]) => this.addOption(value, text)),
    );
}

/** Picks the id of a stored secret. The app's own also lets the user add one. */
export class SecretComponent extends DropdownComponent {
  constructor(app: any, parent: HTMLElement) {
    super(parent);
    this.addOption("", "No secret");
    for (const id of app.secretStorage.listSecrets()) this.addOption(id, id);
  }
  onChange = (handler: (value: any) => unknown) =>
    this.then(() => (this.el.oninput = () => void handler(this.el.value || null)));
}

export class ToggleComponent extends BaseComponent {
  toggleEl: HTMLElement = this.el;
  #input: HTMLInputElement = this.el.createEl("input", { type: "checkbox" });

  constructor(parent: HTMLElement) {
    super(parent.createEl("label", { cls: "checkbox-container" }));
  }
  getValue = () => this.#input.checked;
  setValue = (on: boolean) => this.then(() => (this.#input.checked = on));
  onChange = (handler: (on: boolean) => unknown) =>
    this.then(() => (this.#input.onchange = () => void handler(this.#input.checked)));
}

export class ProgressBarComponent extends BaseComponent {
  constructor(parent: HTMLElement) {
    super(parent.createEl("progress", { attr: { max: 100 } }));
  }
  getValue = () => this.el.value;
  setValue = (value: number) => this.then(() => (this.el.value = value));
}
