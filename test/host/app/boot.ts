import * as commands from "@codemirror/commands";
import * as language from "@codemirror/language";
import * as state from "@codemirror/state";
import * as view from "@codemirror/view";
import * as common from "@lezer/common";
import * as highlight from "@lezer/highlight";
import * as lr from "@lezer/lr";
import { setup } from "obsidian-test-mocks/setup";
import * as obsidian from "./api";
import { App } from "./app";
import { BaseFileView } from "./bases";
import { diagramsDrawn } from "./diagrams";
import { Disk, parentOf } from "./disk";
import { loadings } from "./events";
import { inPage } from "./node-fs";
import { nodeModules, nodeProcess } from "./node-modules";
import { notices } from "./notice";

export interface BootOptions {
  name: string;
  files: Record<string, string>;
  /**
   * Serves `node:` modules. Without it the app is a phone's, though the status bar still shows.
   * Given real folders, the plugin shares its locks with other processes, and sees their links.
   * `without` names a module to withhold.
   */
  desktop: boolean | { home?: string; basePath?: string; without?: string };
  /** A desktop that emulates a phone: still the desktop app, but it serves no `node:` module. */
  emulateMobile: boolean;
  /** The metadata cache knows nothing until `host.app.metadataCache.warm(true)`. */
  coldCache: boolean;
  /** Parses every note before the layout is ready, as the app does, instead of on request. */
  parsedCache: boolean;
  secrets: Record<string, string>;
  localStorage: Record<string, unknown>;
  /** Waits for `enablePlugin()`, as after installing. */
  disabled: boolean;
}

const frame = `<div class="workspace"><div class="workspace-ribbon"></div><div class="mod-root"></div><div class="mod-right-split"></div></div><div class="status-bar"></div><div class="notice-container"></div>`;

