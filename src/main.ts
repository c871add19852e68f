import { Notice, Plugin } from "obsidian";
import { createApi } from "./obsidian/api/api";
import type { TaskAnnalsApi } from "./obsidian/api/types";
import { registerCommandLine } from "./obsidian/command-line/verbs";
import type { Context } from "./obsidian/context";
import { EarlyRegistry } from "./obsidian/startup/early-registry";
import { start } from "./obsidian/startup/start";

/** The app waits for all that this file imports, so the rest is reached through `start`. */
export default class TaskAnnalsPlugin extends Plugin {
  /** For other plugins. It is there once the plugin has loaded. */
  api: TaskAnnalsApi | undefined;
  private started: Promise<Context> | undefined;

  override onload(): void {
    this.started = start(this, new EarlyRegistry(this));
    // The app reports a plugin that fails to load, but not one that fails after that.
    this.started.catch((error: unknown) => {
      new Notice(
        `Task Annals could not start. Update Obsidian and the plugin. ${String(error)}`,
        0,
      );
      reportError(error);
    });
    this.api = createApi(this.app.workspace, this.started);
    registerCommandLine(this, this.started);
  }

  override onUserEnable(): void {
    void this.started?.then(({ enabledByUser }) => enabledByUser.announce());
  }

  override async onExternalSettingsChange(): Promise<void> {
    if (!this.started) return;
    const { settings, settingsTab } = await this.started;
    const before = settings.current;
    await settings.load();
    // The app may report our own write, and a redraw would take the focus from a field.
    if (settings.current !== before) settingsTab.update();
  }
}
