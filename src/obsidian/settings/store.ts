import type { PluginManifest, Vault } from "obsidian";
import { Turns } from "../../pacing/turns";
import { defaultSettings, settingsFrom, type Settings } from "../../sync/settings";
import { Announcer } from "../../values/announcer";
import { messageOf } from "../../wording/phrases";

/**
 * The plugin's data.json. It is read through the adapter because `loadData` does not tell a damaged
 * file from a missing one, and the next save would then destroy it.
 */
export class SettingsStore {
  /** The defaults, with no source, while there is a problem. */
  current: Settings = defaultSettings;
  /** Why the file cannot be used. Nothing is saved until it is mended or set aside. */
  problem: string | undefined;
  readonly changed = new Announcer();
  private readonly turns = new Turns();
  private readonly path: string;

  constructor(
    private readonly vault: Pick<Vault, "adapter" | "configDir">,
    { id, dir }: PluginManifest,
  ) {
    this.path = `${dir ?? `${vault.configDir}/plugins/${id}`}/data.json`;
  }

  load(): Promise<void> {
    return this.turns.take(() => this.read());
  }

  /** Starts from the file as it is now, which another device may have changed. */
  update(change: (settings: Settings) => Settings): Promise<void> {
    return this.turns.take(async () => {
      await this.read();
      if (this.problem) throw new Error(this.problem);
      await this.write(settingsFrom(JSON.stringify(change(this.current))));
    });
  }

  /** Keeps a copy of an unusable file, and starts from the defaults. Gives the copy's path. */
  setAside(): Promise<string> {
    return this.turns.take(async () => {
      const { adapter } = this.vault;
      const copy = this.path.replace(/json$/, `${Date.now()}.json`);
      await adapter.write(copy, await adapter.read(this.path));
      await this.write(defaultSettings);
      return copy;
    });
  }

  private async read(): Promise<void> {
    const { adapter } = this.vault;
    try {
      const text = (await adapter.exists(this.path)) ? await adapter.read(this.path) : "";
      this.take(settingsFrom(text));
    } catch (error) {
      const reason = messageOf(error);
      this.take(defaultSettings, `"${this.path}" cannot be used, and is left as it is. ${reason}`);
    }
  }

  private async write(settings: Settings): Promise<void> {
    await this.vault.adapter.write(this.path, JSON.stringify(settings, null, 2));
    this.take(settings);
  }

  private take(settings: Settings, problem?: string): void {
    if (problem === this.problem && JSON.stringify(settings) === JSON.stringify(this.current))
      return;
    this.current = settings;
    this.problem = problem;
    this.changed.announce();
  }
}