/** The page's side of the driver. */
export class Host {
  app!: App;
  plugin: any;
  notices = notices;
  /** The home folder of a desktop that was given no real one. */
  home = new Disk();
  #code!: { main: string; styles: string; manifest: any };
  #style?: HTMLElement;
  #modules: Record<string, unknown> = {
    obsidian,
    "@codemirror/commands": commands,
    "@codemirror/language": language,
    "@codemirror/state": state,
    "@codemirror/view": view,
    "@lezer/common": common,
    "@lezer/highlight": highlight,
    "@lezer/lr": lr,
  };

  async boot(options: Partial<BootOptions>, code: any) {
    setup();
    document.body.innerHTML = frame;
    void this.setLook("light", false);
    // Following a link would leave the app.
    addEventListener("click", (event: any) => event.target.closest("a") && event.preventDefault());
    Object.assign(globalThis, { [Symbol.for("Dexie")]: { semVer: "3.2.0" } });

    const vault = new obsidian.Vault(new Disk(options.files), options.name);
    const app = (this.app = new App(vault));
    const dir = `${vault.configDir}/plugins/${code.manifest.id}`;
    vault.disk.makeFolders(dir);
    this.#code = { ...code, manifest: { ...code.manifest, dir } };
    if (options.desktop) this.#becomeDesktop(options.desktop === true ? {} : options.desktop);
    if (options.emulateMobile) this.#emulateMobile();
    for (const entry of Object.entries(options.secrets ?? {}))
      app.secretStorage.setSecret(...entry);
    for (const entry of Object.entries(options.localStorage ?? {})) app.saveLocalStorage(...entry);

    if (!options.disabled) await this.enablePlugin(false);
    vault.scan();
    if (!options.coldCache) app.metadataCache.warm();
    if (options.parsedCache)
      for (const file of vault.getFiles()) app.metadataCache.getFileCache(file);
  }

  #becomeDesktop({ home = inPage.home, basePath = inPage.vault, without = "" }) {
    const desktop = { isDesktop: true, isDesktopApp: true, isMobile: false, isMobileApp: false };
    Object.assign(obsidian.Platform, desktop);
    Object.assign(this.#modules, nodeModules(home, this.app.vault.disk, this.home));
    delete this.#modules[without];
    Object.assign(globalThis, { process: nodeProcess });
    this.app.vault.adapter = new obsidian.FileSystemAdapter(this.app.vault, basePath);
  }

  #emulateMobile() {
    this.#becomeDesktop({});
    Object.assign(obsidian.Platform, { isDesktop: false, isMobile: true });
    for (const name in this.#modules) if (name.startsWith("node:")) delete this.#modules[name];
  }

  async enablePlugin(byUser: boolean) {
    const module: any = { exports: {} };
    const require = (name: string) => {
      if (name in this.#modules) return this.#modules[name];
      throw new Error(`Cannot find module '${name}'`);
    };
    this.#style = document.head.createEl("style", { text: this.#code.styles });
    // Where a benchmark allows it, so that the plugin does not pay for the host's garbage.
    (globalThis as any).gc?.();
    // The name and the stamps let a profile tell the plugin's time from the host's.
    console.timeStamp("evaluate");
    const code = `(function(module,exports,require){${this.#code.main}\n})\n//# sourceURL=plugin:main.js`;
    window.eval(code)(module, module.exports, require);
    console.timeStamp("onload");
    this.plugin = new module.exports.default(this.app, this.#code.manifest);
    this.plugin.load();
    await loadings.get(this.plugin);
    console.timeStamp("loaded");
    if (byUser) this.plugin.onUserEnable();
  }

  /** The plugin loads its features after the layout is ready. No person is quicker, but a test is. */
  async pluginStarted() {
    await this.plugin?.started;
  }

  disablePlugin() {
    this.plugin.unload();
    this.plugin = undefined;
    this.#style?.remove();
  }

  async run(id: string) {
    for (let tries = 0; tries < 500 && !this.app.commands.offers(id); tries++)
      await new Promise((resolve) => setTimeout(resolve, 20));
    this.app.commands.run(id);
  }

  async open(path: string, mode: string) {
    const state = { mode: mode === "reading" ? "preview" : "source", source: mode === "source" };
    await this.app.workspace.getLeaf().openFile(this.#file(path), { state });
  }

  async openBase(path: string) {
    const leaf = this.app.workspace.getLeaf();
    const view = new BaseFileView(leaf);
    await leaf.open(view);
    this.app.workspace.setActiveLeaf(leaf);
    await view.show(this.#file(path));
  }

  openFileMenu(paths: string[]) {
    const [files, source] = [paths.map((path) => this.#file(path)), "file-explorer-context-menu"];
    if (files.length > 1) this.#showMenu("files-menu", files, source);
    else this.#showMenu("file-menu", files[0], source);
  }

  openEditorMenu() {
    this.#showMenu("editor-menu", this.editor(), this.app.workspace.activeEditor);
  }

  #showMenu(event: string, ...about: unknown[]) {
    const menu = new obsidian.Menu();
    this.app.workspace.trigger(event, menu, ...about);
    menu.showAtPosition({ x: 60, y: 60 });
  }

  async writeFromOutside(path: string, text: string) {
    await this.app.vault.adapter.mkdir(parentOf(path));
    await this.app.vault.adapter.write(path, text);
    if (path === `${this.#code.manifest.dir}/data.json`) {
      await this.plugin?.onExternalSettingsChange?.();
    }
  }

  async rename(from: string, to: string) {
    await this.app.vault.adapter.mkdir(parentOf(to));
    await this.app.fileManager.renameFile(this.#file(from), to);
  }

  remove(path: string) {
    return this.app.vault.delete(this.#file(path));
  }

  editor() {
    return this.app.workspace.activeEditor!.editor!;
  }

  async placeCaret(after: string) {
    const editor = this.editor();
    const at = editor.getValue().indexOf(after);
    if (at < 0) throw new Error(`The note does not hold "${after}".`);
    editor.focus();
    editor.setCursor(editor.offsetToPos(at + after.length));
    editor.scrollIntoView({ from: editor.getCursor(), to: editor.getCursor() }, true);
    // CodeMirror sets the caret again 10 ms after a focus. No person types sooner, but a test can.
    await new Promise((settled) => setTimeout(settled, 20));
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  }

  /** Resolves once the page is fit for a picture. */
  setLook(theme: string, phone: boolean) {
    document.body.className = `theme-${theme}${phone ? " is-mobile is-phone" : ""}`;
    return diagramsDrawn();
  }

  #file(path: string): any {
    const file = this.app.vault.getAbstractFileByPath(path);
    if (!file) throw new Error(`The vault has no "${path}".`);
    return file;
  }
}

Object.assign(globalThis, { host: new Host() });
