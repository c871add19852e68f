import type { Extension } from "@codemirror/state";
import type {
  Constructor,
  Debouncer,
  MarkdownFileInfo,
  OpenViewState,
  PaneType,
  ViewState,
} from "obsidian";
import type { App } from "./app";
import { debounce, Events } from "./events";
import type { TFile } from "./files";
import { MarkdownView } from "./markdown-view";
import type { Menu } from "./menu";
import { getLinkpath } from "./metadata";
import { ItemView, View } from "./view";

export class WorkspaceLeaf extends Events {
  el: HTMLElement;
  view: View;
  isDeferred = false;

  constructor(
    public app: App,
    parent: string,
  ) {
    super();
    this.el = document.querySelector(parent)!.createDiv("workspace-leaf");
    this.view = new View(this);
    app.workspace.leaves.push(this);
  }

  async loadIfDeferred() {}
  getViewState(): ViewState {
    return { type: this.view.getViewType(), state: this.view.getState() };
  }
  async open(view: View) {
    await this.#close();
    this.view = view;
    this.el.replaceChildren(view.containerEl);
    view.load();
    await view.onOpen();
    return view;
  }
  async setViewState({ type, state = {}, active = false }: ViewState) {
    if (type !== this.view.getViewType()) {
      await this.open(this.app.workspace.viewTypes.get(type)(this));
    }
    await this.view.setState(state, { history: false });
    if (this.view instanceof ItemView) this.view.titleEl.setText(this.view.getDisplayText());
    if (active) this.app.workspace.setActiveLeaf(this);
    this.app.workspace.trigger("layout-change");
  }
  async openFile(file: TFile, { state = {}, active = true, eState }: OpenViewState = {}) {
    await this.setViewState({ type: "markdown", state: { ...state, file: file.path }, active });
    if (typeof eState?.line === "number") (this.view as MarkdownView).editor.setCursor(eState.line);
  }
  detach() {
    const { workspace } = this.app;
    workspace.leaves = workspace.leaves.filter((leaf) => leaf !== this);
    if (workspace.activeLeaf === this) workspace.activeLeaf = null;
    this.el.remove();
    void this.#close();
  }
  async #close() {
    await this.view.onClose();
    this.view.unload();
  }
}

/** Tabs in the middle, of which only the active one shows, and a sidebar on the right. */
export class Workspace extends Events {
  leaves: WorkspaceLeaf[] = [];
  activeLeaf: WorkspaceLeaf | null = null;
  /** As of the last `file-open`. A view names its file sooner, and takes the focus only after. */
  openedFile: any = null;
  layoutReady = false;
  containerEl = document.querySelector<HTMLElement>(".workspace")!;
  editorExtensions = new Set<Extension>();
  viewTypes = new Map<string, any>([["markdown", (leaf: WorkspaceLeaf) => new MarkdownView(leaf)]]);
  hoverSources = new Map<string, unknown>();
  protocolHandlers = new Map<string, any>();
  basesViews = new Map<string, any>();
  editorSuggests = new Set<any>();
  cliHandlers = new Map<string, { flags: any; handler: (data: any) => unknown }>();
  /** The icons that were there when the layout was ready. The app forgets the place of any other. */
  keptRibbon: (string | null)[] = [];
  /** The link of every page preview that a registered source has asked for. */
  previews: string[] = [];
  /** The view states as of the last `requestSaveLayout`. */
  savedLayout: any[] = [];
  requestSaveLayout: Debouncer<[], Promise<void>> = debounce(async () => {
    this.savedLayout = JSON.parse(JSON.stringify(this.leaves.map((leaf) => leaf.getViewState())));
  });
  #waiting: (() => unknown)[] = [];

  constructor(private app: App) {
    super();
  }

