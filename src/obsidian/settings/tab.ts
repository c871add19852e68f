import { Notice, PluginSettingTab, type SettingDefinitionItem } from "obsidian";
import { messageOf } from "../../wording/phrases";

/** One feature's part of the tab. */
export interface SettingsSection {
  definitions: () => SettingDefinitionItem[];
  /** By a control's key, where its value is kept. */
  values?: Record<string, { get: () => unknown; set: (value: unknown) => void | Promise<void> }>;
}

export class SettingsTab extends PluginSettingTab {
  private readonly sections: SettingsSection[] = [];

  addSection(section: SettingsSection): void {
    this.sections.push(section);
  }

  override getSettingDefinitions(): SettingDefinitionItem[] {
    return this.sections.flatMap((section) => section.definitions());
  }

  override getControlValue(key: string): unknown {
    return this.sections.find(({ values }) => values?.[key])?.values?.[key]?.get();
  }

  override async setControlValue(key: string, value: unknown): Promise<void> {
    try {
      await this.sections.find(({ values }) => values?.[key])?.values?.[key]?.set(value);
    } catch (error) {
      new Notice(`The setting was not saved. ${messageOf(error)}`);
    }
  }
}
