import * as controls from "./controls";

export class Setting {
  settingEl: HTMLElement;
  infoEl: HTMLElement;
  nameEl: HTMLElement;
  descEl: HTMLElement;
  controlEl: HTMLElement;
  errorEl: HTMLElement | null = null;
  components: controls.BaseComponent[] = [];

  constructor(parent: HTMLElement) {
    this.settingEl = parent.createDiv("setting-item");
    this.infoEl = this.settingEl.createDiv("setting-item-info");
    this.nameEl = this.infoEl.createDiv("setting-item-name");
    this.descEl = this.infoEl.createDiv("setting-item-description");
    this.controlEl = this.settingEl.createDiv("setting-item-control");
  }

  then(callback: (self: this) => unknown) {
    callback(this);
    return this;
  }
  setName(name: string | DocumentFragment) {
    return this.then(() => this.nameEl.replaceChildren(name));
  }
  setDesc(text: string | DocumentFragment) {
    return this.then(() => this.descEl.replaceChildren(text));
  }
  setClass(name: string) {
    return this.then(() => this.settingEl.addClass(name));
  }
  setHeading() {
    return this.setClass("setting-item-heading");
  }
  setDisabled(off: boolean) {
    return this.then(() => this.components.map((control) => control.setDisabled(off)));
  }
  setErrorMessage(text: string | null) {
    this.errorEl?.remove();
    this.errorEl = text ? this.settingEl.createDiv({ cls: "setting-item-error", text }) : null;
    return this;
  }
  /** Removes the controls, and nothing else that was added to the row. */
  clear() {
    this.components = [];
    return this.then(() => this.controlEl.empty());
  }
  addComponent<T extends controls.BaseComponent>(make: (el: HTMLElement) => T) {
    return this.then(() => this.components.push(make(this.controlEl)));
  }
  addButton(configure: (control: controls.ButtonComponent) => unknown) {
    return this.addComponent((el) => new controls.ButtonComponent(el).then(configure));
  }
  addExtraButton(configure: (control: controls.ExtraButtonComponent) => unknown) {
    return this.addComponent((el) => new controls.ExtraButtonComponent(el).then(configure));
  }
  addText(configure: (control: controls.TextComponent) => unknown) {
    return this.addComponent((el) => new controls.TextComponent(el).then(configure));
  }
  addSearch(configure: (control: controls.SearchComponent) => unknown) {
    return this.addComponent((el) => new controls.SearchComponent(el).then(configure));
  }
  addTextArea(configure: (control: controls.TextAreaComponent) => unknown) {
    return this.addComponent((el) => new controls.TextAreaComponent(el).then(configure));
  }
  addDropdown(configure: (control: controls.DropdownComponent) => unknown) {
    return this.addComponent((el) => new controls.DropdownComponent(el).then(configure));
  }
  addToggle(configure: (control: controls.ToggleComponent) => unknown) {
    return this.addComponent((el) => new controls.ToggleComponent(el).then(configure));
  }
  addProgressBar(configure: (control: controls.ProgressBarComponent) => unknown) {
    return this.addComponent((el) => new controls.ProgressBarComponent(el).then(configure));
  }
}

export class SettingGroup {
  groupEl: HTMLElement;
  listEl: HTMLElement;
  header: Setting;

  constructor(parent: HTMLElement) {
    this.groupEl = parent.createDiv("setting-group");
    this.header = new Setting(this.groupEl).setHeading();
    this.header.settingEl.hide();
    this.listEl = this.groupEl.createDiv("setting-items");
  }
  setHeading(text: string | DocumentFragment) {
    this.header.setName(text).settingEl.show();
    return this;
  }
  addClass(...names: string[]) {
    this.groupEl.addClass(...names);
    return this;
  }
  addSetting(configure: (setting: Setting) => void) {
    configure(new Setting(this.listEl));
    return this;
  }
  addExtraButton(configure: (button: controls.ExtraButtonComponent) => unknown) {
    this.header.addExtraButton(configure);
    return this;
  }
}
