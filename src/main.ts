import { Plugin } from "obsidian";
import { createContext, type Context } from "./obsidian/context";
import { features } from "./obsidian/features";

export default class TaskAnnalsPlugin extends Plugin {
  private context: Context | undefined;

  override onload(): void {
    this.context = createContext(this);
    for (const register of features) register(this.context);
  }

  override onUserEnable(): void {
    this.context?.enabledByUser.announce();
  }

  override async onExternalSettingsChange(): Promise<void> {
    await this.context?.settings.load();
    this.context?.settingsTab.update();
  }
}
