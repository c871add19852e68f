import type { Extension } from "@codemirror/state";
import type {
  BasesViewRegistration,
  CliFlags,
  CliHandler,
  Command,
  EditorSuggest,
  HoverLinkSource,
  MarkdownPostProcessor,
  MarkdownPostProcessorContext,
  ObsidianProtocolHandler,
  PluginManifest,
  ViewCreator,
} from "obsidian";
import type { App } from "./app";
import { Component } from "./events";
import { setIcon } from "./icons";
import { MarkdownView } from "./markdown-view";
import type { PluginSettingTab } from "./setting-tab";

export class Commands {
  all = new Map<string, any>();

  constructor(private app: App) {}

  offered() {
    return [...this.all.keys()].filter((id) => this.offers(id));
  }
  offers(id: string) {
    return this.#call(id, true);
  }
  run(id: string) {
    if (!this.offers(id)) throw new Error(`The palette does not offer "${id}".`);
    this.#call(id, false);
  }
  #call(id: string, checking: boolean) {
    const command = this.all.get(id);
    if (!command) return false;
    if (command.checkCallback) return command.checkCallback(checking);
    if (command.callback) return checking || command.callback();
    const view = this.app.workspace.getActiveViewOfType(MarkdownView);
    if (view?.getMode() !== "source") return false;
    if (command.editorCallback) return checking || command.editorCallback(view.editor, view);
    return command.editorCheckCallback(checking, view.editor, view);
  }
}

export class Plugin extends Component {
  constructor(
    public app: App,
    public manifest: PluginManifest,
  ) {
    super();
  }

  onload(): void | Promise<void> {}
  onUserEnable() {}
  async loadData() {
    const path = `${this.manifest.dir}/data.json`;
    if (!(await this.app.vault.adapter.exists(path))) return null;
    try {
      return JSON.parse(await this.app.vault.adapter.read(path));
    } catch {
      // The app only logs a damaged file.
      return undefined;
    }
  }
  saveData(data: unknown) {
    const path = `${this.manifest.dir}/data.json`;
    return this.app.vault.adapter.write(path, JSON.stringify(data, null, 2));
  }
  addCommand(command: Command) {
    this.app.commands.all.set(command.id, command);
    this.register(() => this.removeCommand(command.id));
    return command;
  }
  removeCommand(id: string) {
    this.app.commands.all.delete(id);
  }
  addStatusBarItem(): HTMLElement {
    const el = document.querySelector(".status-bar")!.createDiv("status-bar-item");
    this.register(() => el.remove());
    return el;
  }
  addRibbonIcon(icon: string, title: string, onclick: (event: MouseEvent) => unknown): HTMLElement {
    const el = document.querySelector(".workspace-ribbon")!.createDiv("clickable-icon");
    setIcon(Object.assign(el, { ariaLabel: title, onclick }), icon);
    this.register(() => el.remove());
    return el;
  }
  addSettingTab(tab: PluginSettingTab) {
    this.app.setting.tab = tab;
    tab.update();
    this.register(() => (this.app.setting.close(), (this.app.setting.tab = undefined)));
  }
  registerView(type: string, create: ViewCreator) {
    this.app.workspace.viewTypes.set(type, create);
    this.register(() => this.app.workspace.viewTypes.delete(type));
  }
  registerHoverLinkSource(id: string, info: HoverLinkSource) {
    this.app.workspace.hoverSources.set(id, info);
    this.register(() => this.app.workspace.hoverSources.delete(id));
  }
  registerObsidianProtocolHandler(action: string, handler: ObsidianProtocolHandler) {
    this.app.workspace.protocolHandlers.set(action, handler);
    this.register(() => this.app.workspace.protocolHandlers.delete(action));
  }
  registerBasesView(id: string, registration: BasesViewRegistration) {
    this.app.workspace.basesViews.set(id, registration);
    this.register(() => this.app.workspace.basesViews.delete(id));
    return true;
  }
  registerCliHandler(id: string, description: string, flags: CliFlags | null, handler: CliHandler) {
    const { cliHandlers } = this.app.workspace;
    if (cliHandlers.has(id)) throw new Error(`"${id}" is already registered: ${description}`);
    cliHandlers.set(id, { flags, handler });
    this.register(() => cliHandlers.delete(id));
  }
  registerEditorSuggest(suggest: EditorSuggest<any>) {
    this.app.workspace.editorSuggests.add(suggest);
    this.register(() => (suggest.close(), this.app.workspace.editorSuggests.delete(suggest)));
  }
  registerEditorExtension(extension: Extension) {
    this.#keep(this.app.workspace.editorExtensions, extension);
  }
  registerMarkdownPostProcessor(processor: MarkdownPostProcessor) {
    this.#keep(this.app.postProcessors, processor);
    return processor;
  }
  registerMarkdownCodeBlockProcessor(
    language: string,
    handler: (
      source: string,
      el: HTMLElement,
      context: MarkdownPostProcessorContext,
    ) => void | Promise<unknown>,
  ) {
    return this.registerMarkdownPostProcessor((el, context) =>
      Promise.all(
        el.findAll(`pre > code.language-${language}`).map((code) => {
          const block = createDiv(`block-language-${language}`);
          code.parentElement!.replaceWith(block);
          return handler(code.textContent.replace(/\n$/, ""), block, context);
        }),
      ),
    );
  }

  #keep<T>(set: Set<T>, value: T) {
    set.add(value);
    this.app.workspace.updateOptions();
    this.register(() => (set.delete(value), this.app.workspace.updateOptions()));
  }
}
