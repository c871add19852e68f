import type { SettingDefinitionItem } from "obsidian";
import type { App } from "./app";
import { SecretComponent } from "./controls";
import { Modal } from "./modal";
import type { Plugin } from "./plugin";
import { Setting, SettingGroup } from "./setting";

const valueOf = (option: any, otherwise: boolean) =>
  (typeof option === "function" ? option() : option) ?? otherwise;

/**
 * Draws the definitions that the last `update()` stored. A row that keeps its name is used again:
 * it loses its controls, and keeps whatever else a plugin put in it.
 */
export class PluginSettingTab {
  containerEl: HTMLElement = createDiv("vertical-tab-content");
  settingItems: SettingDefinitionItem<string>[] = [];
  #plugin: any;
  #cleanups: any[] = [];
  #rows: Setting[] = [];
  #spareRows: Setting[] = [];

  constructor(
    public app: App,
    plugin: Plugin,
  ) {
    this.#plugin = plugin;
  }

  getSettingDefinitions(): SettingDefinitionItem<string>[] {
    return [];
  }
  getControlValue(key: string): unknown {
    return this.#plugin.settings?.[key];
  }
  setControlValue(key: string, value: unknown): void | Promise<void> {
    this.#plugin.settings[key] = value;
    return this.#plugin.saveData(this.#plugin.settings);
  }
  update() {
    this.settingItems = this.getSettingDefinitions();
    this.display();
  }
  display() {
    if (this.containerEl.isConnected) this.#draw(this.settingItems);
  }
  hide() {
    for (const cleanup of this.#cleanups.splice(0)) if (typeof cleanup === "function") cleanup();
  }

  #draw(items: any[]) {
    PluginSettingTab.prototype.hide.call(this);
    this.containerEl.empty();
    this.#spareRows = this.#rows.splice(0);
    let loose: SettingGroup | undefined;
    for (const item of items.filter((item) => valueOf(item.visible, true))) {
      if (item.type === "group" || item.type === "list") {
        loose = undefined;
        this.#drawGroup(item);
      } else this.#drawRow(item, (loose ??= new SettingGroup(this.containerEl)), 0);
    }
  }

  #drawGroup({ heading, cls, items = [], addItem, emptyState, onDelete, extraButtons = [] }: any) {
    const group = new SettingGroup(this.containerEl);
    if (heading) group.setHeading(heading);
    if (cls) group.addClass(...cls.split(" "));
    for (const configure of extraButtons) group.addExtraButton(configure);
    if (addItem) {
      group.addExtraButton((button) =>
        button
          .setIcon("plus")
          .setTooltip(addItem.name)
          .onClick(() => addItem.action(button.extraSettingsEl)),
      );
    }
    if (!items.length && emptyState) new Setting(group.listEl).setDesc(emptyState);
    items.forEach((item: any, index: number) => {
      if (!valueOf(item.visible, true)) return;
      const row = this.#drawRow(item, group, index);
      if (!onDelete) return;
      row.addExtraButton((b) =>
        b
          .setIcon("x")
          .setTooltip("Delete")
          .onClick(() => onDelete(index)),
      );
    });
  }

  #drawRow(item: any, group: SettingGroup, index: number) {
    const known = this.#spareRows.findIndex(({ nameEl }) => nameEl.textContent === item.name);
    const row = known < 0 ? new Setting(group.listEl) : this.#spareRows.splice(known, 1)[0].clear();
    group.listEl.append(row.setName(item.name).setDesc(item.desc ?? "").settingEl);
    this.#rows.push(row);
    if (item.render) this.#cleanups.push(item.render(row, group));
    if (item.control) this.#drawControl(row, item.control);
    if (item.action || item.type === "page") {
      row.setClass("mod-action").settingEl.onclick = () =>
        item.action ? item.action(row.settingEl, index) : this.#draw(item.items);
    }
    return row;
  }

  #drawControl(row: Setting, control: any) {
    const check = async (value: unknown) => {
      const problem = await control.validate?.(value);
      row.setErrorMessage(problem || null);
      return !problem;
    };
    const bind = (field: any) => {
      if (control.options) field.addOptions(control.options);
      if (control.placeholder) field.setPlaceholder(control.placeholder);
      if (control.type === "number") field.inputEl.type = "number";
      const stored = this.getControlValue(control.key) ?? control.defaultValue;
      void check(stored);
      field.setValue(stored ?? "").setDisabled(valueOf(control.disabled, false));
      return field.onChange(async (typed: any) => {
        const number = Number.isNaN(parseFloat(typed))
          ? (control.defaultValue ?? 0)
          : Number(typed);
        const value = control.type === "number" ? number : typed;
        if (await check(value)) await this.setControlValue(control.key, value);
      });
    };
    const adders: Record<string, (configure: typeof bind) => Setting> = {
      toggle: row.addToggle,
      dropdown: row.addDropdown,
      textarea: row.addTextArea,
    };
    if (control.type === "secret")
      row.addComponent((el) => bind(new SecretComponent(this.app, el)));
    else (adders[control.type] ?? row.addText).call(row, bind);
  }
}

/** The app's Settings window, showing the plugin's tab alone. */
export class SettingsWindow extends Modal {
  tab?: PluginSettingTab;

  onOpen() {
    this.modalEl.addClass("mod-settings");
    this.contentEl.replaceChildren(this.tab!.containerEl);
    this.tab!.display();
  }
  onClose() {
    this.tab?.hide();
  }
}
