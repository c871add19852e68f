import type { MarkdownPostProcessor } from "obsidian";
import { Keymap, Scope } from "./keymap";
import { FileManager, MetadataCache } from "./metadata";
import { Commands } from "./plugin";
import { SettingsWindow } from "./setting-tab";
import { LocalStorage, SecretStorage } from "./storage";
import type { Vault } from "./vault";
import { Workspace } from "./workspace";

export class App {
  workspace: Workspace = new Workspace(this);
  scope = new Scope();
  keymap: Keymap = new Keymap(() => this.workspace.activeLeaf?.view.scope ?? this.scope);
  commands = new Commands(this);
  setting = new SettingsWindow(this);
  postProcessors = new Set<MarkdownPostProcessor>();
  metadataCache: MetadataCache;
  fileManager: FileManager;
  secretStorage: SecretStorage;
  #storage: LocalStorage;

  constructor(readonly vault: Vault) {
    this.metadataCache = new MetadataCache(vault);
    this.fileManager = new FileManager(vault, this.metadataCache);
    this.#storage = new LocalStorage(vault.getName());
    this.secretStorage = new SecretStorage(this.#storage);
  }

  loadLocalStorage(key: string) {
    return this.#storage.load(key);
  }
  saveLocalStorage(key: string, value: unknown) {
    this.#storage.save(key, value);
  }
  isDarkMode() {
    return document.body.hasClass("theme-dark");
  }
}