  /** Previews need no listener of ours, so `refs` holds only what the plugin has left. */
  trigger(name: string, ...data: any[]) {
    const { source, linktext, hoverParent, targetEl } =
      name === "hover-link" ? data[0] : ({} as any);
    if (this.hoverSources.has(source) && hoverParent && targetEl) this.previews.push(linktext);
    super.trigger(name, ...data);
  }
  handleLinkContextMenu(menu: Menu, link: string, from: string) {
    const open = () => this.openLinkText(link, from, "tab");
    menu.addItem((item) => item.setTitle("Open in new tab").onClick(open));
    return true;
  }
  /** As when the system hands the app an `obsidian://` address. The app takes `vault` for itself. */
  openAddress(address: string) {
    const [, action, query] = /^obsidian:\/\/([^?]*)\??(.*)/.exec(address)!;
    const pairs = query.split("&").map((pair) => pair.split("=").map(decodeURIComponent));
    const parameters = Object.fromEntries(pairs.filter(([name]) => name && name !== "vault"));
    this.protocolHandlers.get(action)({ ...parameters, action });
  }

  /** As `obsidian COMMAND name=value flag` would. Flags that were not declared are handed on too. */
  async runInTerminal(command: string, words: string[]) {
    const { flags, handler } = this.cliHandlers.get(command)!;
    const pairs = words.map((word) => /^([^=]*)=(.*)/s.exec(word)?.slice(1) ?? [word, "true"]);
    const data = Object.fromEntries(pairs);
    const missing = Object.keys(flags ?? {}).find((name) => flags[name].required && !data[name]);
    return missing ? `Error: Missing required parameter: ${missing}` : handler(data);
  }

  onLayoutReady(callback: () => unknown) {
    if (this.layoutReady) callback();
    else this.#waiting.push(callback);
  }
  finishLayout() {
    this.layoutReady = true;
    this.keptRibbon = this.containerEl.findAll(".workspace-ribbon > *").map((el) => el.ariaLabel);
    for (const callback of this.#waiting.splice(0)) callback();
  }
  getLeaf(kind?: PaneType | boolean) {
    return (!kind && this.activeLeaf) || new WorkspaceLeaf(this.app, ".mod-root");
  }
  getRightLeaf(): WorkspaceLeaf | null {
    return new WorkspaceLeaf(this.app, ".mod-right-split");
  }
  async ensureSideLeaf(type: string) {
    const leaf = this.getLeavesOfType(type)[0] ?? this.getRightLeaf()!;
    await leaf.setViewState({ type });
    return leaf;
  }
  async revealLeaf(leaf: WorkspaceLeaf) {
    this.setActiveLeaf(leaf);
  }
  setActiveLeaf(leaf: WorkspaceLeaf) {
    if (!leaf.el.closest(".mod-root")) return;
    this.activeLeaf = leaf;
    for (const other of this.leaves) other.el.toggleClass("mod-active", other === leaf);
    this.trigger("active-leaf-change", leaf);
    this.openedFile = this.getActiveFile();
    this.trigger("file-open", this.openedFile);
  }
  getLeavesOfType(type: string) {
    return this.leaves.filter(({ view }) => view.getViewType() === type);
  }
  iterateAllLeaves(visit: (leaf: WorkspaceLeaf) => unknown) {
    this.leaves.forEach((leaf) => visit(leaf));
  }
  getActiveFile() {
    return this.getActiveViewOfType(MarkdownView)?.file ?? null;
  }
  getActiveViewOfType<T extends View>(type: Constructor<T>): T | null {
    const view = this.activeLeaf?.view;
    return view instanceof type ? view : null;
  }
  get activeEditor(): MarkdownFileInfo | null {
    return this.getActiveViewOfType(MarkdownView) as any;
  }
  async openLinkText(
    link: string,
    from: string,
    newLeaf?: PaneType | boolean,
    state?: OpenViewState,
  ) {
    const path = getLinkpath(link);
    const found = this.app.metadataCache.getFirstLinkpathDest(path, from);
    // The app makes an empty note for a link that leads nowhere.
    const file = found ?? (await this.app.vault.create(`${path}.md`, ""));
    await this.getLeaf(newLeaf).openFile(file, state);
  }
  updateOptions() {
    for (const { view } of this.leaves) if (view instanceof MarkdownView) view.updateOptions();
  }
}
