import { Plugin } from "obsidian";
import { createApi } from "./obsidian/api/api";
import type { TaskAnnalsApi } from "./obsidian/api/types";
import { createContext, type Context } from "./obsidian/context";
import { features } from "./obsidian/features";

export default class TaskAnnalsPlugin extends Plugin {
  /** For other plugins. It is there once the plugin has loaded. */
  api: TaskAnnalsApi | undefined;
  private context: Context | undefined;

  override onload(): void {
    this.context = createContext(this);
    this.api = createApi(this.context);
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
