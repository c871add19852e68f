import * as controls from "./controls";

export class Setting {
  settingEl: HTMLElement;
  infoEl: HTMLElement;
  nameEl: HTMLElement;
  descEl: HTMLElement;
  controlEl: HTMLElement;
  errorEl: HTMLElement | null = null;
  components: any[] = [];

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
  setName = (name: any) => this.then(() => this.nameEl.replaceChildren(name));
  setDesc = (text: any) => this.then(() => this.descEl.replaceChildren(text));
  setClass = (name: string) => this.then(() => this.settingEl.addClass(name));
  setHeading = () => this.setClass("setting-item-heading");
  setDisabled = (off: boolean) => this.then(() => this.components.map((c) => c.setDisabled(off)));
  setErrorMessage(text: string | null) {
    this.errorEl?.remove();
    this.errorEl = text ? this.settingEl.createDiv({ cls: "setting-item-error", text }) : null;
    return this;
  }
  addComponent = (make: (el: HTMLElement) => unknown) =>
    this.then(() => this.components.push(make(this.controlEl)));

  #adder = (Control: any) => (configure: (control: any) => unknown) =>
    this.addComponent((el) => new Control(el).then(configure));
  addButton = this.#adder(controls.ButtonComponent);
  addExtraButton = this.#adder(controls.ExtraButtonComponent);
  addText = this.#adder(controls.TextComponent);
  addSearch = this.#adder(controls.SearchComponent);
  addTextArea = this.#adder(controls.TextAreaComponent);
  addDropdown = this.#adder(controls.DropdownComponent);
  addToggle = this.#adder(controls.ToggleComponent);
  addProgressBar = this.#adder(controls.ProgressBarComponent);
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
  setHeading(text: string) {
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
  addExtraButton(configure: (button: any) => unknown) {
    this.header.addExtraButton(configure);
    return this;
  }
}
